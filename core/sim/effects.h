// What can be done to an agent or a gate. Commands, combat and orders all call these.
#pragma once

#include "core/sim/run.h"

namespace muster {

template <Number Real>
Vec3<Real> withinSpeedLimit(Vec3<Real> velocity) {
    const auto limit = as<Real>(speedLimit);
    const Real speed = length(velocity);
    return speed > limit ? velocity * (limit / speed) : velocity;
}

template <Number Real>
struct Impulse {
    AgentId agent{};
    /// Within the speed limit.
    Vec3<Real> velocity;
    AgentId instigator = noAgent;
};

/// Adds each launch to its agent's knockback, unless the agent is immune. The agents must exist. The result
/// does not depend on the order of the list.
template <Number Real>
void launchAgents(Run<Real>& run, std::vector<Impulse<Real>> launches);

/// From this tick on, multiplies the agent's speed by 1 - strength.
template <Number Real>
void slowAgent(Run<Real>& run, AgentId agent, double strength, double seconds);

/// Starts its death, and has its body despawned when that is over.
template <Number Real>
void killAgent(Run<Real>& run, ecs::Entity entity);

/// With a team, it opens for that team's friends alone. A gate that has fallen stays open. Call
/// `updateFootprints` afterwards, as after a death.
template <Number Real>
void setGate(Run<Real>& run, GateId gate, bool open, std::optional<TeamId> team = std::nullopt);

} // namespace muster
