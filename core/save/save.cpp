#include "core/save/save.h"

#include "core/base/files.h"
#include "core/pack/archive.h"
#include "core/pack/pack.h"
#include "core/save/content_hash.h"
#include "core/state/column_reader.h"
#include "core/state/column_writer.h"

#include <fmt/core.h>

namespace muster {
namespace {

/// For a state's columns: the first zstd level whose window spans the rows of 10,000 agents, and so finds the
/// goal that three fragments hold.
constexpr int stateCompressionLevel = 3;

constexpr ArchiveFormat saveFormat{.magic = "\x89MUSTERSAVE\r\n\x1A\n",
                                   .noun = "save",
                                   .advice = "",
                                   .version = 1,
                                   .compressionLevel = stateCompressionLevel};

constexpr std::string_view stateSection = "state";
constexpr std::string_view headColumn = "save";

/// Which run a state is of.
struct SaveHead {
    Hash battle{};
    std::uint64_t seed = 0;
    bool isFixedPoint = false;

    static constexpr void describeState(auto& field) {
        field(&SaveHead::battle, "battle");
        field(&SaveHead::seed, "seed");
        field(&SaveHead::isFixedPoint, "fixedPoint");
    }
};

std::string saveBytesOf(const Battle& battle, const SavedState& state, Hash contentHash, SaveContent content,
                        const std::filesystem::path& file) {
    const SimSettings& sim = battle.scenario.sim;
    ColumnWriter writer;
    writer.add(headColumn, SaveHead{contentHash, sim.seed, sim.math == MathMode::Fixed});
    state.write(writer);
    std::vector<ArchiveSection> sections;
    if (content == SaveContent::WithBattle) {
        sections = battleSections(battle, file);
    }
    sections.push_back({stateSection, writer.bytes()});
    std::string bytes = writeArchive(saveFormat, sections);
    if (std::max(bytes.size(), sections.back().content.size()) > saveByteLimit) {
        throw InputError(file, "",
                         fmt::format("would be larger than a save's limit of {} MiB", saveByteLimit >> 20U));
    }
    return bytes;
}

Battle battleIn(const ArchiveReader& archive, const std::filesystem::path& file) {
    if (!holdsBattle(archive)) {
        throw InputError({}, "",
                         "the save does not hold its battle, so only a game that has the pack can load it; "
                         "save it with MUSTER_SAVE_WITH_PACK");
    }
    return readBattle(archive, file);
}

/// `contentHash` is empty for a battle that came with the state.
SavedGame readGame(const ArchiveReader& archive, std::shared_ptr<const Battle> battle,
                   std::optional<Hash> contentHash) {
    const std::string columns = archive.read(stateSection, saveByteLimit);
    ColumnReader reader(columns);
    const auto head = reader.read<SaveHead>(headColumn);
    if (contentHash && head.battle != *contentHash) {
        throw InputError(
            {}, "",
            fmt::format("the save is of another pack: its content hash is {}, and this pack's is {}",
                        toHex(head.battle), toHex(*contentHash)));
    }
    if (head.seed >= SimSettings::seedCount) {
        refuseState("save.seed", "it is too large");
    }
    battle =
        withRunSettings(std::move(battle), head.isFixedPoint ? MathMode::Fixed : MathMode::Float, head.seed);
    return {battle, SavedState::read(reader, *battle)};
}

} // namespace

std::string saveBytes(const SavedGame& game, Hash contentHash, SaveContent content) {
    return saveBytesOf(*game.battle, *game.state, contentHash, content, {});
}

std::string saveFileBytes(const Simulation& simulation, const std::filesystem::path& file) {
    const Battle& battle = simulation.battle();
    return saveBytesOf(battle, *simulation.save(), contentHashOf(battle), SaveContent::WithBattle, file);
}

bool isSave(const std::filesystem::path& file) {
    return isArchiveFile(saveFormat, file);
}

bool startsAsSave(std::string_view bytes) {
    return isArchive(saveFormat, bytes);
}

SavedGame loadSave(const std::filesystem::path& file) {
    return parseSave(readFile(file, saveByteLimit), file);
}

SavedGame parseSave(std::string_view bytes, const std::filesystem::path& file) {
    return blamingFile(file, [&] {
        const ArchiveReader archive(saveFormat, bytes);
        return readGame(archive, std::make_shared<const Battle>(battleIn(archive, file)), std::nullopt);
    });
}

Battle parseBattleOfSave(std::string_view bytes, const std::filesystem::path& file) {
    return blamingFile(file, [&] { return battleIn(ArchiveReader(saveFormat, bytes), file); });
}

SavedGame parseSaveOf(const std::shared_ptr<const Battle>& pack, Hash contentHash, std::string_view bytes) {
    return readGame(ArchiveReader(saveFormat, bytes), pack, contentHash);
}

} // namespace muster
