// What a peer can send: a state, and commands. Whatever is accepted must be safe to step.
#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/save/save.h"
#include "core/sim/command_targets.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/command_bytes.h"
#include "core/timeline/command_file.h"
#include "core/timeline/recording.h"
#include "core/timeline/state_columns.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/stored_columns.h"

namespace muster::fuzz {
namespace {

/// One run of each small battle. An input picks one, and restores it.
const std::vector<std::unique_ptr<Simulation>>& smallRuns() {
    static const std::vector<std::unique_ptr<Simulation>> runs = [] {
        std::vector<std::unique_ptr<Simulation>> made;
        for (const Scenario& scenario : smallBattles()) {
            made.push_back(scenes::runOf(scenario));
        }
        return made;
    }();
    return runs;
}

void stepAndLook(Simulation& run, std::span<const Command> commands) {
    run.step(commands);
    run.step();
    const std::vector<AgentPose> poses = scenes::posesOf(run);
    run.results();
    for (const AgentPose& pose : poses) {
        require(std::isfinite(length(pose.position)), "every agent has a place");
        run.pathOf(pose.id);
        run.cannotReachGoal(pose.id);
    }
}

/// The container is a pack's, which has its own fuzzer. Here each column is a part, after one that picks the
/// battle.
std::vector<std::string> saveSeeds() {
    constexpr Tick ticks = 45;
    std::vector<std::string> seeds;
    for (const std::unique_ptr<Simulation>& start : smallRuns()) {
        const auto run = Simulation::create(std::make_shared<const Battle>(start->battle()), {.threads = 1});
        while (run->tick() < ticks) {
            run->step();
        }
        std::vector<Part> parts{{"battle", std::string(1, static_cast<char>(seeds.size()))}};
        for (const scenes::StoredColumn& column : scenes::splitColumns(columnsOf(*run->save()))) {
            parts.push_back({column.name, scenes::bytesOfColumn(column)});
        }
        seeds.push_back(joined(parts));
    }
    return seeds;
}

void readSave(std::string_view input) {
    const std::vector<Part> parts = partsOf(input);
    Simulation& run =
        *smallRuns()[static_cast<unsigned char>(parts.front().content.c_str()[0]) % smallRuns().size()];
    std::string columns;
    for (const Part& part : std::span(parts).subspan(1)) {
        columns += part.content;
    }
    run.restore(*stateFromColumns(columns, run.battle()));
    stepAndLook(run, {});
}

/// Its recording has every kind of command.
const Recording& everyCommand() {
    static const Recording recording = loadRecording(sourcePath("tests/compatibility/v1/run.rec"));
    return recording;
}

std::vector<std::string> commandSeeds() {
    const auto& [battle, replay, start, warnings] = everyCommand();
    std::vector<std::string> seeds;
    for (Tick tick = 1; tick <= replay.lastTick(); ++tick) {
        for (const Command& command : replay.commands.at(tick)) {
            seeds.push_back(encodeCommands({&command, 1}, battle.scenario.numbers));
            seeds.push_back(commandToJson(tick, command, battle.scenario.numbers) + '\n');
        }
    }
    return seeds;
}

void readPeersBytes(std::string_view input) {
    static const auto run =
        Simulation::create(std::make_shared<const Battle>(everyCommand().battle), {.threads = 1});
    static const auto start = run->save();
    const Scenario& scenario = run->battle().scenario;
    std::vector<Command> commands;
    if (startsWithBatch(input)) {
        readCommands(input, scenario, commands);
    } else {
        for (const FileCommand& line : parseCommandFile(input, scenario)) {
            commands.push_back(line.command);
        }
    }
    for (const Command& command : commands) {
        targetsOf(command, scenario);
    }
    const std::string bytes = encodeCommands(commands, scenario.numbers);
    std::vector<Command> again;
    try {
        readCommands(bytes, scenario, again);
    } catch (const InputError&) {
        require(false, "commands that were written are accepted");
    }
    require(encodeCommands(again, scenario.numbers) == bytes, "commands read back as they were written");
    run->restore(*start);
    stepAndLook(*run, commands);
}

} // namespace

Target saveTarget() {
    return {"save", saveSeeds, readSave};
}

Target commandsTarget() {
    return {"commands", commandSeeds, readPeersBytes};
}

} // namespace muster::fuzz
