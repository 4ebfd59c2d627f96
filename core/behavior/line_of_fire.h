// What the map's solids leave open to an eye, a blow, a shot or a blast. All ask the same scene, so an agent
// can strike whatever it can see.
#pragma once

#include "core/behavior/battle_context.h"
#include "core/behavior/trajectory.h"

namespace muster {

/// From eye to eye.
bool hasLineOfSight(const BattleContext& battle, const AgentView& viewer, const AgentView& seen);

/// Whether a straight line from `point` reaches the middle or the head of a body, or the foot of a face.
bool isExposedTo(const World& world, Vec3x point, const AgentView& body);

/// Whether `findTrajectory` would find one.
bool hasLineOfFire(const BattleContext& battle, const AgentView& attacker, const AgentView& target);

/// The way by which the attacker's weapon reaches its target, whatever the range. A shot takes the arc that
/// gravity gives it, or goes flat if a roof is in the way of that.
std::optional<Trajectory> findTrajectory(const BattleContext& battle, const Weapon& weapon,
                                         const AgentView& attacker, const AgentView& target);

/// How long a weapon's shot takes from one point to another.
FineTick flightTime(const Weapon& weapon, Vec3x from, Vec3x to);

} // namespace muster
