// `muster explain`: why one agent moved as it did in one tick.
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"
#include "core/agents/spawning.h"
#include "core/analysis/explanation.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace muster::cli {
namespace {

std::optional<Explanation> explainAt(const StartedRun& run, AgentId agent, Tick tick) {
    Simulation& simulation = *run.simulation;
    if (tick == 0) {
        const std::optional<AgentPose> pose = simulation.pose(agent);
        return pose ? std::optional(explainSpawn(*pose)) : std::nullopt;
    }
    ProgressBar progress("Running");
    while (simulation.tick() < tick - 1) {
        simulation.step(run.nextCommands());
        progress.update(static_cast<double>(simulation.tick()) / tick);
    }
    return stepAndExplain(simulation, agent, run.nextCommands());
}

/// As if every wave found room. A scenario is run with no commands, so nothing else makes agents.
std::size_t mostAgentsBy(const Scenario& scenario, Tick tick) {
    std::size_t agents = scenario.agents.size();
    for (const Spawner& spawner : scenario.spawners) {
        agents += static_cast<std::size_t>(spawner.count) * wavesBy(spawner, tick, scenario.sim.tickRate);
    }
    return agents;
}

void refuseUnmade(const ExplainRequest& request, std::size_t agents, std::string_view qualifier = "") {
    if (indexOf(request.agent) >= agents) {
        throw InputError(
            request.setup.file, "--agent",
            fmt::format("there is no agent {}: by tick {} there have been {}{}, and ids count from 0",
                        indexOf(request.agent), request.tick, qualifier, counted(agents, "agent")));
    }
}

struct ValueAsJson {
    JsonValue operator()(Vec2d vector) const { return {vector.x, vector.y}; }
    JsonValue operator()(Vec3d vector) const { return toJson(vector); }
    JsonValue operator()(const auto& plain) const { return plain; }
};

JsonValue sectionAsJson(const ExplainedSection& section) {
    JsonValue values = JsonValue::object();
    JsonValue units = JsonValue::object();
    for (const ExplainedValue& value : section.values) {
        values[value.key] = std::visit(ValueAsJson{}, value.value);
        if (value.unit != Unit::None) {
            units[value.key] = symbolOf(value.unit);
        }
    }
    return {{"number", section.number}, {"name", section.name}, {"summary", section.summary},
            {"effect", section.effect}, {"values", values},     {"units", units}};
}

void printExplanationAsJson(const Explanation& explanation) {
    JsonValue sections = JsonValue::array();
    for (const ExplainedSection& section : explanation.sections) {
        sections.push_back(sectionAsJson(section));
    }
    printJson({{"agent", indexOf(explanation.agent)},
               {"tick", explanation.tick},
               {"summary", explanation.summary},
               {"blamed", explanation.blamed ? JsonValue(indexOf(*explanation.blamed) + 1) : JsonValue()},
               {"position", toJson(explanation.position)},
               {"sections", sections}});
}

void printExplanation(const Explanation& explanation) {
    const Vec3d at = explanation.position;
    fmt::print("Agent {} after tick {}, at ({:.3f}, {:.3f}, {:.3f})\n{}\n", indexOf(explanation.agent),
               explanation.tick, at.x, at.y, at.z, explanation.summary);
    for (const ExplainedSection& section : explanation.sections) {
        fmt::print("\n{:2}. {}: {}\n", section.number, section.name, section.summary);
        std::size_t width = 0;
        for (const ExplainedValue& value : section.values) {
            width = std::max(width, value.label.size());
        }
        for (const ExplainedValue& value : section.values) {
            fmt::print("      {:{}}  {}\n", value.label, width, value.text());
        }
    }
}

} // namespace

void explainCommand(const ExplainRequest& request, Style style) {
    const StartedRun run = startRun(request.setup, [&](const Scenario& scenario) {
        refuseUnmade(request, mostAgentsBy(scenario, request.tick),
                     scenario.spawners.empty() ? "" : "at most ");
    });
    if (run.replay) {
        refuseUnrecorded(request.setup.file, *run.replay, request.tick);
    }
    const std::optional<Explanation> explanation = explainAt(run, request.agent, request.tick);
    refuseUnmade(request, run.simulation->agentsMade());
    if (!explanation) {
        throw InputError(
            request.setup.file, "--tick",
            fmt::format("agent {} is no longer alive at tick {}", indexOf(request.agent), request.tick));
    }
    if (style == Style::Json) {
        printExplanationAsJson(*explanation);
    } else {
        printExplanation(*explanation);
    }
}

} // namespace muster::cli
