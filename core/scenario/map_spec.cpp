#include "core/scenario/map_spec.h"

#include "core/math/trig.h"

#include <algorithm>

namespace muster {
namespace {

Polygon stripBetween(Vec2d from, Vec2d to, double radius) {
    constexpr int sidesOfCap = 8;
    const Vec2d along = from == to ? Vec2d{1, 0} : unit(to - from);
    Polygon outline;
    for (const auto& [centre, outward] : {std::pair(to, along), std::pair(from, -along)}) {
        for (int corner = 0; corner <= sidesOfCap; ++corner) {
            const Vec2d round = directionAtDegrees(180.0 * corner / sidesOfCap);
            outline.push_back(centre + (rightOf(outward) * round.x + outward * round.y) * radius);
        }
    }
    return outline;
}

} // namespace

std::vector<AreaSpec> MapSpec::allAreas() const {
    std::vector<AreaSpec> all = areas;
    for (const PaintStroke& stroke : painting) {
        stroke.forEachLeg([&](Vec2d from, Vec2d to) {
            all.push_back({stroke.kind, stripBetween(from, to, stroke.radius)});
        });
    }
    return all;
}

std::vector<AreaCost> MapSpec::allAreaKinds() const {
    std::vector<AreaCost> kinds{{"plain", 1}, {"road", 0.7}, {"mud", 3}, {"water", 6}};
    for (const AreaCost& kind : areaKinds) {
        if (const auto known = std::ranges::find(kinds, kind.name, &AreaCost::name); known != kinds.end()) {
            *known = kind;
        } else {
            kinds.push_back(kind);
        }
    }
    return kinds;
}

} // namespace muster
