#include "core/navigation/string_pulling.h"

namespace muster {
namespace {

using Points = std::vector<Vec3x>;

/// Whether the straight line from `from` to `to` can replace the way through `via`.
bool canSkip(const Mobility& mobility, Vec3x from, Vec3x via, Vec3x to) {
    const Cost direct = mobility.shortcutCost(from, to);
    if (direct == impassable || mobility.weighsAllAlike()) {
        return direct != impassable;
    }
    // The slack covers the noise of sampling cells along the lines.
    const Cost slack = costOf(mobility.lattice().cellSize() * 0.25, mobility.leastWeight());
    return direct <= addCosts(mobility.lineCost(from, via), mobility.lineCost(via, to)) + slack;
}

/// About the greatest distance below `limit` that `holds`, or 0. Most bends are tight already, so it starts
/// small.
template <typename Holds>
Fixed farthestThat(Fixed limit, const Holds& holds) {
    constexpr Fixed precision = 0.125;
    if (limit <= precision || !holds(precision)) {
        return 0;
    }
    Fixed good = precision;
    while (limit - good > precision) {
        const Fixed middle = good + (limit - good) * 0.5;
        (holds(middle) ? good : limit) = middle;
    }
    return good;
}

/// From each bend, goes straight to the farthest place in sight, so that every leg grazes a corner.
Points pullForward(const Mobility& mobility, const Points& points) {
    Points pulled{points.front()};
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const Vec3x via = points[i];
        const Vec3x next = points[i + 1];
        if (via != next && via != pulled.back() && !canSkip(mobility, pulled.back(), via, next)) {
            const Fixed slide = farthestThat(distanceBetween(via, next), [&](Fixed distance) {
                return canSkip(mobility, pulled.back(), via, mobility.pointAlong(via, next, distance));
            });
            pulled.push_back(slide == 0 ? via : mobility.pointAlong(via, next, slide));
        }
    }
    pulled.push_back(points.back());
    return pulled;
}

/// Two legs that graze one corner meet far beyond it if the turn is sharp: cut that point off.
Points cutSharpBends(const Mobility& mobility, const Points& points) {
    constexpr Fixed cosineOfSharp = 0.7;
    Points cut{points.front()};
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const Vec3x before = cut.back();
        const Vec3x bend = points[i];
        const Vec3x after = points[i + 1];
        const auto back = [&](Fixed distance) { return mobility.pointAlong(bend, before, distance); };
        const auto on = [&](Fixed distance) { return mobility.pointAlong(bend, after, distance); };
        Fixed depth = 0;
        if (dot(unit(bend.xy() - before.xy()), unit(after.xy() - bend.xy())) < cosineOfSharp) {
            depth = farthestThat(
                min(distanceBetween(before, bend), distanceBetween(bend, after)),
                [&](Fixed distance) { return canSkip(mobility, back(distance), bend, on(distance)); });
        }
        if (depth > 0.2) {
            cut.insert(cut.end(), {back(depth), on(depth)});
        } else {
            cut.push_back(bend);
        }
    }
    cut.push_back(points.back());
    return cut;
}

} // namespace

std::vector<Vec3x> pullString(const Mobility& mobility, std::vector<Vec3x> points) {
    constexpr int rounds = 2;
    for (int round = 0; round < rounds && points.size() > 2; ++round) {
        for (int direction = 0; direction < 2; ++direction) {
            points = pullForward(mobility, points);
            std::ranges::reverse(points);
        }
        points = cutSharpBends(mobility, points);
    }
    return points;
}

} // namespace muster
