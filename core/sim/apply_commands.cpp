#include "core/sim/apply_commands.h"

#include "core/agents/nav_profile.h"
#include "core/behavior/orders.h"
#include "core/math/trig.h"
#include "core/sim/effects.h"

namespace muster {
namespace {

/// Has an `apply` for each command of its stage. One that names agents gets each living or dying one in turn.
template <Number Real>
class DirectCommands {
public:
    explicit DirectCommands(Run<Real>& run) : run_(run) {}

    void applyAll() {
        run_.commands.direct.forEach([this](const auto& command) {
            if constexpr (requires { command.agents; }) {
                for (const AgentId id : command.agents) {
                    if (const std::optional<BehavingAgent<Real>> agent = run_.agent(id)) {
                        this->apply(command, *agent);
                    }
                }
            } else {
                this->apply(command);
            }
        });
        launchAgents(run_, std::move(launches_));
    }

private:
    void apply(const MoveCommand& command, const BehavingAgent<Real>& agent) {
        giveGoal(agent, Behavior::Travel, placePoint(run_.world, snappedToGrid(command.goal), agent.body()));
    }

    void apply(const ReturnCommand& /*command*/, const BehavingAgent<Real>& agent) {
        giveGoal(agent, Behavior::Return, agent.behavior->post);
    }

    void apply(const StopCommand& /*command*/, const BehavingAgent<Real>& agent) {
        giveGoal(agent, Behavior::Stop, std::nullopt);
    }

    void apply(const RemoveCommand& /*command*/, const BehavingAgent<Real>& agent) {
        run_.state.signals.template raise<Despawn>(entityOf(agent), run_.now());
    }

    void apply(const LaunchCommand& command, const BehavingAgent<Real>& agent) {
        launches_.push_back(
            {agent.identity->id, as<Real>(withinSpeedLimit(command.velocity)), command.instigator});
    }

    void apply(const SlowCommand& command, const BehavingAgent<Real>& agent) {
        slowAgent(run_, agent.identity->id, command.strength, command.seconds);
    }

    void apply(const InputCommand& command, const BehavingAgent<Real>& agent) {
        // A length of 1 is full speed. This only keeps the sum within fixed point.
        constexpr double longestSum = 100;
        if (agent.input) {
            agent.input->pending =
                as<Real>(limitLength(as<double>(agent.input->pending) + command.input, longestSum));
        }
    }

    void apply(const PossessCommand& command, const BehavingAgent<Real>& agent) {
        const ecs::Entity entity = entityOf(agent);
        if (command.possessed && agent.takesOrders()) {
            giveGoal(agent, Behavior::Stop, std::nullopt);
            agent.identity->control = Control::Player;
            run_.state.registry.add(entity, PlayerInput<Real>{});
        } else if (!command.possessed && agent.input && agent.behavior->current == Behavior::Stop) {
            agent.identity->control = Control::Own;
            run_.state.registry.template remove<PlayerInput<Real>>(entity);
        }
    }

    /// Others avoid it by the velocity that its positions imply.
    void apply(const DriveCommand& command, const BehavingAgent<Real>& agent) {
        // Neighbours take it to keep going for this many seconds.
        constexpr Real lookAhead = 2;
        if (agent.identity->control != Control::External ||
            run_.scenario.archetypes[indexOf(agent.identity->archetype)].structure) {
            return;
        }
        const Vec3d target = withHeight(
            as<double>(run_.world.toLocal(command.position.xy())),
            clamp(command.position.z - run_.world.origin().z, -skyHeight.toDouble(), skyHeight.toDouble()));
        const Vec3d velocity = withinSpeedLimit((target - as<double>(agent.pose->position)) * run_.tickRate);
        agent.pose->position = as<Real>(target);
        agent.pose->heading = as<Real>(directionAtDegrees(command.yawDegrees));
        agent.motion->velocity = as<Real>(velocity);
        agent.crowd->wantedDirection = as<Real>(unit(velocity.xy()));
        agent.crowd->wantedSpeed = as<Real>(length(velocity.xy()));
        agent.crowd->distanceLeft = agent.crowd->wantedSpeed * lookAhead;
    }

    void apply(const GateCommand& command) { setGate(run_, command.gate, command.open, command.team); }

    void giveGoal(const BehavingAgent<Real>& agent, Behavior behavior, std::optional<Vec3x> point) {
        if (agent.takesOrders()) {
            startBehavior(agent, behavior, point, run_.now());
            yieldToCommand(run_.state.registry, run_.state.battle, entityOf(agent));
            run_.goalsChanged = true;
        }
    }

    ecs::Entity entityOf(const BehavingAgent<Real>& agent) const {
        return run_.state.agents.at(agent.identity->id);
    }

    Run<Real>& run_;
    std::vector<Impulse<Real>> launches_;
};

} // namespace

template <Number Real>
void applyDirectCommands(Run<Real>& run) {
    DirectCommands<Real>(run).applyAll();
}

template void applyDirectCommands(Run<float>&);
template void applyDirectCommands(Run<Fixed>&);

} // namespace muster
