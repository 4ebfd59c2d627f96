// Opens a path into a Battle, for the command and the editor alike.
#pragma once

#include "core/bake/bake.h"
#include "core/sim/battle.h"

namespace muster {

struct OpenedBattle {
    Battle battle;
    Problems warnings;
    bool fromPack = false;
};

/// Reads a pack, or reads a scenario and bakes its map; the content says which. Throws InputError, and
/// BakeCancelled.
OpenedBattle openBattle(const std::filesystem::path& file, const BakeOptions& options = {});

/// The same, with a baker that the caller keeps so that later edits rebake quickly.
OpenedBattle openBattle(const std::filesystem::path& file, const BakeOptions& options, Baker& baker);

/// $MUSTER_CACHE if it is set, and otherwise `muster` in the user's cache folder. Empty means no cache.
std::filesystem::path userCacheFolder();

} // namespace muster
