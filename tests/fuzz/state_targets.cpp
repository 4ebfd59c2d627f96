// What a peer can send: a state, and commands. Whatever is accepted must be safe to step.
#include "core/base/input_error.h"
#include "core/save/save.h"
#include "core/sim/command_targets.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/command_bytes.h"
#include "core/timeline/command_file.h"
#include "core/timeline/command_json.h"
#include "core/timeline/state_columns.h"
#include "tests/fuzz/brief_run.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"
#include "tests/scenes/battle.h"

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
    lookAt(run);
}

/// The container is a pack's, which has its own fuzzer. Here each column is a part, after one that picks the
/// battle. Each battle is saved as it goes by itself, and again just after commands.
std::vector<std::string> saveSeeds() {
    constexpr Tick ticks = 45;
    std::vector<std::string> seeds;
    for (char number = 0; const std::unique_ptr<Simulation>& start : smallRuns()) {
        const std::string battle = joined({{"battle", std::string(1, number++)}});
        const auto run = Simulation::create(std::make_shared<const Battle>(start->battle()), {.threads = 1});
        while (run->tick() < ticks) {
            run->step();
        }
        seeds.push_back(battle + joined(partsOfColumns(columnsOf(*run->save()))));
        run->step(commandsFor(run->battle().scenario));
        seeds.push_back(battle + joined(partsOfColumns(columnsOf(*run->save()))));
    }
    return seeds;
}

void readSave(std::string_view input) {
    const std::vector<Part> parts = partsOf(input);
    Simulation& run =
        *smallRuns()[static_cast<unsigned char>(parts.front().content.c_str()[0]) % smallRuns().size()];
    run.restore(*stateFromColumns(columnsIn(std::span(parts).subspan(1)), run.battle()));
    stepAndLook(run, {});
}

std::vector<std::string> commandSeeds() {
    const Scenario& scenario = smallRuns().back()->battle().scenario;
    const std::vector<Command> commands = commandsFor(scenario);
    require(commands.size() == std::variant_size_v<Command>, "the battle takes every kind of command");
    std::vector<std::string> seeds{encodeCommands(commands, scenario.numbers)};
    for (const Command& command : commands) {
        seeds.push_back(encodeCommands({&command, 1}, scenario.numbers));
        seeds.push_back(commandToJson(1, command, scenario.numbers) + '\n');
    }
    return seeds;
}

void readPeersBytes(std::string_view input) {
    Simulation* const run = smallRuns().back().get();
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
