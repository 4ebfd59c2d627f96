// Where routes to a goal end: on it or, if that cannot be reached, at the places nearest to it.
#pragma once

#include "core/navigation/nav_graph.h"
#include <functional>

namespace muster {

struct RouteEnd {
    FaceId face = FaceId::None;
    Vec3x at;
    /// For stopping short of the nearest place.
    Cost cost = 0;
};

/// The goal itself or, if it is too near a wall to stand on, the nearest cell on its side. A goal inside what
/// the party can break counts too. Its face is None for a goal in a wall or off the map.
RouteEnd resolveGoal(const NavGraph& graph, const Party& party, Vec3x goal);

/// The ends for each component that `wanted` accepts, by face. Places that are almost the nearest count too,
/// so that a crowd sent into a keep stops at whichever wall it comes to.
std::vector<RouteEnd> nearestEnds(const NavGraph& graph, const Components& components, Vec3x goal,
                                  const std::function<bool(ComponentId)>& wanted);

/// Null if the face has none. `ends` is by face.
inline const RouteEnd* endIn(std::span<const RouteEnd> ends, FaceId face) {
    const auto found = std::ranges::lower_bound(ends, face, {}, &RouteEnd::face);
    return found != ends.end() && found->face == face ? &*found : nullptr;
}

} // namespace muster
