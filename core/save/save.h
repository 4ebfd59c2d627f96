// A saved game: one state of a run as bytes that any process on any machine can go on from. It may hold its
// battle too, and then needs no pack. docs/saves.md has the format.
//
// Everything throws InputError, naming `file`.
#pragma once

#include "core/sim/simulation.h"

namespace muster {

/// For the file, and for its state once expanded.
inline constexpr std::size_t saveByteLimit = std::size_t{2} << 30U;

enum class SaveContent : std::uint8_t { StateOnly, WithBattle };

struct SavedGame {
    /// With the number type and the seed of the run that was saved.
    std::shared_ptr<const Battle> battle;
    /// It has been checked, and is safe to step.
    std::shared_ptr<const SavedState> state;
};

/// `contentHash` is that of the game's battle.
std::string saveBytes(const SavedGame& game, Hash contentHash, SaveContent content);

/// A save with its battle, of the tick that a simulation is at.
std::string saveFileBytes(const Simulation& simulation, const std::filesystem::path& file = {});

/// Looks only at the first bytes. False for a file that cannot be read.
bool isSave(const std::filesystem::path& file);
bool startsAsSave(std::string_view bytes);

/// For a save that holds its battle.
SavedGame loadSave(const std::filesystem::path& file);
SavedGame parseSave(std::string_view bytes, const std::filesystem::path& file = {});
/// Its battle alone.
Battle parseBattleOfSave(std::string_view bytes, const std::filesystem::path& file = {});

/// For any save of the battle in `pack`, whose content hash is given. One of another battle is refused.
SavedGame parseSaveOf(const std::shared_ptr<const Battle>& pack, Hash contentHash, std::string_view bytes);

} // namespace muster
