#include "core/timeline/recording_writer.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/tick_block.h"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr std::size_t emptyTickBlockBytes = tickBlockHeadBytes + tickHeadBytes;

[[noreturn]] void refuseUnwritable(const std::filesystem::path& file, const std::error_code& error) {
    throw InputError(file, "", "cannot be written: " + error.message());
}

} // namespace

RecordingWriter::RecordingWriter(std::filesystem::path file, const Simulation& simulation,
                                 RecorderOptions options, const RecordingLimits& limits)
    : name_(std::move(file)), file_(filesOf(name_).back()), limits_(limits), tickBytes_(emptyTickBlockBytes) {
    if (file_ != name_) {
        const AtomicFile refusedIfReadOnly(name_);
        earlier_ = std::filesystem::canonical(name_);
        // A game may change its working folder before it finishes.
        file_ = std::filesystem::absolute(file_);
        // Whoever has an older one open goes on reading that.
        std::error_code absent;
        std::filesystem::remove(file_, absent);
    }
    stream_.open(file_, std::ios::binary);
    if (!stream_) {
        refuseUnwritable(file_, {errno, std::generic_category()});
    }
    options.batchCommandBytes = std::min(options.batchCommandBytes, limits.blockBytes);
    recorder_ = std::make_unique<Recorder>(simulation, std::filesystem::absolute(name_),
                                           static_cast<RecordingSink&>(*this), options);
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
    if (tick != recorder_->nextTick()) {
        throw InputError(name_, "",
                         fmt::format("the next tick to record is {}, not {}", recorder_->nextTick(), tick));
    }
    const std::string bytes = encodeCommands(commands, scenario.numbers);
    if (const auto limit = limitPassedBy(commands.size(), emptyTickBlockBytes + bytes.size())) {
        finish();
        throw InputError(
            name_, "",
            fmt::format("tick {} would pass a recording's limit of {}; the file is complete up to "
                        "tick {} ({} s)",
                        tick, *limit, tick - 1, (tick - 1) / scenario.sim.tickRate));
    }
    tickBytes_ += emptyTickBlockBytes + bytes.size();
    recorder_->addTick(simulation, bytes);
}

std::optional<std::string> RecordingWriter::limitPassedBy(std::size_t commands, std::size_t bytes) const {
    if (commands > limits::commands) {
        return fmt::format("{} commands in one tick", limits::commands);
    }
    if (recorder_->nextTick() - firstTick() > limits_.ticks) {
        return fmt::format("{} ticks", limits_.ticks);
    }
    if (bytes > limits_.blockBytes) {
        return fmt::format("{} MiB in one tick", limits_.blockBytes >> 20U);
    }
    // The file's end takes a block too.
    if (tickBytes_ + bytes + tickBlockHeadBytes > limits_.totalBytes) {
        return fmt::format("{} MiB in all", limits_.totalBytes >> 20U);
    }
    return std::nullopt;
}

void RecordingWriter::rewind(Tick tick) {
    if (tick < firstTick() || tick >= recorder_->nextTick()) {
        throw InputError(name_, "", fmt::format("tick {} has not been recorded", tick));
    }
    recorder_->rewind(tick);
}

void RecordingWriter::finish() {
    flush();
    append(finishingBlock(recorder_->nextTick()));
    stream_.close();
    std::error_code error;
    if (!earlier_.empty()) {
        std::filesystem::rename(file_, earlier_, error);
    }
    if (error) {
        refuseUnwritable(earlier_, error);
    }
}

void RecordingWriter::append(std::string_view bytes) {
    if (!(stream_ << bytes).flush()) {
        refuseUnwritable(file_, {errno, std::generic_category()});
    }
}

} // namespace muster
