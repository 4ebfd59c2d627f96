#include "core/timeline/recording.h"

#include "core/scenario/files.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/zstd_frame.h"
#include "core/timeline/blocks.h"
#include "core/timeline/command_json.h"
#include "core/world/world_bytes.h"

#include <fmt/format.h>

#include <ranges>

namespace muster {
namespace {

/// Raised only when an older reader would misread a file. A new kind of block needs no new version.
constexpr int recordingVersion = 1;

constexpr std::string_view headLabel = "muster.recording";
constexpr std::string_view scenarioLabel = "scenario";
constexpr std::string_view worldLabel = "world";
constexpr std::string_view ticksLabel = "ticks";
constexpr std::string_view lastTicksLabel = "last ticks";

double numberIn(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    const double* number = member != nullptr ? member->as<double>() : nullptr;
    return number != nullptr ? *number : throw InputError({}, std::string(key), "is missing");
}

void checkVersion(std::string_view head) {
    if (const double version = numberIn(parseJson(head, "", {}), "version"); version > recordingVersion) {
        throw InputError(
            {}, "",
            fmt::format("recording version {} needs a newer Muster; this one reads up to version {}", version,
                        recordingVersion));
    }
}

/// A block that starts before the end of those so far replaces their ticks from there on.
void addTicks(Take& take, std::string_view text) {
    CommandLog commands;
    const Json block = parseJson(text, "commands", [&](const Json& item) {
        auto [tick, command] = commandFromJson(item);
        commands[tick].push_back(std::move(command));
    });
    const Json* hashes = block.find("hashes");
    const double first = numberIn(block, "first");
    if (first < 0 || first > take.lastTick() + 1 || hashes == nullptr ||
        hashes->as<Json::Array>() == nullptr) {
        throw InputError({}, "", fmt::format("the recording is damaged after tick {}", take.lastTick()));
    }
    take.commands.erase(take.commands.lower_bound(static_cast<Tick>(first)), take.commands.end());
    take.commands.merge(commands);
    take.hashes.resize(static_cast<std::size_t>(first));
    std::ranges::transform(*hashes->as<Json::Array>(), std::back_inserter(take.hashes), hashFromJson);
}

/// Blocks are expanded one at a time, so this bounds the time that a small file can take.
void checkExpandedSize(std::string_view bytes) {
    constexpr std::size_t limit = 2 * recordingByteLimit;
    for (std::size_t total = 0; const auto block = takeBlock(bytes);) {
        if (total += expandedSize(block->frame).value_or(0); total > limit) {
            throw InputError({}, "", fmt::format("expands past the limit of {} MiB in all", limit >> 20U));
        }
    }
}

Recording readRecording(std::string_view bytes, const std::filesystem::path& file) {
    if (!bytes.starts_with(labelBytes(headLabel))) {
        throw InputError({}, "", "is not a Muster recording; `muster run --record` makes one");
    }
    checkExpandedSize(bytes);
    Recording recording;
    std::optional<Scenario> scenario;
    bool finished = false;
    while (const auto block = finished ? std::nullopt : takeBlock(bytes)) {
        const std::optional<std::string> content =
            expandFrame(block->frame, block->label,
                        block->label == worldLabel ? recordingByteLimit : limits::scenarioBytes);
        if (!content) {
            break;
        }
        if (block->label == headLabel) {
            checkVersion(*content);
        } else if (block->label == scenarioLabel) {
            scenario = parseScenario(*content, file);
        } else if (block->label == worldLabel) {
            recording.battle.world = std::make_shared<const World>(
                worldFromBytes(std::as_bytes(std::span(*content)), file.string()));
        } else if (block->label == ticksLabel || block->label == lastTicksLabel) {
            addTicks(recording.take, *content);
            finished = block->label == lastTicksLabel;
        }
    }
    if (!scenario || !recording.battle.world || recording.take.hashes.empty()) {
        throw InputError({}, "", "the recording is cut off or damaged before its first tick");
    }
    recording.battle.scenario = std::move(*scenario);
    if (!finished) {
        const Tick last = recording.take.lastTick();
        recording.warnings.push_back(
            {file, "",
             fmt::format("the recording is cut off or damaged; it is whole up to tick {} ({} s)", last,
                         last / recording.battle.scenario.sim.tickRate),
             Severity::Warning});
    }
    return recording;
}

} // namespace

bool Take::agreesWith(const Simulation& simulation) const {
    return simulation.tick() > lastTick() || hashes[simulation.tick()] == simulation.hash();
}

RecordingWriter::RecordingWriter(std::filesystem::path file, const Simulation& simulation)
    : file_(std::move(file)) {
    if (simulation.tick() != 0) {
        throw InputError(file_, "", "a recording must start at tick 0");
    }
    const std::vector<std::byte> world = worldToBytes(*simulation.battle().world);
    hashes_.push_back(jsonString(toHex(simulation.hash())));
    if (std::error_code unknown; std::filesystem::is_regular_file(file_, unknown)) {
        const AtomicFile refusedIfReadOnly(file_);
        earlier_ = std::filesystem::canonical(file_);
        file_ += ".part";
    }
    AtomicFile start(file_);
    start.write(blockBytes(headLabel, fmt::format("{{\"version\":{}}}\n", recordingVersion)));
    // Defaults are written out, so that the run does not change when a later version prefers others.
    start.write(
        blockBytes(scenarioLabel, formatScenario(simulation.battle().scenario, file_, Defaults::Keep)));
    start.write(blockBytes(worldLabel, {reinterpret_cast<const char*>(world.data()), world.size()}));
    start.write(takePending(ticksLabel));
    start.commit();
    stream_.open(file_, std::ios::binary | std::ios::app);
}

void RecordingWriter::addTick(const Simulation& simulation, std::span<const Command> commands) {
    const Tick tick = simulation.tick();
    if (const Tick expected = firstPending_ + static_cast<Tick>(hashes_.size()); tick != expected) {
        throw InputError(file_, "", fmt::format("the next tick to record is {}, not {}", expected, tick));
    }
    hashes_.push_back(jsonString(toHex(simulation.hash())));
    for (const Command& command : commands) {
        commands_.emplace_back(tick, commandToJson(tick, command));
    }
    if (tick % simulation.battle().scenario.sim.tickRate == 0) {
        append(takePending(ticksLabel));
    }
}

void RecordingWriter::rewind(Tick tick) {
    if (tick < 0 || tick >= firstPending_ + std::ssize(hashes_)) {
        throw InputError(file_, "", fmt::format("tick {} has not been recorded", tick));
    }
    firstPending_ = std::min(firstPending_, tick + 1);
    hashes_.resize(tick + 1 - firstPending_);
    std::erase_if(commands_, [tick](const auto& command) { return command.first > tick; });
}

void RecordingWriter::finish() {
    append(takePending(lastTicksLabel));
    stream_.close();
    std::error_code error;
    if (!earlier_.empty()) {
        std::filesystem::rename(file_, earlier_, error);
    }
    if (error) {
        throw InputError(earlier_, "", "cannot be written: " + error.message());
    }
}

std::string RecordingWriter::takePending(std::string_view label) {
    const std::string text =
        fmt::format("{{\"first\":{},\"hashes\":[{}],\"commands\":[{}]}}\n", firstPending_,
                    fmt::join(hashes_, ","), fmt::join(commands_ | std::views::values, ","));
    firstPending_ += static_cast<Tick>(hashes_.size());
    hashes_.clear();
    commands_.clear();
    return blockBytes(label, text);
}

void RecordingWriter::append(std::string_view bytes) {
    if (!(stream_ << bytes).flush()) {
        throw InputError(file_, "", "cannot be written: " + std::generic_category().message(errno));
    }
}

bool isRecording(const std::filesystem::path& file) {
    const std::string wanted = labelBytes(headLabel);
    std::string start(wanted.size(), '\0');
    // Opening a pipe would wait for a writer.
    if (std::error_code error; std::filesystem::is_regular_file(file, error)) {
        std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    }
    return start == wanted;
}

Recording loadRecording(const std::filesystem::path& file) {
    return parseRecording(readFile(file, recordingByteLimit), file);
}

Recording parseRecording(std::string_view bytes, const std::filesystem::path& file) {
    return blamingFile(file, [&] { return readRecording(bytes, file); });
}

} // namespace muster
