#include "core/sim/apply_commands.h"

#include "core/agents/nav_profile.h"
#include "core/behavior/orders.h"
#include "core/math/trig.h"
#include "core/world/outline.h"

namespace muster {
namespace {

bool finite(Vec3d v) {
    return std::isfinite(v.x + v.y + v.z);
}

Vec3d withinSpeedLimit(Vec3d velocity) {
    const double speed = length(velocity);
    return speed > speedLimit ? velocity * (speedLimit / speed) : velocity;
}

template <Number Real>
class CommandEffects {
public:
    explicit CommandEffects(Run<Real>& run) : run_(run) {}

    void apply(const MoveCommand& command, const BehavingAgent<Real>& agent) {
        if (finite(withHeight(command.goal.xy, command.goal.z.value_or(0)))) {
            order(agent, Behavior::Travel, placePoint(run_.world, command.goal, agent.body()));
        }
    }

    void apply(const ReturnCommand& /*command*/, const BehavingAgent<Real>& agent) {
        order(agent, Behavior::Return, agent.behavior->post);
    }

    void apply(const RemoveCommand& command, const Agent<Real>& /*agent*/) {
        run_.state.signals.template raise<Despawn>(run_.state.agents.at(command.agent), run_.now());
    }

    /// Any other command for no one agent has a processor of its own.
    void apply(const auto& /*command*/) {}

    void apply(const StopCommand& /*command*/, const BehavingAgent<Real>& agent) {
        order(agent, Behavior::Stop, std::nullopt);
    }

    void apply(const LaunchCommand& command, const Agent<Real>& agent) {
        const Vec3d velocity = withinSpeedLimit(command.velocity);
        if (finite(velocity) && as<Real>(velocity) != Vec3<Real>{} && !agent.pinned &&
            agent.settings->launchImmunity < 1) {
            launches_.push_back({command.agent, velocity, command.instigator});
        }
    }

    void apply(const SlowCommand& command, const Agent<Real>& /*agent*/) {
        constexpr double longest = 1e6;
        if (!std::isfinite(command.strength + command.seconds)) {
            return;
        }
        std::vector<ActiveSlow>& slows = run_.state.slows;
        slows.insert(std::ranges::upper_bound(slows, command.agent, {}, &ActiveSlow::agent),
                     {command.agent, as<Fixed>(saturate(command.strength)),
                      run_.now() + toTicks(clamp(command.seconds, 0, longest), run_.tickRate)});
    }

    void apply(const InputCommand& command, const Agent<Real>& agent) {
        constexpr double largestSum = 100;
        if (agent.input && finite(withHeight(command.input, 0))) {
            agent.input->pending =
                as<Real>(limitLength(as<double>(agent.input->pending) + command.input, largestSum));
        }
    }

    void apply(const PossessCommand& command, const BehavingAgent<Real>& agent) {
        const ecs::Entity entity = run_.state.find(command.agent).value();
        if (command.possessed && agent.takesOrders()) {
            order(agent, Behavior::Stop, std::nullopt);
            agent.identity->control = Control::Player;
            run_.state.registry.add(entity, PlayerInput<Real>{});
        } else if (!command.possessed && agent.input && agent.behavior->current == Behavior::Stop) {
            agent.identity->control = Control::Own;
            run_.state.registry.template remove<PlayerInput<Real>>(entity);
        }
    }

    /// Others avoid it by the velocity that its positions imply.
    void apply(const DriveCommand& command, const Agent<Real>& agent) {
        if (agent.identity->control != Control::External || !finite(command.position) ||
            !std::isfinite(command.yawDegrees)) {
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
        agent.crowd->distanceLeft = agent.crowd->wantedSpeed * 2;
    }

    void apply(const GateCommand& command) {
        if (indexOf(command.gate) < run_.world.data().gates.size()) {
            run_.state.gates = run_.state.gates.with(
                command.gate, command.open || run_.state.battle.fallen.has(command.gate));
        }
    }

    void clearShutGates(GateSet openBefore) {
        for (const Solid& solid : run_.world.data().solids) {
            if (openBefore.has(solid.gate) && !run_.state.gates.has(solid.gate)) {
                const Box2x box = boxAround(solid.outline);
                forEachAgent<Real>(run_.state.registry, [&](const Agent<Real>& agent) {
                    // One that coasts has not seen the gate.
                    endCoast(agent);
                    if (box.grown(agent.body().radius).contains(agent.feet().xy())) {
                        putOut(agent, solid);
                    }
                });
            }
        }
    }

    /// Float sums depend on their order, so it is one that no caller can change: weakest first, ties by
    /// instigator.
    void sumLaunches() {
        std::ranges::sort(launches_, {}, [](const LaunchCommand& launch) {
            const Vec3d v = launch.velocity;
            return std::tuple(launch.agent, length(v), launch.instigator, v.x, v.y, v.z);
        });
        for (const LaunchCommand& launch : launches_) {
            const ecs::Entity entity = run_.state.agents.at(launch.agent);
            if (!run_.state.registry.view(entity).template has<Launched<Real>>()) {
                run_.state.registry.add(entity, Launched<Real>{});
            }
            constexpr Real largest = 10'000;
            Vec3<Real>& sum = run_.state.registry.view(entity).template get<Launched<Real>>().knockback;
            sum += as<Real>(launch.velocity);
            sum = {clamp(sum.x, -largest, largest), clamp(sum.y, -largest, largest),
                   clamp(sum.z, -largest, largest)};
        }
    }

private:
    void putOut(const Agent<Real>& agent, const Solid& gate) const {
        const Vec3x feet = agent.feet();
        const Body body = agent.body();
        if (agent.identity->control == Control::External || feet.z >= gate.top ||
            feet.z + body.height <= gate.bottom) {
            return;
        }
        const std::optional<Ground> ground = run_.world.ground(feet, body);
        const Vec3x under = withHeight(feet.xy(), ground ? ground->height : feet.z);
        if (const Vec3x place =
                run_.world.nearestStandingPlace(under, body, run_.state.gates).value_or(under);
            place != under) {
            agent.pose->position = as<Real>(withHeight(place.xy(), place.z + feet.z - under.z));
            wake(agent);
        }
    }

    void order(const BehavingAgent<Real>& agent, Behavior behavior, std::optional<Vec3x> point) {
        if (agent.takesOrders()) {
            startBehavior(agent, behavior, point, run_.now());
            yieldToCommand(run_.state.registry, run_.state.battle, run_.state.agents.at(agent.identity->id));
            run_.goalsChanged = true;
        }
    }

    Run<Real>& run_;
    std::vector<LaunchCommand> launches_;
};

} // namespace

template <Number Real>
void applyCommands(Run<Real>& run, std::span<const Command> commands) {
    CommandEffects<Real> effects(run);
    const GateSet openBefore = run.state.gates;
    const auto apply = [&](const auto& command) {
        if constexpr (!requires { command.agent; }) {
            effects.apply(command);
        } else if (const std::optional<BehavingAgent<Real>> agent = run.agent(command.agent)) {
            effects.apply(command, *agent);
        }
    };
    for (const Command& command : commands) {
        std::visit(apply, command);
    }
    if (run.state.gates != openBefore) {
        effects.clearShutGates(openBefore);
    }
    effects.sumLaunches();
}

template void applyCommands(Run<float>&, std::span<const Command>);
template void applyCommands(Run<Fixed>&, std::span<const Command>);

} // namespace muster
