// `muster validate`: reads a scenario, its map's files and its models, and lists what is wrong.
#include "app/cli/opening.h"
#include "core/authoring/review_models.h"
#include "core/platform/paths.h"

#include <fmt/format.h>

namespace muster::cli {

void validateCommand(const std::filesystem::path& file, Style style) {
    const OpenedBattle opened = openWithProgress(file);
    Problems warnings = opened.warnings;
    // Most of a recording is read only as it is asked for.
    if (const ReplayLog* replay = opened.replay.get()) {
        for (Tick tick = replay->file->firstTick() + 1; tick <= replay->lastTick(); ++tick) {
            replay->commands.at(tick);
        }
        std::ranges::move(findDamage(*replay->file), std::back_inserter(warnings));
    }
    std::vector<Finding> findings = reviewBattle(opened.battle).findings;
    ModelCache models;
    std::ranges::move(reviewModels(opened.battle.scenario, models), std::back_inserter(findings));
    for (Finding& finding : findings) {
        finding.problem.file = file;
        if (std::ranges::count(opened.warnings, finding.problem) == 0) {
            warnings.push_back(finding.problem);
        }
    }
    printProblems(warnings);
    if (style == Style::Json) {
        printProblemsAsJson(warnings);
        return;
    }
    const Scenario& scenario = opened.battle.scenario;
    fmt::print("{} is valid: {}, {}, {}.\n", toUtf8(file), counted(scenario.agents.size(), "agent"),
               counted(scenario.archetypes.size(), "archetype"), counted(warnings.size(), "warning"));
}

} // namespace muster::cli
