#include "core/navigation/destination.h"

namespace muster {

RouteEnd resolveGoal(const NavGraph& graph, const Party& party, Vec3x goal) {
    const Mobility& mobility = graph.mobility();
    Body body = mobility.body();
    body.team = party.team;
    const Vec3x feet = mobility.grounded(goal);
    const Fixed room = mobility.world().clearance(feet, body, body.radius);
    if (room == 0) {
        const CellId under = mobility.surfaces().cellUnder(feet, body);
        const FaceId face = under == CellId::None || !graph.lattice().bounds().contains(goal.xy())
                                ? FaceId::None
                                : graph.faceAt(under);
        const Cover* cover = face == FaceId::None ? nullptr : graph.face(face).cover;
        const bool inStructure =
            face != FaceId::None && (cover != nullptr ? party.passes(cover) : mobility.flies());
        return {inStructure ? face : FaceId::None, goal};
    }
    const CellId cell = graph.locate(feet, party.team);
    if (cell == CellId::None) {
        return {FaceId::None, goal};
    }
    const Vec3x centre = mobility.surfaces().centreOf(cell);
    const bool fits =
        room > body.radius - Mobility::wallTolerance && mobility.lineCost(feet, centre) < impassable;
    return {graph.faceAt(cell), fits ? goal : centre};
}

std::vector<RouteEnd> nearestEnds(const NavGraph& graph, const Components& components, Vec3x goal,
                                  const std::function<bool(ComponentId)>& wanted) {
    // Metres further than the nearest that a place may be, and the metres of walking that each of those
    // costs.
    constexpr Fixed nearlyAsNear = 1;
    constexpr Fixed shortfallWeight = 2;

    struct Place {
        FaceId face;
        Vec3x at;
        Fixed distance;
    };
    std::vector<Place> places;
    // By component, whose ids are those of faces.
    std::vector<Fixed> limits(components.size(), Fixed::largest());
    for (std::uint32_t index = 0; index < components.size(); ++index) {
        if (components[index] == ComponentId::None || !wanted(components[index])) {
            continue;
        }
        Fixed& limit = limits[indexOf(components[index])];
        if (wideSquare(graph.centresOf(FaceId{index}).nearestTo(goal.xy()) - goal.xy()) <=
            wideSquare(limit)) {
            const Vec3x at = graph.nearestIn(FaceId{index}, goal.xy());
            places.push_back({FaceId{index}, at, distanceWithClimb(at, goal)});
            limit = min(limit, addLengths(places.back().distance, nearlyAsNear));
        }
    }
    std::vector<RouteEnd> ends;
    for (const auto& [face, at, distance] : places) {
        if (const Fixed limit = limits[indexOf(components[indexOf(face)])]; distance <= limit) {
            ends.push_back(
                {face, at,
                 costOf((distance - limit + nearlyAsNear) * shortfallWeight, graph.face(face).weight)});
        }
    }
    return ends;
}

} // namespace muster
