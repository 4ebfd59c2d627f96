#include "core/api/command_check.h"

#include "core/api/boundary.h"
#include "core/scenario/check_orders.h"
#include "core/scenario/schema.h"

#include <fmt/format.h>

namespace muster::api {
namespace {

constexpr Interval anyFinite{std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};

/// A game is held to the ranges that a scenario is, but may give an order to all agents at once.
void checkFields(const Schema& schema, const void* owner) {
    for (const Field& field : schema.fields) {
        if (field.group != nullptr) {
            if (field.size(owner) > 0) {
                checkFields(*field.group, field.item(owner, 0));
            }
        } else if (field.kind != FieldKind::Integers) {
            if (const std::optional<std::string> objection = field.errorIn(field.get(owner))) {
                refuseArgument(fmt::format("{}:", field.name), *objection);
            }
        }
    }
}

class CommandCheck {
public:
    explicit CommandCheck(const Scenario& scenario) : scenario_(scenario) {}

    void operator()(const ReturnCommand& /*command*/) const {}
    void operator()(const StopCommand& /*command*/) const {}
    void operator()(const RemoveCommand& /*command*/) const {}
    void operator()(const PossessCommand& /*command*/) const {}
    void operator()(const ChecksumCommand& /*command*/) const {}

    void operator()(const MoveCommand& command) const {
        positionOf(toC(withHeight(command.goal.xy, command.goal.z.value_or(0))), "goal");
    }

    void operator()(const LaunchCommand& command) const { positionOf(toC(command.velocity), "velocity"); }

    void operator()(const SlowCommand& command) const {
        within(command.strength, {0, 1}, "strength");
        within(command.seconds, {0, 1e6}, "seconds");
    }

    void operator()(const InputCommand& command) const {
        positionOf(toC(withHeight(command.input, 0)), "the input");
    }

    void operator()(const DriveCommand& command) const {
        positionOf(toC(command.position), "position");
        within(command.yawDegrees, anyFinite, "yaw");
    }

    void operator()(const GateCommand& command) const {
        oneOf(indexOf(command.gate), scenario_.map.gates.size(), "gate");
    }

    void operator()(const SpawnCommand& command) const {
        oneOf(indexOf(command.spawner), scenario_.spawners.size(), "spawner");
    }

    void operator()(const DespawnCommand& command) const { (*this)(SpawnCommand{command.spawner}); }

    void operator()(const ViewerCommand& command) const {
        within(indexOf(command.id), 0, limits::viewers - 1, "viewer");
        if (command.viewer) {
            checkFields(schemaOf<Viewer>(), &*command.viewer);
        }
    }

    void operator()(const PlaceCommand& command) const {
        const Placement& placement = required(command.placement.get(), "placement");
        oneOf(indexOf(placement.archetype), scenario_.archetypes.size(), "archetype");
        checkFields(schemaOf<Placement>(), &placement);
    }

    void operator()(const OrderCommand& command) const {
        const Order& order = required(command.order.get(), "order");
        arrayOf(order.agents.data(), order.agents.size(), limits::agents, "agents");
        checkFields(schemaOf<Order>(), &order);
        if (const Problems problems = checkGivenOrder(order, scenario_); !problems.empty()) {
            refuseArgument(problems.front().place + ':', problems.front().cause);
        }
    }

private:
    const Scenario& scenario_;
};

} // namespace

void checkCommand(const Command& command, const Scenario& scenario) {
    std::visit(CommandCheck(scenario), command);
}

} // namespace muster::api
