#include "app/cli/opening.h"

#include "app/cli/progress_bar.h"
#include "core/platform/system.h"

#include <fmt/core.h>
#include <tbb/task_arena.h>

namespace muster::cli {
namespace {

OpenedBattle openShowingBake(const std::filesystem::path& file, const BeforeBake& beforeBake) {
    ProgressBar bar("Baking");
    BakeOptions options;
    options.cacheFolder = userCacheFolder();
    options.progress = [&bar](double share) { bar.update(share); };
    return openBattle(file, options, beforeBake);
}

void refuseOtherRun(const RunSetup& setup, const SimSettings& saved) {
    if (setup.math.value_or(saved.math) != saved.math) {
        throw InputError(setup.file, "--math", "a save goes on in the number type that it was made in");
    }
    if (setup.seed.value_or(saved.seed) != saved.seed) {
        throw InputError(setup.file, "--seed",
                         fmt::format("a save goes on with its own seed, {}", saved.seed));
    }
}

} // namespace

OpenedBattle openWithProgress(const std::filesystem::path& file) {
    OpenedBattle opened = openShowingBake(file, {});
    if (opened.start) {
        opened.warnings.push_back(
            {file, "",
             fmt::format("this command takes the {}'s battle as it began, and not as it stood at tick {}",
                         opened.replay ? "recording" : "save", opened.start->tick()),
             Severity::Warning});
    }
    return opened;
}

Battle openAndWarn(const std::filesystem::path& file) {
    OpenedBattle opened = openWithProgress(file);
    printProblems(opened.warnings);
    return std::move(opened.battle);
}

StartedRun startRun(const RunSetup& setup, const BeforeBake& beforeBake, Tick leapTo) {
    // --threads holds for the bake too, though that never uses more than there are cores.
    const int cores = tbb::this_task_arena::max_concurrency();
    tbb::task_arena arena(setup.options.threads == 0 ? cores : std::min(cores, setup.options.threads));
    OpenedBattle opened = arena.execute([&] { return openShowingBake(setup.file, beforeBake); });
    printProblems(opened.warnings);
    auto battle = std::make_shared<Battle>(std::move(opened.battle));
    SimSettings& sim = battle->scenario.sim;
    if (opened.start) {
        refuseOtherRun(setup, sim);
    }
    const bool isAsRecorded = opened.replay && setup.math.value_or(sim.math) == sim.math &&
                              setup.seed.value_or(sim.seed) == sim.seed;
    if (const auto keyframe = isAsRecorded ? opened.replay->file->keyframeAtOrBefore(leapTo) : std::nullopt) {
        opened.start = opened.replay->file->keyframeAt(*keyframe, *battle);
    }
    sim.math = setup.math.value_or(sim.math);
    sim.seed = setup.seed.value_or(sim.seed);
    return {
        blamingFile(setup.file,
                    [&] { return Simulation::create(std::move(battle), setup.options, opened.start.get()); }),
        opened.replay};
}

void refuseUnrecorded(const RecordingFile& recording, Tick tick) {
    if (tick > recording.lastTick()) {
        throw InputError(recording.name(), "--tick",
                         fmt::format("the recording ends at tick {}, before {}", recording.lastTick(), tick));
    }
    if (tick < recording.firstTick()) {
        throw InputError(
            recording.name(), "--tick",
            fmt::format("the recording starts at tick {}, after {}", recording.firstTick(), tick));
    }
}

FileGuard guardOf(std::span<const std::filesystem::path> inputs) {
    FileGuard guard;
    guard.protect(standardOutputFile(), "the file that the result is printed to");
    for (const std::filesystem::path& input : inputs) {
        guard.protect(input, "the file being read");
    }
    return guard;
}

FileGuard guardOf(const std::filesystem::path& file, const Scenario& scenario) {
    FileGuard guard = guardOf({&file, 1});
    protectMapFiles(guard, scenario.map);
    return guard;
}

} // namespace muster::cli
