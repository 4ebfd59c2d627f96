#include "core/sim/command_agents.h"

#include "core/sim/command_fields.h"

namespace muster {
namespace {

template <typename Rename>
struct AgentRenamer {
    const Rename& rename;

    template <typename Id>
    std::vector<Id> renamed(const auto& names) const {
        std::vector<Id> ids;
        ids.reserve(names.size());
        for (const auto name : names) {
            ids.push_back(static_cast<Id>(rename(static_cast<std::uint32_t>(name))));
        }
        return ids;
    }

    void operator()(AgentId& agent, const Field& /*field*/) const { agent = AgentId{rename(indexOf(agent))}; }
    void operator()(AgentList& agents, const Field& /*field*/) const {
        agents = AgentList(renamed<AgentId>(agents));
    }
    void operator()(ValueList<AgentId>& agents, const Field& /*field*/) const {
        agents = ValueList(renamed<AgentId>(agents.items()));
    }
    void operator()(std::shared_ptr<const Order>& shared, const Field& /*field*/) const {
        Order order = *shared;
        order.agents = renamed<int>(order.agents);
        order.target = order.target ? std::optional(AgentId{rename(indexOf(*order.target))}) : std::nullopt;
        shared = std::make_shared<const Order>(std::move(order));
    }
    void operator()(const auto& /*other*/, const Field& /*field*/) const {}
};

/// `rename(name, placed)` is told how many placements have come before the command.
void renameAfterPlacements(std::span<Command> commands, const auto& rename) {
    std::uint32_t placed = 0;
    const auto renameHere = [&](std::uint32_t name) -> std::uint32_t { return rename(name, placed); };
    for (Command& command : commands) {
        if (std::holds_alternative<PlaceCommand>(command)) {
            ++placed;
        } else if (placed > 0) {
            std::visit(
                [&](auto& kind) { forEachField(kind, AgentRenamer<decltype(renameHere)>{renameHere}); },
                command);
        }
    }
}

} // namespace

void nameNewAgentsByPlace(std::span<Command> commands, AgentId next) {
    renameAfterPlacements(commands, [&](std::uint32_t name, std::uint32_t placed) {
        const std::uint32_t nth = name - indexOf(next);
        return nth < placed ? firstRecentName + (placed - 1 - nth) : name;
    });
}

void nameNewAgentsById(std::span<Command> commands, AgentId next) {
    renameAfterPlacements(commands, [&](std::uint32_t name, std::uint32_t placed) {
        const std::uint32_t back = name - firstRecentName;
        return back < placed ? indexOf(next) + (placed - 1 - back) : name;
    });
}

} // namespace muster
