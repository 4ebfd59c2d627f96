// Finished worlds on disk, by the hash of what they were baked from. Its failures are never errors: a world
// that cannot be read is baked again, and one that cannot be written is not cached.
#pragma once

#include "core/math/hash.h"
#include "core/world/world.h"

#include <filesystem>

namespace muster {

std::optional<World> readCachedWorld(const std::filesystem::path& folder, Hash key);

/// Then removes the worlds used longest ago, past 1 GB.
void cacheWorld(const std::filesystem::path& folder, Hash key, const World& world);

} // namespace muster
