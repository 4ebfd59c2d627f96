// `muster validate`: reads a scenario and its map's files, and lists what is wrong.
#include "app/cli/opening.h"
#include "core/open/check_spawns.h"

#include <fmt/format.h>

namespace muster::cli {

void validateCommand(const std::filesystem::path& file, Style style) {
    const OpenedBattle opened = openWithProgress(file);
    Problems warnings = opened.warnings;
    std::ranges::move(inFile(file, checkSpawns(opened.battle)), std::back_inserter(warnings));
    printProblems(warnings);
    if (style == Style::Json) {
        printProblemsAsJson(warnings);
        return;
    }
    const Scenario& scenario = opened.battle.scenario;
    fmt::print("{} is valid: {}, {}, {}.\n", file.string(), counted(scenario.agents.size(), "agent"),
               counted(scenario.archetypes.size(), "archetype"), counted(warnings.size(), "warning"));
}

} // namespace muster::cli
