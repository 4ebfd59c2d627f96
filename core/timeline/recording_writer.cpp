#include "core/timeline/recording_writer.h"

#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/blocks.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/recording_format.h"
#include "core/timeline/stored_world.h"
#include "core/timeline/tick_block.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// A block ends early at this size. A larger one would stall the game that writes it, and a seek.
constexpr std::size_t usualBlockBytes = std::size_t{4} << 20U;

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
    pending_.push_back(tickBytes(simulation.hash(), {}));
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
    std::string bytes = tickBytes(simulation.hash(), encodeCommands(commands, scenario.numbers));
    if (const std::optional<std::string> limit = limitPassedBy(commands.size(), bytes.size())) {
        finish();
        throw InputError(
            name_, "",
            fmt::format("tick {} would pass a recording's limit of {}; the file is complete up to "
                        "tick {} ({} s)",
                        tick, *limit, tick - 1, (tick - 1) / scenario.sim.tickRate));
    }
    if (!pending_.empty() &&
        pendingBytes_ + bytes.size() + tickBlockHeadBytes > std::min(usualBlockBytes, limits_.blockBytes)) {
        append(takePending(recording_format::ticksLabel));
    }
    pendingBytes_ += bytes.size();
    pending_.push_back(std::move(bytes));
    if (tick % scenario.sim.tickRate == 0) {
        append(takePending(recording_format::ticksLabel));
    }
}

std::optional<std::string> RecordingWriter::limitPassedBy(std::size_t commands, std::size_t bytes) const {
    if (commands > limits::commands) {
        return fmt::format("{} commands in one tick", limits::commands);
    }
    if (nextTick() > limits_.lastTick) {
        return fmt::format("{} ticks", limits_.lastTick);
    }
    if (bytes + tickBlockHeadBytes > limits_.blockBytes) {
        return fmt::format("{} MiB in one tick", limits_.blockBytes >> 20U);
    }
    // What is pending, this tick and the file's end may each take a block.
    if (writtenBytes_ + pendingBytes_ + bytes + (3 * tickBlockHeadBytes) > limits_.totalBytes) {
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
    std::string content = tickBlockHead(firstPending_);
    content.reserve(content.size() + pendingBytes_);
    for (const std::string& tick : pending_) {
        content += tick;
    }
    firstPending_ = nextTick();
    pending_.clear();
    pendingBytes_ = 0;
    return countedBlock(label, content);
}

void RecordingWriter::append(std::string_view bytes) {
    if (!(stream_ << bytes).flush()) {
        throw InputError(file_, "", "cannot be written: " + std::generic_category().message(errno));
    }
}

} // namespace muster
