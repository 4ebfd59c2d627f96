#include "core/open/open_battle.h"

#include "core/bake/map_files.h"
#include "core/pack/pack.h"
#include "core/platform/system.h"
#include "core/save/save.h"
#include "core/scenario/check.h"
#include "core/scenario/scenario_file.h"

namespace muster {

OpenedBattle openBattle(const std::filesystem::path& file, const BakeOptions& options,
                        const BeforeBake& beforeBake) {
    Baker baker;
    return openBattle(file, options, baker, beforeBake);
}

OpenedBattle openBattle(const std::filesystem::path& file, const BakeOptions& options, Baker& baker,
                        const BeforeBake& beforeBake) {
    OpenedBattle opened;
    Battle& battle = opened.battle;
    opened.isBaked = isPack(file);
    if (isRecording(file)) {
        Recording recording = loadRecording(file);
        opened = {std::move(recording.battle), std::move(recording.warnings), true,
                  std::make_shared<const ReplayLog>(std::move(recording.replay)), recording.start};
    } else if (isSave(file)) {
        const SavedGame game = loadSave(file);
        opened = {*game.battle, {}, true, nullptr, game.state};
    } else if (opened.isBaked) {
        battle = loadPack(file);
    } else {
        battle.scenario = loadScenario(file);
        if (beforeBake) {
            beforeBake(battle.scenario);
        }
        battle.world = blamingFile(
            file, [&] { return std::make_shared<const World>(baker.bake(battle.scenario.map, options)); });
        opened.warnings = baker.warnings();
    }
    std::ranges::move(checkScenario(battle.scenario), std::back_inserter(opened.warnings));
    opened.warnings = inFile(file, std::move(opened.warnings));
    return opened;
}

bool holdsBakedMap(const std::filesystem::path& file) {
    return isPack(file) || isRecording(file) || isSave(file);
}

Scenario readScenarioIn(const std::filesystem::path& file) {
    if (isSave(file)) {
        return loadSave(file).battle->scenario;
    }
    if (isRecording(file)) {
        return openRecordingFile(file)->readBattle().scenario;
    }
    return isPack(file) ? loadPack(file).scenario : loadScenario(file);
}

void protectMapFiles(FileGuard& guard, const MapSpec& map) {
    for (const std::filesystem::path& file : filesReadBy(map)) {
        guard.protect(file, "a file that the map is made from");
    }
}

std::filesystem::path userCacheFolder() {
    const std::filesystem::path caches = systemCacheFolder();
    return pathInEnvironment("MUSTER_CACHE").value_or(caches.empty() ? caches : caches / "muster");
}

} // namespace muster
