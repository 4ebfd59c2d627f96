#include "app/cli/command_script.h"

#include "app/cli/output.h"
#include "core/base/spelling.h"
#include "core/sim/command_targets.h"

#include <fmt/format.h>

#include <set>

namespace muster::cli {

CommandScript::CommandScript(std::filesystem::path file, const Simulation& simulation, Tick lastTick)
    : file_(std::move(file)),
      simulation_(simulation),
      commands_(loadCommandFile(file_, simulation.battle().scenario)) {
    const Tick start = simulation.tick();
    warnIfAny(between(0, start), fmt::format("is past: the run's first step ends at tick {}", start + 1));
    warnIfAny({between(0, lastTick).end(), std::span<const FileCommand>(commands_).end()},
              fmt::format("is after the run's last tick, {}", lastTick));
    warnOfUnknownSquads();
}

void CommandScript::addNext(std::vector<Command>& commands) {
    const Tick tick = simulation_.tick() + 1;
    for (const FileCommand& given : between(tick, tick)) {
        commands.push_back(given.command);
    }
    agentsBeforeStep_ = simulation_.agentsMade();
}

void CommandScript::reviewStep() {
    for (const FileCommand& given : between(simulation_.tick(), simulation_.tick())) {
        // Only orders come after the tick's new agents.
        const std::size_t made = std::holds_alternative<OrderCommand>(given.command)
                                     ? simulation_.agentsMade()
                                     : agentsBeforeStep_;
        CommandTargets targets = targetsOf(given.command, simulation_.battle().scenario);
        if (targets.other != noAgent) {
            targets.agents.push_back(targets.other);
        }
        const auto unmade =
            std::ranges::find_if(targets.agents, [&](AgentId agent) { return indexOf(agent) >= made; });
        if (unmade != targets.agents.end()) {
            warn(given, fmt::format("there is no agent {} before tick {}", indexOf(*unmade), given.tick));
        }
    }
}

std::span<const FileCommand> CommandScript::between(Tick first, Tick last) const {
    return {std::ranges::lower_bound(commands_, first, {}, &FileCommand::tick),
            std::ranges::upper_bound(commands_, last, {}, &FileCommand::tick)};
}

void CommandScript::warnIfAny(std::span<const FileCommand> skipped, std::string_view reason) {
    if (!skipped.empty()) {
        warn(skipped.front(),
             fmt::format("tick {} {}; {} not given", skipped.front().tick, reason,
                         counted(skipped.size(), "command") + (skipped.size() == 1 ? " is" : " are")));
    }
}

void CommandScript::warnOfUnknownSquads() {
    const Scenario& scenario = simulation_.battle().scenario;
    std::set<std::string_view> squads;
    for (const Placement& agent : scenario.agents) {
        squads.insert(agent.squad);
    }
    for (const Spawner& spawner : scenario.spawners) {
        squads.insert(spawner.squad);
    }
    for (const FileCommand& given : commands_) {
        if (const auto* place = std::get_if<PlaceCommand>(&given.command)) {
            squads.insert(place->placement->squad);
        }
    }
    for (const FileCommand& given : commands_) {
        const std::optional<std::string> squad = targetsOf(given.command, scenario).squad;
        if (squad && !squads.contains(*squad)) {
            warn(given, "neither the scenario nor this file has a squad named " + cited(*squad));
        }
    }
}

void CommandScript::warn(const FileCommand& command, std::string cause) {
    constexpr std::size_t mostWarnings = 20;
    if (++warnings_ <= mostWarnings) {
        printProblems({{file_, fmt::format("line {}", command.line), std::move(cause), Severity::Warning}});
    } else if (warnings_ == mostWarnings + 1) {
        printProblems({{file_, "", "further warnings are not shown", Severity::Warning}});
    }
}

} // namespace muster::cli
