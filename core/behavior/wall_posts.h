// Where those who are sent to a rampart stand: along its parapet, facing outward.
#pragma once

#include "core/behavior/battle_context.h"
#include "core/scenario/rampart_layout.h"

namespace muster {

/// The nearest spot of the rampart, for a place on top of a walkway, a tower or a gatehouse.
std::optional<RampartSpot> rampartUnder(const RampartLayout& layout, const World& world, Vec3x feet);

struct WallPost {
    const AgentView* agent = nullptr;
    Vec3x place;
    Vec2x outward;
};

/// Empty unless the order is a move or an attack-move that ends on a rampart. Vehicles, aircraft and those
/// who storm the wall from outside get no post, and nor do those for whom there is no room.
std::vector<WallPost> wallPostsFor(const BattleContext& battle, const ActiveOrder& order,
                                   std::span<const AgentView* const> agents);

/// Those on their way to posts trade them so that none has to pass another: a walkway is too narrow for that,
/// and the order in which they come up the stairs cannot be foreseen.
void tradeWallPosts(const BattleContext& battle);

} // namespace muster
