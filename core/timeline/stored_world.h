// A baked world as packs and recordings hold it: with its gates by number, as their scenario lists them.
#pragma once

#include "core/sim/battle.h"

namespace muster {

inline constexpr std::size_t storedWorldByteLimit = std::size_t{2} << 30U;

/// Throws InputError, with no file, for a world past the limit.
std::vector<std::byte> storedWorldBytes(const Battle& battle);

/// Its gates are in order of name again. Throws InputError, naming `file`.
std::shared_ptr<const World> parseStoredWorld(std::string_view bytes, const std::filesystem::path& file);

} // namespace muster
