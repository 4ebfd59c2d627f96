// What people type: scenarios, balance tables, breakpoint conditions and sweeps.
#include "core/analysis/condition.h"
#include "core/authoring/balance_table.h"
#include "core/scenario/scenario_file.h"
#include "core/trials/sweep_files.h"
#include "tests/fuzz/brief_run.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"

#include <fmt/core.h>

namespace muster::fuzz {
namespace {

const Scenario& fixture() {
    static const Scenario scenario = loadScenario(sourcePath("tests/compatibility/v1/scenario.json"));
    return scenario;
}

bool survivesSaving(const Scenario& scenario) {
    try {
        return parseScenario(formatScenario(scenario)) == scenario;
    } catch (const InputError&) {
        return false;
    }
}

/// A map's files are never opened, since a mutant may name any path.
bool bakesQuickly(const MapSpec& map) {
    constexpr double mostCellsAcross = 64;
    return !map.hasGroundSource() && std::max(map.bounds->size().x, map.bounds->size().y) <=
                                         mostCellsAcross * map.cellSize.value_or(0.25);
}

std::vector<std::string> scenarioSeeds() {
    std::vector<std::string> seeds;
    for (const Scenario& sample : shortSamples()) {
        seeds.push_back(formatScenario(sample));
    }
    for (const Scenario& battle : smallBattles()) {
        seeds.push_back(formatScenario(battle));
    }
    seeds.push_back(formatScenario(smallBattles().back(), {}, Defaults::Keep));
    return seeds;
}

void readScenarioText(std::string_view input) {
    Scenario scenario = parseScenario(input);
    require(survivesSaving(scenario), "a scenario reads back as it was saved");
    if (bakesQuickly(scenario.map)) {
        bakeAndRunBriefly(std::move(scenario));
    }
}

std::vector<std::string> tableSeeds() {
    std::vector<std::string> seeds{"Units\r\nname;inherits;move.speed\r\n\"a;b\";walker;1,5\r\ncart;;2\r\n"};
    Scenario siege = loadScenario(sourcePath("resources/scenarios/siege.json"));
    // The fixture's map has no layers, and a slice could part a model from its file.
    for (Archetype& archetype : siege.archetypes) {
        archetype.navigation.layer.reset();
        archetype.appearance.model.reset();
    }
    // A whole table is slow to apply, so each seed has a few of its rows and columns.
    constexpr std::size_t columns = 6;
    for (const Sheet& whole : {tableOf(fixture()), tableOf(siege)}) {
        for (std::size_t first = 1; first < whole.front().size(); first += columns) {
            Sheet slice;
            for (const SheetRow& row : std::span(whole).first(4)) {
                std::copy_n(&row[first], std::min(columns, row.size() - first),
                            std::back_inserter(slice.emplace_back(1, row.front())));
            }
            seeds.push_back(formatSheet(slice, ",;\t"[seeds.size() % 3]));
        }
    }
    return seeds;
}

void readTable(std::string_view input) {
    Scenario scenario = fixture();
    applyTable(scenario, input);
    // A table adds its new archetypes at the end, and reading puts them in order.
    sortByName(scenario);
    require(survivesSaving(scenario), "what a table sets reads back as it was saved");
}

std::vector<std::string> conditionSeeds() {
    std::vector<std::string> seeds{R"(event = died and archetype != "archer" or 212)"};
    for (const AgentField& field : agentFields({})) {
        if (!field.choices.empty()) {
            seeds.push_back(fmt::format("{} = {}", field.name, field.choices.back()));
        } else if (field.name != "archetype") {
            seeds.push_back(fmt::format("{} <= 0.5", field.name));
        }
    }
    return seeds;
}

void readCondition(std::string_view input) {
    const Condition condition(input, fixture());
    const AgentPose pose;
    const std::array events{AgentEvent{pose.id, EventKind{}}};
    require(condition.asksForEvents() || condition.holdsFor(pose, events) == condition.holdsFor(pose),
            "events matter only to a condition that asks for them");
}

std::vector<std::string> sweepSeeds() {
    Sweep sweep{
        {.name = "a.json", .fingerprint = "00", .axes = {parseAxis("sim.gravity", "5,9")}, .seeds = 2}, {}};
    const std::string head = sweepToJson(sweep);
    for (std::size_t run = 0; run < 3; ++run) {
        sweep.runs[run] = {std::vector(run, TeamId{1}), 30, "ab", {{TeamId{0}, 0}, {TeamId{1}, 7}}};
    }
    const std::string journalLine =
        R"({"run":1,"winner":0,"ticks":9,"hash":"ab","teams":[{"team":0,"alive":2}]})";
    return {sweepToJson(sweep), head + journalLine + '\n', "1:4:0.5", R"([1,2],"a,b",{"cavalry":2})"};
}

/// An object is results or a journal. Anything else is the values of an axis.
void readSweep(std::string_view input) {
    if (!input.starts_with('{')) {
        require(!parseAxis("sim.gravity", input).values.empty(), "an axis has values");
        return;
    }
    const Sweep sweep = parseSweep(input);
    // A summary has a row for every point, with runs or without.
    if (constexpr std::size_t mostPoints = 1000; sweep.plan.pointCount() <= mostPoints) {
        sweepToCsv(sweep);
        const Sweep again = parseSweep(sweepToJson(sweep));
        require(again.plan == sweep.plan && again.runs == sweep.runs, "a sweep reads back as it was saved");
    }
}

} // namespace

Target scenarioTarget() {
    return {"scenario", scenarioSeeds, readScenarioText};
}

Target tableTarget() {
    return {"table", tableSeeds, readTable};
}

Target conditionTarget() {
    return {"condition", conditionSeeds, readCondition};
}

Target sweepTarget() {
    return {"sweep", sweepSeeds, readSweep};
}

} // namespace muster::fuzz
