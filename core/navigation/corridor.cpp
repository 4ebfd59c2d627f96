#include "core/navigation/corridor.h"

#include "core/platform/compiler.h"

namespace muster {
namespace {

/// A line that a route must cross between its two ends. Each hop gives two, one in each of its faces, so that
/// a route turns only where the body has room.
struct Gateway {
    Corner left;
    Corner right;
    Column way;

    /// Whether the point is on its line, or through it already.
    bool isBehind(Vec2x point) const {
        if (left.at == right.at) {
            const Vec2x offset = point - left.at.xy();
            return std::int64_t{offset.x.raw()} * way.x + std::int64_t{offset.y.raw()} * way.y >= 0;
        }
        return wideCross(right.at.xy() - point, left.at.xy() - point) <= 0;
    }

    /// The end that a point on its line would have to go to first, if any.
    const Corner* endOutside(Vec2x point) const {
        const Vec2x across{Fixed::fromInt(-way.y), Fixed::fromInt(way.x)};
        if (wideDot(point - left.at.xy(), across) > 0) {
            return &left;
        }
        return wideDot(point - right.at.xy(), across) < 0 ? &right : nullptr;
    }
};

/// Filled in place: to copy one that has just been written stalls the CPU.
void setGateway(Gateway& gateway, const NavGraph& graph, Hop hop, bool inNextFace) {
    // Cells either side of a node. Where the ground's cost changes, the search has chosen the place to cross,
    // and pulling taut must not move it to the next node's.
    constexpr Fixed crossingWidth = 5;

    const NavGraph::Node& node = graph.node(hop.node);
    const Opening& opening = *node.opening;
    const bool forward = node.faces[0] == hop.from;
    const auto setCorner = [&](Corner& corner, const OpeningEnd& end) {
        Vec2x at = end.at[forward == inNextFace ? 1 : 0];
        if (!graph.mobility().weighsAllAlike() &&
            graph.face(node.faces[0]).weight != graph.face(node.faces[1]).weight) {
            const Vec2x centre = graph.positionOf(node.at);
            at = Box2x{centre, centre}.grown(graph.lattice().cellSize() * crossingWidth).nearestTo(at);
        }
        corner.at = withHeight(at, end.height);
        corner.atWall = end.atWall;
    };
    setCorner(gateway.left, forward ? opening.left : opening.right);
    setCorner(gateway.right, forward ? opening.right : opening.left);
    gateway.way = compass[forward ? opening.way : oppositeWay(opening.way)];
}

} // namespace

Breach firstOnLine(const World& world, Vec3x from, Vec3x to, const Body& body) {
    const Wall line = Wall::between(from.xy(), to.xy());
    Breach first;
    world.footprints().forEachAlong(from.xy(), to.xy(), 0, [&](const Footprint& footprint) {
        const Vec2x at = footprint.nearestTo(from.xy());
        if (footprint.isEnteredBy(line) && footprint.obstructs(world.place(at, from.z, body).z, body) &&
            (!first || wideSquare(at - from.xy()) < wideSquare(first.at - from.xy()))) {
            first = {footprint.id, at};
        }
    });
    return first;
}

void Corridor::endAt(const NavGraph& graph, Hop hop, Fixed lengthAfter) {
    end = graph.nearestIn(hop.from, graph.positionOf(graph.node(hop.node).at));
    beyond = lengthAfter;
}

void Corridor::endAt(const LinkEdge& edge, Fixed lengthAfter) {
    end = edge.course.from;
    beyond = lengthAfter;
    link = edge.way;
}

bool Corridor::endsInBreach(const NavGraph& graph, const Party& party, Hop hop, Fixed lengthAfter) {
    const NavGraph::Node& node = graph.node(hop.node);
    const FootprintId blocker =
        node.touchesCover ? party.blockerIn(graph.face(node.faceBeyond(hop.from)).cover) : FootprintId::None;
    if (blocker != FootprintId::None) {
        endAt(graph, hop, lengthAfter);
        breach = {blocker, end.xy()};
    }
    return blocker != FootprintId::None;
}

// The funnel algorithm: the view from the last corner narrows with each gateway, until one of its sides would
// cross the other. The corner on that other side is then the next.
MUSTER_FLATTEN CornerList pullTaut(const NavGraph& graph, Vec3x start, const Corridor& corridor) {
    boost::container::small_vector<Gateway, 2 * usualHops + 1> gateways;
    for (const Hop hop : corridor.hops) {
        setGateway(gateways.emplace_back(), graph, hop, false);
        setGateway(gateways.emplace_back(), graph, hop, true);
    }
    gateways.push_back({{corridor.end}, {corridor.end}, {}});

    CornerList corners;
    Vec2x apex = start.xy();
    const auto turnAt = [&](const Corner& corner) {
        corners.push_back(corner);
        apex = corner.at.xy();
    };
    const auto turn = [&](const Corner& from, const Corner& to) {
        return wideCross(from.at.xy() - apex, to.at.xy() - apex);
    };
    for (std::size_t first = 0; first + 1 < gateways.size();) {
        if (gateways[first].isBehind(apex)) {
            if (const Corner* end = gateways[first].endOutside(apex)) {
                turnAt(*end);
            }
            ++first;
            continue;
        }
        std::size_t left = first;
        std::size_t right = first;
        first = gateways.size();
        for (std::size_t next = left + 1; next < gateways.size(); ++next) {
            if (turn(gateways[left].left, gateways[next].right) > 0) {
                turnAt(gateways[left].left);
                first = left + 1;
                break;
            }
            if (turn(gateways[right].right, gateways[next].left) < 0) {
                turnAt(gateways[right].right);
                first = right + 1;
                break;
            }
            right = turn(gateways[right].right, gateways[next].right) >= 0 ? next : right;
            left = turn(gateways[left].left, gateways[next].left) <= 0 ? next : left;
        }
    }
    if (corners.empty() || corners.back().at != corridor.end) {
        corners.push_back({corridor.end});
    }
    return corners;
}

bool isShortcut(const Mobility& mobility, std::optional<TeamId> team, Vec3x from,
                std::span<const Corner> corners) {
    // Corners are placed with the whole margin. A line to one may pass another with less, or few would serve.
    constexpr Fixed margin = Mobility::cornerMargin * 0.6;
    const Vec3x to = corners.back().at;
    if (!mobility.sight(mobility.body().radius, margin, team).reaches(from, to)) {
        return false;
    }
    if (mobility.weighsAllAlike()) {
        return true;
    }
    // The slack covers the noise of sampling cells along the lines.
    Cost around = costOf(mobility.lattice().cellSize() * 0.25, mobility.leastWeight());
    for (Vec3x last = from; const Corner& corner : corners) {
        around = addCosts(around, mobility.lineCost(std::exchange(last, corner.at), corner.at));
    }
    const Cost direct = mobility.lineCost(from, to);
    return direct < impassable && direct <= around;
}

std::size_t cornerToMakeFor(const Mobility& mobility, std::optional<TeamId> team, Vec3x from,
                            std::span<const Corner> corners) {
    auto index = static_cast<std::size_t>(
        std::ranges::find(corners.first(corners.size() - 1), true, &Corner::atWall) - corners.begin());
    while (index > 0 && !isShortcut(mobility, team, from, corners.first(index + 1))) {
        index /= 2;
    }
    return index;
}

std::vector<Vec3x> straighten(const NavGraph& graph, std::optional<TeamId> team, Vec3x start,
                              const Corridor& corridor) {
    const CornerList corners = pullTaut(graph, start, corridor);
    std::vector<Vec3x> points;
    bool skipped = false;
    for (std::span<const Corner> left(corners.data(), corners.size()); !left.empty();) {
        const Vec3x from = points.empty() ? start : points.back();
        const std::size_t index = cornerToMakeFor(graph.mobility(), team, from, left);
        // With a needless bend gone, the wall's corner after it may be needless too.
        skipped = skipped || index > 0;
        std::size_t last = index;
        while (skipped && last + 1 < left.size()) {
            const std::span<const Corner> rest = left.subspan(last + 1);
            const std::size_t next =
                last + 1 +
                (std::ranges::find(rest.first(rest.size() - 1), true, &Corner::atWall) - rest.begin());
            skipped = isShortcut(graph.mobility(), team, from, left.first(next + 1));
            last = skipped ? next : last;
        }
        // A corner is rounded by a staircase of small faces, whose steps a vehicle would brake for.
        while (last + 1 < left.size() &&
               wideSquare(left[last + 1].at.xy() - left[last].at.xy()) <=
                   wideSquare(graph.lattice().cellSize() * 1.5) &&
               isShortcut(graph.mobility(), team, from, left.first(last + 2))) {
            ++last;
        }
        points.push_back(left[last].at);
        left = left.subspan(last + 1);
    }
    return points;
}

} // namespace muster
