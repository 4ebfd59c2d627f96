// A formation that meets its enemy head on fights in its ranks.
//
// It marches on until its front rank can strike, and a member leaves its slot only for a target that is close
// to that. Ranks are no use against an enemy who is beside it, or who stands off and will not come. They then
// break, and each member goes for its own target until the fight is over.
#pragma once

#include "core/behavior/battle_context.h"
#include "core/behavior/slots.h"

namespace muster {

/// Whether one that stands on `slot` may step out to strike `target`.
bool isInReachOfSlot(Vec3x slot, const AgentView& member, const Weapon& weapon, const AgentView& target);

/// Breaks or restores its ranks. While they hold, returns the metres that its front rank has yet to go.
std::optional<Fixed> reviewFront(const BattleContext& battle, Formation& formation,
                                 std::span<const Member> members);

} // namespace muster
