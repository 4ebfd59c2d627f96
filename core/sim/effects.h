// What can be done to an agent or a gate. Commands, combat and orders all call these.
#pragma once

#include "core/behavior/blows.h"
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

/// It lasts from this tick on, and stacks with any others. Call `updateModifiers` before it is to count.
template <Number Real>
void modifyAgent(Run<Real>& run, AgentId agent, const Modifiers& modifiers, double seconds);

/// Brings agents' fragments up to date with the modifiers that have begun and ended.
template <Number Real>
void updateModifiers(Run<Real>& run);

/// To the nearest place where it fits. Call `updateFootprints` afterwards.
template <Number Real>
void teleportAgent(Run<Real>& run, ecs::Entity entity, const Point& point, std::optional<double> yaw);

/// Call `endFightsAmongFriends` and `updateFootprints` afterwards.
template <Number Real>
void changeTeam(Run<Real>& run, ecs::Entity entity, TeamId team);

/// To a game's own physics, and back from it.
template <Number Real>
void setPuppet(Run<Real>& run, ecs::Entity entity, bool puppet);

/// Kills those whom the hits have killed, and launches and slows.
template <Number Real>
void applyHits(Run<Real>& run, const HitResults& hits);

/// Enters a command's note in the log. None if it has none.
template <typename Kind>
NoteId logNote(RunState& state, const Kind& command) {
    if constexpr (requires { command.note; }) {
        if (const std::string_view text = command.note.text(); !text.empty()) {
            return state.notes.add({state.tick + 1,
                                    static_cast<std::uint8_t>(Command(Kind{}).index()),
                                    {text.begin(), text.end()}});
        }
    }
    return NoteId::None;
}

inline void attachNote(ecs::Registry& registry, ecs::Entity entity, NoteId note) {
    if (note != NoteId::None) {
        registry.view(entity).get<Label>().note = note;
    }
}

/// Starts its death, and has its body despawned when that is over.
template <Number Real>
void killAgent(Run<Real>& run, ecs::Entity entity);

/// With a team, it opens for that team's friends alone. A gate that has fallen stays open. Call
/// `updateFootprints` afterwards, as after a death.
template <Number Real>
void setGate(Run<Real>& run, GateId gate, bool open, std::optional<TeamId> team = std::nullopt);

} // namespace muster
