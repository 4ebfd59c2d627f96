#include "core/timeline/recording.h"

#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/command_json.h"
#include "core/timeline/recorded_commands.h"
#include "core/timeline/recording_format.h"
#include "core/timeline/stored_world.h"

#include <fmt/format.h>

#include <sstream>

namespace muster {
namespace {

double numberIn(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    const double* number = member != nullptr ? member->as<double>() : nullptr;
    return number != nullptr ? *number : throw InputError({}, std::string(key), "is missing");
}

void checkVersion(std::string_view head) {
    if (const double version = numberIn(parseJson(head, "", {}), "version");
        version > recording_format::version) {
        throw InputError(
            {}, "",
            fmt::format("recording version {} needs a newer Muster; this one reads up to version {}", version,
                        recording_format::version));
    }
}

/// The commands are nearly all of the text. As Muster writes it they come last, and need not be parsed.
Json ticksWithoutCommands(std::string_view text) {
    using namespace recording_format;
    const std::size_t end =
        text.starts_with(beforeFirst) ? text.find(beforeCommands) : std::string_view::npos;
    return end != std::string_view::npos ? parseJson(std::string(text.substr(0, end)) + "]}", "", {})
                                         : parseJson(text, "commands", [](const Json& /*command*/) {});
}

/// Returns the block's first tick. If that is before the end so far, the ticks from there on are replaced.
Tick addHashes(ReplayLog& replay, std::string_view text, Tick tickLimit) {
    const Json block = ticksWithoutCommands(text);
    const Json* member = block.find("hashes");
    const auto* hashes = member != nullptr ? member->as<Json::Array>() : nullptr;
    const double first = numberIn(block, "first");
    if (first < 0 || first > replay.lastTick() + 1 || hashes == nullptr) {
        throw InputError({}, "", fmt::format("the recording is damaged after tick {}", replay.lastTick()));
    }
    replay.hashes.resize(static_cast<std::size_t>(first));
    std::ranges::transform(*hashes, std::back_inserter(replay.hashes), hashFromJson);
    if (replay.lastTick() > tickLimit) {
        throw InputError({}, "", fmt::format("has more than the limit of {} ticks", tickLimit));
    }
    return static_cast<Tick>(first);
}

/// Nothing is expanded yet, so a file past the limit is refused at once.
std::vector<BlockFile::Block> listBlocks(const BlockFile& file, std::uint64_t byteLimit) {
    std::vector<BlockFile::Block> blocks;
    std::uint64_t total = 0;
    for (auto block = file.blockAt(0); block; block = file.blockAt(block->end)) {
        if (total += blocks.emplace_back(*block).expandedSize; total > byteLimit) {
            throw InputError({}, "",
                             fmt::format("expands past the limit of {} MiB in all", byteLimit >> 20U));
        }
    }
    return blocks;
}

std::size_t byteLimitOf(std::string_view label, const RecordingLimits& bounds) {
    using namespace recording_format;
    if (label == ticksLabel || label == lastTicksLabel) {
        return bounds.blockBytes;
    }
    return label == worldLabel ? storedWorldByteLimit : limits::scenarioBytes;
}

bool startsAsRecording(std::istream& stream) {
    const std::string wanted = labelBytes(recording_format::headLabel);
    std::string start(wanted.size(), '\0');
    stream.read(start.data(), std::ssize(start));
    return start == wanted;
}

Recording readRecording(std::unique_ptr<std::istream> stream, const std::filesystem::path& name,
                        const RecordingLimits& bounds) {
    using namespace recording_format;
    if (!startsAsRecording(*stream)) {
        throw InputError({}, "", "is not a Muster recording; `muster run --record` makes one");
    }
    const auto file = std::make_shared<const BlockFile>(std::move(stream), name);
    Recording recording;
    std::optional<Scenario> scenario;
    RecordedCommands::Blocks ticks;
    bool finished = false;
    for (const BlockFile::Block& block : listBlocks(*file, bounds.totalBytes)) {
        const std::optional<std::string> content =
            finished ? std::nullopt : file->expand(block, byteLimitOf(block.label, bounds));
        if (!content) {
            break;
        }
        if (block.label == headLabel) {
            checkVersion(*content);
        } else if (block.label == scenarioLabel) {
            scenario = parseScenario(*content, name);
        } else if (block.label == worldLabel) {
            recording.battle.world = parseStoredWorld(*content, name);
        } else if (block.label == ticksLabel || block.label == lastTicksLabel) {
            const Tick first = addHashes(recording.replay, *content, bounds.lastTick);
            ticks.erase(ticks.lower_bound(first), ticks.end());
            ticks.emplace(first, block);
            finished = block.label == lastTicksLabel;
        }
    }
    if (!scenario || !recording.battle.world || recording.replay.hashes.empty()) {
        throw InputError({}, "", "the recording is cut off or damaged before its first tick");
    }
    recording.replay.commands =
        std::make_shared<const RecordedCommands>(file, std::move(ticks), scenario->numbers);
    recording.battle.scenario = std::move(*scenario);
    if (!finished) {
        const Tick last = recording.replay.lastTick();
        recording.warnings.push_back(
            {name, "",
             fmt::format("the recording is cut off or damaged; it is whole up to tick {} ({} s)", last,
                         last / recording.battle.scenario.sim.tickRate),
             Severity::Warning});
    }
    return recording;
}

} // namespace

bool ReplayLog::agreesWith(const Simulation& simulation) const {
    return simulation.tick() > lastTick() || hashes[simulation.tick()] == simulation.hash();
}

bool isRecording(const std::filesystem::path& file) {
    // Opening a pipe would wait for a writer.
    if (std::error_code error; !std::filesystem::is_regular_file(file, error)) {
        return false;
    }
    std::ifstream stream(file, std::ios::binary);
    return startsAsRecording(stream);
}

Recording loadRecording(const std::filesystem::path& file, const RecordingLimits& limits) {
    return blamingFile(
        file, [&] { return readRecording(std::make_unique<std::ifstream>(openFile(file)), file, limits); });
}

Recording parseRecording(std::string_view bytes, const std::filesystem::path& file) {
    return blamingFile(file, [&] {
        return readRecording(std::make_unique<std::istringstream>(std::string(bytes)), file, {});
    });
}

} // namespace muster
