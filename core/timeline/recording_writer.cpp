#include "core/timeline/recording_writer.h"

#include "core/base/files.h"
#include "core/base/json_writer.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/blocks.h"
#include "core/timeline/command_json.h"
#include "core/timeline/recording_format.h"
#include "core/timeline/stored_world.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// A block ends early at this size. A larger one would stall the game that writes it, and a seek.
constexpr std::size_t usualBlockBytes = std::size_t{4} << 20U;

/// More than a block of ticks has besides its hashes and commands.
constexpr std::size_t blockFrameBytes = 64;

std::string hashText(const Simulation& simulation) {
    return jsonString(toHex(simulation.hash())) + ',';
}

void dropLastComma(std::string& text) {
    if (text.ends_with(',')) {
        text.pop_back();
    }
}

} // namespace

RecordingWriter::RecordingWriter(std::filesystem::path file, const Simulation& simulation,
                                 const RecordingLimits& limits)
    : name_(std::move(file)), file_(filesOf(name_).back()), limits_(limits) {
    using namespace recording_format;
    if (simulation.tick() != 0) {
        throw InputError(name_, "", "a recording must start at tick 0");
    }
    if (file_ != name_) {
        const AtomicFile refusedIfReadOnly(name_);
        earlier_ = std::filesystem::canonical(name_);
        // A game may change its working folder before it finishes.
        file_ = std::filesystem::absolute(file_);
    }
    const Battle& battle = simulation.battle();
    const std::vector<std::byte> world = blamingFile(name_, [&] { return storedWorldBytes(battle); });
    pending_.push_back({hashText(simulation), {}});
    AtomicFile start(file_);
    start.write(countedBlock(headLabel, fmt::format("{{\"version\":{}}}\n", version)));
    // Defaults are written out, so that the run does not change when a later version prefers others.
    start.write(countedBlock(scenarioLabel, formatScenario(battle.scenario, name_, Defaults::Keep)));
    start.write(countedBlock(worldLabel, {reinterpret_cast<const char*>(world.data()), world.size()}));
    start.write(takePending(ticksLabel));
    start.commit();
    stream_.open(file_, std::ios::binary | std::ios::app);
}

std::vector<std::filesystem::path> RecordingWriter::filesOf(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> files{file};
    if (std::error_code unknown; std::filesystem::is_regular_file(file, unknown)) {
        files.emplace_back(file) += ".part";
    }
    return files;
}

void RecordingWriter::addTick(const Simulation& simulation, std::span<const Command> commands) {
    const Scenario& scenario = simulation.battle().scenario;
    const Tick tick = simulation.tick();
    if (tick != nextTick()) {
        throw InputError(name_, "", fmt::format("the next tick to record is {}, not {}", nextTick(), tick));
    }
    TickText text{hashText(simulation), {}};
    for (const Command& command : commands) {
        text.commands.append(commandToJson(tick, command, scenario.numbers)).push_back(',');
    }
    if (const std::optional<std::string> limit = limitPassedBy(text)) {
        finish();
        throw InputError(
            name_, "",
            fmt::format("tick {} would pass a recording's limit of {}; the file is complete up to "
                        "tick {} ({} s)",
                        tick, *limit, tick - 1, (tick - 1) / scenario.sim.tickRate));
    }
    if (!pending_.empty() &&
        pendingBytes_ + text.size() + blockFrameBytes > std::min(usualBlockBytes, limits_.blockBytes)) {
        append(takePending(recording_format::ticksLabel));
    }
    pendingBytes_ += text.size();
    pending_.push_back(std::move(text));
    if (tick % scenario.sim.tickRate == 0) {
        append(takePending(recording_format::ticksLabel));
    }
}

std::optional<std::string> RecordingWriter::limitPassedBy(const TickText& tick) const {
    if (nextTick() > limits_.lastTick) {
        return fmt::format("{} ticks", limits_.lastTick);
    }
    if (tick.size() + blockFrameBytes > limits_.blockBytes) {
        return fmt::format("{} MiB in one tick", limits_.blockBytes >> 20U);
    }
    // What is pending, this tick and the file's end may each take a block.
    if (writtenBytes_ + pendingBytes_ + tick.size() + (3 * blockFrameBytes) > limits_.totalBytes) {
        return fmt::format("{} MiB in all", limits_.totalBytes >> 20U);
    }
    return std::nullopt;
}

void RecordingWriter::rewind(Tick tick) {
    if (tick < 0 || tick >= nextTick()) {
        throw InputError(name_, "", fmt::format("tick {} has not been recorded", tick));
    }
    for (; !pending_.empty() && nextTick() > tick + 1; pending_.pop_back()) {
        pendingBytes_ -= pending_.back().size();
    }
    firstPending_ = std::min(firstPending_, tick + 1);
}

void RecordingWriter::finish() {
    append(takePending(recording_format::lastTicksLabel));
    stream_.close();
    std::error_code error;
    if (!earlier_.empty()) {
        std::filesystem::rename(file_, earlier_, error);
    }
    if (error) {
        throw InputError(earlier_, "", "cannot be written: " + error.message());
    }
}

std::string RecordingWriter::countedBlock(std::string_view label, std::string_view content) {
    writtenBytes_ += content.size();
    return blockBytes(label, content);
}

std::string RecordingWriter::takePending(std::string_view label) {
    using namespace recording_format;
    std::string text = fmt::format("{}{}{}", beforeFirst, firstPending_, beforeHashes);
    text.reserve(pendingBytes_ + blockFrameBytes);
    for (const TickText& tick : pending_) {
        text += tick.hash;
    }
    dropLastComma(text);
    text += beforeCommands;
    for (const TickText& tick : pending_) {
        text += tick.commands;
    }
    dropLastComma(text);
    text += "]}\n";
    firstPending_ = nextTick();
    pending_.clear();
    pendingBytes_ = 0;
    return countedBlock(label, text);
}

void RecordingWriter::append(std::string_view bytes) {
    if (!(stream_ << bytes).flush()) {
        throw InputError(file_, "", "cannot be written: " + std::generic_category().message(errno));
    }
}

} // namespace muster
