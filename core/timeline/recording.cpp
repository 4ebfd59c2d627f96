#include "core/timeline/recording.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/recorded_commands.h"
#include "core/timeline/recording_format.h"
#include "core/timeline/stored_world.h"
#include "core/timeline/tick_block.h"

#include <fmt/format.h>

#include <sstream>

namespace muster {
namespace {

int versionIn(std::string_view head) {
    const Json json = parseJson(head, "", {});
    const Json* member = json.find("version");
    const double* version = member != nullptr ? member->as<double>() : nullptr;
    if (version == nullptr) {
        throw InputError({}, "version", "is missing");
    }
    if (*version > recording_format::version) {
        throw InputError(
            {}, "",
            fmt::format("recording version {} needs a newer Muster; this one reads up to version {}",
                        *version, recording_format::version));
    }
    return static_cast<int>(std::max(*version, 1.0));
}

/// Returns the block's first tick. If that is before the end so far, the ticks from there on are replaced.
Tick addHashes(ReplayLog& replay, const std::optional<TickBlock>& block, Tick tickLimit) {
    if (!block || block->first < 0 || block->first > replay.lastTick() + 1) {
        throw InputError({}, "", fmt::format("the recording is damaged after tick {}", replay.lastTick()));
    }
    if (block->first + std::ssize(block->hashes) - 1 > tickLimit) {
        throw InputError({}, "", fmt::format("has more than the limit of {} ticks", tickLimit));
    }
    replay.hashes.resize(static_cast<std::size_t>(block->first));
    replay.hashes.insert(replay.hashes.end(), block->hashes.begin(), block->hashes.end());
    return static_cast<Tick>(block->first);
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
    std::optional<int> fileVersion;
    bool finished = false;
    for (const BlockFile::Block& block : listBlocks(*file, bounds.totalBytes)) {
        const std::optional<std::string> content =
            finished ? std::nullopt : file->expand(block, byteLimitOf(block.label, bounds));
        if (!content) {
            break;
        }
        if (block.label == headLabel) {
            fileVersion = fileVersion.value_or(versionIn(*content));
        } else if (block.label == scenarioLabel) {
            scenario = parseScenario(*content, name);
        } else if (block.label == worldLabel) {
            recording.battle.world = parseStoredWorld(*content, name);
        } else if (block.label == ticksLabel || block.label == lastTicksLabel) {
            const Tick first = addHashes(
                recording.replay, fileVersion == 1 ? parseVersion1Hashes(*content) : parseTickBlock(*content),
                bounds.lastTick);
            ticks.erase(ticks.lower_bound(first), ticks.end());
            ticks.emplace(first, block);
            finished = block.label == lastTicksLabel;
        }
    }
    if (!scenario || !recording.battle.world || recording.replay.hashes.empty()) {
        throw InputError({}, "", "the recording is cut off or damaged before its first tick");
    }
    recording.replay.commands =
        std::make_shared<const RecordedCommands>(file, std::move(ticks), fileVersion.value(), *scenario);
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
