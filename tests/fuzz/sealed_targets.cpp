// Packs and recordings. Labelled parts are sealed into a file, and an input with no label is the file itself.
#include "core/bake/bake.h"
#include "core/base/files.h"
#include "core/pack/archive.h"
#include "core/pack/pack.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/blocks.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/command_json.h"
#include "core/timeline/recording.h"
#include "core/timeline/tick_block.h"
#include "core/world/world_bytes.h"
#include "tests/fuzz/brief_run.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/samples.h"
#include "tests/fuzz/target.h"
#include "tests/scenes/recordings.h"

#include <fmt/format.h>

namespace muster::fuzz {
namespace {

/// Starts the label of a part that is one section of a world.
constexpr std::string_view inWorld = "world.";

template <typename Integer>
std::string stored(Integer value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Takes a length and then that many bytes.
template <typename Length>
std::string takeCounted(std::string_view& bytes) {
    Length length = 0;
    bytes.copy(reinterpret_cast<char*>(&length), sizeof length);
    const std::string_view taken = bytes.substr(sizeof length, length);
    bytes.remove_prefix(sizeof length + length);
    return std::string(taken);
}

std::string worldText(const Scenario& scenario) {
    const std::vector<std::byte> bytes = worldToBytes(bakeWorld(scenario.map));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string sealedPack(const std::vector<Part>& parts) {
    constexpr std::size_t longestName = 16;
    std::vector<ArchiveSection> sections;
    // A world starts with the version of its format.
    static const std::string version = worldText(smallBattles().front()).substr(0, sizeof(std::uint32_t));
    std::string world = version;
    for (const auto& [label, content] : parts) {
        if (label.starts_with(inWorld)) {
            const std::string name = label.substr(inWorld.size());
            world += stored(static_cast<std::uint32_t>(name.size())) + name;
            world += stored(std::uint64_t{content.size()}) + content;
        } else {
            sections.push_back({std::string_view(label).substr(0, longestName), content});
        }
    }
    sections.push_back({"world", world});
    return writeArchive(packFormat, sections);
}

std::string withNewChecksum(std::string_view pack) {
    pack.remove_suffix(std::min(pack.size(), sizeof(Hash)));
    return std::string(pack) + stored(hashBytes(std::as_bytes(std::span(pack))));
}

std::vector<std::string> packSeeds() {
    std::vector<std::string> seeds;
    for (const Scenario& battle : smallBattles()) {
        std::vector<Part> parts{{"scenario", formatScenario(battle)}};
        const std::string world = worldText(battle);
        for (auto left = std::string_view(world).substr(sizeof(std::uint32_t)); !left.empty();) {
            parts.push_back(
                {std::string(inWorld) + takeCounted<std::uint32_t>(left), takeCounted<std::uint64_t>(left)});
        }
        seeds.push_back(joined(parts));
    }
    seeds.push_back(sealedPack(partsOf(seeds.front())));
    return seeds;
}

void readPack(std::string_view input) {
    const std::vector<Part> parts = partsOf(input);
    runBriefly(parsePack(parts.front().label.empty() ? withNewChecksum(input) : sealedPack(parts)));
}

std::string sealedRecording(const std::vector<Part>& parts) {
    std::string bytes;
    for (const auto& [label, content] : parts) {
        bytes += label.empty() ? content : blockBytes(label, content);
    }
    return bytes;
}

/// The commands that the battle can take come in the first ticks, a few to a block.
std::vector<Part> hurriedTicks(const Scenario& battle) {
    constexpr Tick lastTick = 6;
    const std::vector<Command> commands = commandsFor(battle);
    const std::size_t inATick = commands.size() / lastTick + 1;
    std::vector<Part> parts;
    for (Tick tick = 0; tick <= lastTick; ++tick) {
        std::vector<std::string> texts;
        for (std::size_t i = 0; tick > 0 && i < inATick; ++i) {
            texts.push_back(
                commandToJson(tick, commands.at((((tick - 1) * inATick) + i) % commands.size()), {}));
        }
        parts.push_back({tick < lastTick ? "ticks" : "last ticks",
                         fmt::format(R"({{"first":{},"hashes":["{}"],"commands":[{}]}})", tick, toHex(Hash{}),
                                     fmt::join(texts, ","))});
    }
    return parts;
}

/// The same battle, with one block of ticks in the binary form.
std::vector<Part> presentVersion(std::vector<Part> parts) {
    parts.resize(3);
    parts.front().content = R"({"version":2})";
    const std::array<Command, 2> commands{StopCommand{AgentId{0}}, MoveCommand{AgentId{1}, {{1, 2}}}};
    parts.push_back(
        {"last ticks", tickBlockHead(0) + tickBytes({}, "") + tickBytes({}, encodeCommands(commands, {}))});
    return parts;
}

std::vector<std::string> recordingSeeds() {
    std::vector<std::string> seeds;
    for (const Scenario& battle : smallBattles()) {
        std::vector<Part> parts{{"muster.recording", R"({"version":1})"},
                                {"scenario", formatScenario(battle)},
                                {"world", worldText(battle)}};
        std::ranges::move(hurriedTicks(battle), std::back_inserter(parts));
        seeds.push_back(joined(parts));
    }
    seeds.push_back(sealedRecording(partsOf(seeds.front())));
    seeds.push_back(joined(presentVersion(partsOf(seeds.front()))));
    seeds.push_back(readFile(sourcePath("tests/core/timeline/walker.recording"), limits::scenarioBytes));
    return seeds;
}

void readRecording(std::string_view input) {
    Recording recording = scenes::parseRecording(sealedRecording(partsOf(input)));
    const RecordingFile& file = *recording.replay.file;
    findDamage(file);
    FrameReader frames(recording.replay.file);
    if (const DrawnFrame* frame = frames.at(file.lastTick())) {
        checkFrameFits(*frame, recording.battle.scenario);
    }
    runBriefly(std::move(recording.battle), recording.replay.commands);
}

} // namespace

Target packTarget() {
    return {"pack", packSeeds, readPack};
}

Target recordingTarget() {
    return {"recording", recordingSeeds, readRecording};
}

} // namespace muster::fuzz
