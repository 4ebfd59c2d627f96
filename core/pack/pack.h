// A pack: one file with a scenario and its baked world. A game loads it with no importer and no bake.
#pragma once

#include "core/pack/archive.h"
#include "core/sim/battle.h"

namespace muster {

inline constexpr ArchiveFormat packFormat{.magic = "\x89MUSTERPACK\r\n\x1A\n",
                                          .noun = "pack",
                                          .advice = "; export it again",
                                          .version = 1,
                                          .compressionLevel = 6};

/// For the file.
inline constexpr std::size_t packByteLimit = std::size_t{2} << 30U;

/// The pack that is to be saved as `file`. Equal battles, saved to one folder, give equal bytes.
std::string packBytes(const Battle& battle, const std::filesystem::path& file);

/// Looks only at the file's first bytes. False if it cannot be read.
bool isPack(const std::filesystem::path& file);

/// Throws InputError.
Battle loadPack(const std::filesystem::path& file);

/// As `loadPack`, from memory. `file` names the bytes in problems.
Battle parsePack(std::string_view bytes, const std::filesystem::path& file = {});

// A save holds its battle in the same sections.
std::vector<ArchiveSection> battleSections(const Battle& battle, const std::filesystem::path& file);
bool holdsBattle(const ArchiveReader& archive);
Battle readBattle(const ArchiveReader& archive, const std::filesystem::path& file);

} // namespace muster
