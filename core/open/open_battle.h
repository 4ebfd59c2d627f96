// Opens a path into a Battle, for the command and the editor alike.
#pragma once

#include "core/bake/bake.h"
#include "core/base/file_guard.h"
#include "core/timeline/recording.h"

namespace muster {

struct OpenedBattle {
    Battle battle;
    Problems warnings;
    /// It is a pack, a recording or a save, and so not a file to save over.
    bool isBaked = false;
    /// Null unless it is a recording.
    std::shared_ptr<const ReplayLog> replay;
    /// Null unless it is a save, or a recording that starts after tick 0: the `start` for
    /// `Simulation::create`.
    std::shared_ptr<const SavedState> start{};

    /// None for a recording that starts late, whose commands are not for the battle as it began.
    CommandLog commandsFromStart() const { return replay && !start ? replay->commands : CommandLog{}; }
};

/// Sees a scenario as soon as it is read, and may spare the bake by throwing InputError.
using BeforeBake = std::function<void(const Scenario&)>;

/// Reads a pack, a recording or a save, or reads a scenario and bakes its map; the content says which. Throws
/// InputError, and BakeCancelled.
OpenedBattle openBattle(const std::filesystem::path& file, const BakeOptions& options = {},
                        const BeforeBake& beforeBake = {});

/// The same, with a baker that the caller keeps so that later edits rebake quickly.
OpenedBattle openBattle(const std::filesystem::path& file, const BakeOptions& options, Baker& baker,
                        const BeforeBake& beforeBake = {});

/// Whether it is a pack, a recording or a save, which hold more than a scenario.
bool holdsBakedMap(const std::filesystem::path& file);

/// Of a file of any kind, with no bake. Throws InputError.
Scenario readScenarioIn(const std::filesystem::path& file);

/// Every file that `map` reads. A pack or a recording still names the files that its map was baked from.
void protectMapFiles(FileGuard& guard, const MapSpec& map);

/// $MUSTER_CACHE if it is set, and otherwise `muster` in the user's cache folder. Empty means no cache.
std::filesystem::path userCacheFolder();

} // namespace muster
