#include "core/sim/apply_commands.h"

#include "core/agents/ground_points.h"
#include "core/behavior/orders.h"
#include "core/math/trig.h"
#include "core/sim/effects.h"
#include "core/sim/link_changes.h"
#include "core/sim/refit.h"
#include "core/sim/steer.h"

namespace muster {
namespace {

/// Has an `apply` for each command of its stage. One that names agents gets each living or dying one in turn.
template <Number Real>
class DirectCommands {
public:
    explicit DirectCommands(Run<Real>& run) : run_(run) {}

    void applyAll() {
        run_.commands.direct.forEach([this](const auto& command) { this->applyWhole(command); });
        if (sidesChanged_) {
            endFightsAmongFriends(run_.state.registry, run_.state.battle, run_.state.alliances);
        }
        launchAgents(run_, std::move(launches_));
        updateModifiers(run_);
    }

private:
    void applyWhole(const auto& command) {
        const NoteId note = logNote(run_.state, command);
        if constexpr (requires { command.agents; }) {
            for (nth_ = 0; nth_ < command.agents.size(); ++nth_) {
                if (const std::optional<ecs::Entity> entity = run_.state.find(command.agents.begin()[nth_])) {
                    attachNote(run_.state.registry, *entity, note);
                    this->apply(command, BehavingAgent<Real>::of(run_.state.registry.view(*entity)));
                }
            }
        } else {
            this->apply(command);
        }
    }

    /// It comes for every agent in every tick, so it has a loop of its own.
    void applyWhole(const SteerCommand& command) { steerAgents(run_, command); }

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
        modifyAgent(run_, agent.identity->id, {.slow = as<Fixed>(1 - command.strength)}, command.seconds);
    }

    void apply(const StunCommand& command, const BehavingAgent<Real>& agent) {
        modifyAgent(run_, agent.identity->id, {.stunned = true}, command.seconds);
    }

    void apply(const ModifyCommand& command, const BehavingAgent<Real>& agent) {
        modifyAgent(run_, agent.identity->id,
                    {.armor = toMilliPoints(command.armor),
                     .speed = as<Fixed>(command.speed),
                     .damage = as<Fixed>(command.damage)},
                    command.seconds);
    }

    void apply(const TeleportCommand& command, const BehavingAgent<Real>& agent) {
        teleportAgent(run_, entityOf(agent), command.positions.of(nth_),
                      command.yaws.empty() ? std::nullopt : std::optional(command.yaws.of(nth_)));
    }

    void apply(const ScaleCommand& command, const BehavingAgent<Real>& agent) {
        refitAgent(run_, entityOf(agent), {.scale = command.scale});
    }

    void apply(const BecomeCommand& command, const BehavingAgent<Real>& agent) {
        if (agent.behavior->current != Behavior::Die) {
            refitAgent(run_, entityOf(agent), {.archetype = command.archetype});
        }
    }

    void apply(const TeamCommand& command, const BehavingAgent<Real>& agent) {
        if (agent.behavior->current != Behavior::Die) {
            changeTeam(run_, entityOf(agent), command.team);
            sidesChanged_ = true;
        }
    }

    void apply(const PuppetCommand& command, const BehavingAgent<Real>& agent) {
        setPuppet(run_, entityOf(agent), command.puppet);
    }

    void apply(const TargetCommand& command, const BehavingAgent<Real>& agent) {
        if (agent.behavior->current != Behavior::Die) {
            assignTarget(run_, entityOf(agent), command.targets.of(nth_));
        }
    }

    void apply(const SetCommand& command, const BehavingAgent<Real>& agent) {
        double& value = run_.state.registry.view(entityOf(agent))
                            .template get<Variables>()
                            .values.at(indexOf(command.variable));
        // Adding to zero also turns a negative zero into the one that every form of the command gives.
        value = clamp((command.adds ? value : 0.0) + command.values.of(nth_), variableRange.low,
                      variableRange.high);
    }

    void apply(const StanceCommand& command, const BehavingAgent<Real>& agent) {
        if (Brain* brain = run_.state.registry.view(entityOf(agent)).template find<Brain>()) {
            brain->stance = command.stance;
            brain->lookAtOnce();
        }
    }

    void apply(const AllianceCommand& command) {
        run_.state.alliances.set(command.team, command.other, command.allied);
        markAllFootprints(run_);
        updateLinkFriends(run_);
        sidesChanged_ = true;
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
            refitAgent(run_, entity, {.control = Control::Player});
        } else if (!command.possessed && agent.input && agent.behavior->current == Behavior::Stop) {
            refitAgent(run_, entity, {.control = Control::Own});
        }
    }

    /// Others avoid it by the velocity that its positions imply.
    void apply(const DriveCommand& command, const BehavingAgent<Real>& agent) {
        // Neighbours take it to keep going for this many seconds.
        constexpr Real lookAhead = 2;
        if (agent.identity->control != Control::External ||
            run_.scenario().archetypes[indexOf(agent.identity->archetype)].structure) {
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

    void apply(const AddLinkCommand& command) { addLink(run_, command.id, *command.link); }
    void apply(const RemoveLinkCommand& command) { removeLink(run_, command.id); }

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
    /// Which of its agents the present command has come to.
    std::size_t nth_ = 0;
    bool sidesChanged_ = false;
};

} // namespace

template <Number Real>
void applyDirectCommands(Run<Real>& run) {
    DirectCommands<Real>(run).applyAll();
}

template void applyDirectCommands(Run<float>&);
template void applyDirectCommands(Run<Fixed>&);

} // namespace muster
