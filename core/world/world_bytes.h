// A world as bytes, for packs and the bake cache: little-endian sections, each with a name and a length.
#pragma once

#include "core/world/world.h"

#include <filesystem>

namespace muster {

/// Equal worlds give equal bytes. They are not compressed.
std::vector<std::byte> worldToBytes(const World& world);

/// Throws InputError, naming `source`, for bytes that are damaged or from a newer format.
World worldFromBytes(std::span<const std::byte> bytes, const std::filesystem::path& source);

} // namespace muster
