// Finished worlds on disk, by the hash of what they were baked from. It is only ever a help: a file that
// cannot be read is baked again, and one that cannot be written is done without.
#pragma once

#include "core/math/hash.h"
#include "core/world/world.h"

#include <filesystem>

namespace muster {

std::optional<World> readCachedWorld(const std::filesystem::path& folder, Hash key);

/// Then removes the worlds used longest ago, past 1 GB.
void cacheWorld(const std::filesystem::path& folder, Hash key, const World& world);

} // namespace muster
