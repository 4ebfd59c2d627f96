#include "tests/fuzz/samples.h"

#include "core/scenario/scenario_file.h"
#include "core/sim/command_check.h"
#include "tests/scenes/every_command.h"

#include <set>

namespace muster::fuzz {
namespace {

void keepFirst(auto& items, std::size_t count) {
    items.resize(std::min(items.size(), count));
}

std::vector<Scenario> duels() {
    const Scenario siege = loadScenario(sourcePath("resources/scenarios/siege.json"));
    Scenario duel = loadScenario(sourcePath("tests/studio/skirmish.json"));
    std::vector<Scenario> all;
    for (std::size_t first = 0; first + 1 < siege.archetypes.size(); first += 2) {
        duel.archetypes = {siege.archetypes[first], siege.archetypes[first + 1]};
        for (Archetype& archetype : duel.archetypes) {
            archetype.parent.reset();
            archetype.pinned.clear();
            archetype.navigation.layer.reset();
        }
        for (Spawner& spawner : duel.spawners) {
            spawner.count = 2;
            spawner.generators.front().position.xy.x = spawner.team == TeamId{} ? -2 : 2;
        }
        all.push_back(duel);
    }
    return all;
}

/// One of each shape and some orders, away from their defaults so that the numbers are in the text.
Scenario furnished(Scenario scenario) {
    MapSpec& map = scenario.map;
    const Polygon patch{{-4, 2}, {3, 3}, {0, 7}};
    map.sculpting.push_back({SculptKind::Raise, {{0, -3}}, 6, 2, 1});
    map.obstacles.push_back({patch, 2, 1});
    map.boxes.push_back({{4, -4, 0}, {3, 2, 4}, 30});
    map.ramps.push_back({{-9, -3, 0}, {-3, -3, 2}, 3});
    map.bridges.push_back({{-3, 0, 3}, {6, 0, 3}, 3, 0.4, 0.8});
    map.areas.push_back({"mud", patch, Interval{-1, 4}});
    map.painting.push_back({"road", patch, 2});
    map.areaKinds.push_back({"mud", 4});
    map.gates.push_back({.name = "door", .polygon = {{-5, -1}, {-4, -1}, {-4, 1}}, .health = 10, .armor = 1});
    scenario.orders.push_back({.kind = OrderKind::Attack, .team = TeamId{0}, .gate = "door"});
    scenario.orders.push_back({.kind = OrderKind::Patrol,
                               .team = TeamId{1},
                               .goal = Point{{4, 0}, 3},
                               .formation = FormationSpec{FormationShape::Wedge, 2, 90}});
    return scenario;
}

/// It has a variable, a structure and a link, and all that `everyCommand` names.
Scenario equipped() {
    Scenario scenario = loadScenario(sourcePath("tests/compatibility/v2/scenario.json"));
    for (ArchetypeId kind{}; Archetype & archetype : scenario.archetypes) {
        archetype.tags.emplace_back("a \"tag\"");
        if (archetype.structure) {
            scenario.agents.push_back({.archetype = kind, .position = {{4, 6}}, .goal = {}});
        }
        kind = static_cast<ArchetypeId>(indexOf(kind) + 1);
    }
    scenario.map.links.push_back({.kind = LinkKind::Jump, .from = {{14, 0}}, .to = {{2, 0}}, .duration = 2});
    return scenario;
}

} // namespace

std::filesystem::path sourcePath(std::string_view path) {
    return std::filesystem::path(MUSTER_SOURCE_DIR) / path;
}

std::vector<Scenario> shortSamples() {
    const std::set<std::filesystem::path> files(
        std::filesystem::recursive_directory_iterator(sourcePath("resources/scenarios")), {});
    std::vector<Scenario> samples;
    for (const std::filesystem::path& file : files) {
        if (file.extension() == ".json") {
            Scenario& sample = samples.emplace_back(loadScenario(file));
            keepFirst(sample.agents, 4);
            keepFirst(sample.map.obstacles, 4);
            keepFirst(sample.spawners, 2);
            // These may name the squads that were cut.
            sample.orders.clear();
            sample.victory.clear();
        }
    }
    return samples;
}

std::vector<Scenario> smallBattles() {
    std::vector<Scenario> battles = duels();
    battles.push_back(furnished(battles.front()));
    for (const char* file :
         {"tests/compatibility/v1/scenario.json", "tests/studio/lopsided.json", "tests/studio/walk.json"}) {
        battles.push_back(loadScenario(sourcePath(file)));
    }
    battles.push_back(equipped());
    std::vector<Scenario> both;
    for (Scenario& battle : battles) {
        battle.sim.tickRate = 10;
        battle.map.cellSize = 2;
        for (Order& order : battle.orders) {
            order.when.time = 0;
        }
        for (const MathMode math : {MathMode::Float, MathMode::Fixed}) {
            battle.sim.math = math;
            both.push_back(battle);
        }
    }
    return both;
}

std::vector<Command> commandsFor(const Scenario& battle) {
    std::vector<Command> valid;
    for (const auto& [tick, commands] : scenes::everyCommand()) {
        std::ranges::copy_if(commands, std::back_inserter(valid),
                             [&](const Command& command) { return isValidCommand(command, battle); });
    }
    return valid;
}

} // namespace muster::fuzz
