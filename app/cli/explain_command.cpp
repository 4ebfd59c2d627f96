// `muster explain`: why one agent fought and moved as it did in one tick.
#include "app/cli/fight_output.h"
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"
#include "core/agents/spawning.h"
#include "core/analysis/explanation.h"
#include "core/analysis/fight_wording.h"

#include <fmt/format.h>

namespace muster::cli {
namespace {

std::optional<Explanation> explainAt(const StartedRun& run, AgentId agent, Tick tick, FightLog& log) {
    Simulation& simulation = *run.simulation;
    if (tick == 0) {
        const std::optional<AgentPose> pose = simulation.pose(agent);
        return pose ? std::optional(explainSpawn(*pose)) : std::nullopt;
    }
    ProgressBar progress("Running");
    while (simulation.tick() < tick - 1) {
        const FightListener listener(simulation, agent, log);
        simulation.step(run.nextCommands());
        progress.update(static_cast<double>(simulation.tick()) / tick);
    }
    const FightListener listener(simulation, agent, log);
    return stepAndExplain(simulation, agent, run.nextCommands());
}

/// The latest tick at which a recording can be entered and still tell the agent's fight, or what killed it.
Tick fightStartOf(const ExplainRequest& request) {
    // Long enough to hold the blow or the look that explains the present.
    constexpr Tick fightTicks = 60;
    if (!isRecording(request.setup.file)) {
        return 0;
    }
    const std::shared_ptr<const RecordingFile> recording = openRecordingFile(request.setup.file);
    FrameReader frames(recording);
    const auto livesAt = [&](Tick tick) {
        const DrawnFrame* frame = blamingFile(request.setup.file, [&] { return frames.at(tick); });
        const DrawnAgent* agent = frame != nullptr ? frame->find(request.agent) : nullptr;
        return agent != nullptr && agent->isAlive();
    };
    const bool lives = livesAt(request.tick);
    std::optional<Tick> start = recording->keyframeAtOrBefore(request.tick - fightTicks);
    while (start && !lives && !livesAt(*start)) {
        start = recording->keyframeAtOrBefore(*start - 1);
    }
    return start.value_or(0);
}

/// As if every wave found room. A scenario is run with no commands, so nothing else makes agents.
std::size_t mostAgentsBy(const Scenario& scenario, Tick tick) {
    std::size_t agents = scenario.agents.size();
    for (const Spawner& spawner : scenario.spawners) {
        // A trigger that repeats may bring a wave in every tick.
        const std::size_t firings = spawner.when && spawner.when->repeat ? tick : 1;
        agents += firings * spawner.count * wavesBy(spawner, tick, scenario.sim.tickRate);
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

/// To follow the words that say it is gone. Empty unless a blow killed it.
std::string whatKilled(const FightExplanation& fight) {
    const std::optional<BlowRecord>& blow = fight.killingBlow;
    return blow ? fmt::format(": {} killed it at tick {}, with {}", describeAttacker(*blow), blow->tick,
                              describeBlow(*blow))
                : "";
}

struct ExplainedValueWriter {
    JsonWriter* out;

    void operator()(Vec2d vector) const { out->value(std::array{vector.x, vector.y}); }
    void operator()(Vec3d vector) const { out->value(coordinatesOf(vector)); }
    void operator()(const auto& plain) const { out->value(plain); }
};

void writeSection(JsonWriter& out, const ExplainedSection& section) {
    out.member("number", section.number).member("name", section.name);
    out.member("summary", section.summary).member("effect", section.effect);
    out.key("values").beginObject();
    for (const ExplainedValue& value : section.values) {
        std::visit(ExplainedValueWriter{&out.key(value.key)}, value.value);
    }
    out.end();
    out.key("units").beginObject();
    for (const ExplainedValue& value : section.values) {
        if (value.unit != Unit::None) {
            out.member(value.key, symbolOf(value.unit));
        }
    }
    out.end();
}

void printExplanationAsJson(const Explanation& explanation, const FightExplanation& fight,
                            const FightLog& log) {
    printJson([&](JsonWriter& out) {
        out.member("agent", explanation.agent)
            .member("tick", explanation.tick)
            .member("summary", explanation.summary);
        out.key("blamed");
        explanation.blamed ? out.value(indexOf(*explanation.blamed) + 1) : out.null();
        out.member("position", coordinatesOf(explanation.position));
        writeFight(out.key("fight"), fight, explanation.record, log);
        out.key("sections").objects(explanation.sections, [&](const ExplainedSection& section) {
            writeSection(out, section);
        });
    });
}

void printExplanation(const Explanation& explanation, const FightExplanation& fight) {
    const Vec3d at = explanation.position;
    fmt::print("Agent {} after tick {}, at ({:.3f}, {:.3f}, {:.3f})\n{}\n", indexOf(explanation.agent),
               explanation.tick, at.x, at.y, at.z, explanation.summary);
    printFight(fight);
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
    const auto refuseEarly = [&](const Scenario& scenario) {
        refuseUnmade(request, mostAgentsBy(scenario, request.tick),
                     scenario.spawners.empty() ? "" : "at most ");
    };
    const StartedRun run = startRun(request.setup, refuseEarly, fightStartOf(request));
    if (run.replay) {
        refuseUnrecorded(*run.replay->file, request.tick);
    }
    if (const Tick start = run.simulation->tick(); start > 0 && request.tick <= start) {
        throw InputError(request.setup.file, "--tick",
                         fmt::format("the {} at tick {}, so its first move ends at tick {}",
                                     run.replay ? "recording starts" : "save is", start, start + 1));
    }
    FightHistory history{run.simulation->tick()};
    std::optional<Explanation> explanation = explainAt(run, request.agent, request.tick, history.log);
    if (run.replay && !run.replay->agreesWith(*run.simulation)) {
        printProblems({{request.setup.file, "--tick",
                        "this run is not the one that was recorded, so the explanation is of how the agent "
                        "moves now; `muster frame` shows the recorded tick",
                        Severity::Warning}});
        if (explanation) {
            explanation->summary.insert(0, "Not as recorded. ");
        }
    }
    refuseUnmade(request, run.simulation->agentsMade());
    if (!explanation) {
        throw InputError(request.setup.file, "--tick",
                         fmt::format("agent {} is no longer alive at tick {}{}", indexOf(request.agent),
                                     request.tick,
                                     whatKilled(explainFight(request.agent, nullptr, &history))));
    }
    const FightExplanation fight = explanation->record
                                       ? explainFight(request.agent, &*explanation->record, &history)
                                       : FightExplanation();
    if (style == Style::Json) {
        printExplanationAsJson(*explanation, fight, history.log);
    } else {
        printExplanation(*explanation, fight);
    }
}

} // namespace muster::cli
