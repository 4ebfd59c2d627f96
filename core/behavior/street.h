// Fitting a formation between the walls and the forbidden ground on either side of it.
#pragma once

#include "core/behavior/battle_context.h"
#include "core/behavior/slots.h"

namespace muster {

/// Sets the anchor's `files` and `shift` for the stretch that holds all of those points. A gate or a pillar
/// is too short to count: the members find their own ways past one.
void fitToStreet(const BattleContext& battle, Formation& formation, std::span<const Member> members,
                 std::span<const Vec3x> points);

} // namespace muster
