#include "core/timeline/recent_recording.h"

#include "core/base/files.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/tick_block.h"

namespace muster {

void RecentBlocks::setLength(Tick ticks) {
    const std::scoped_lock lock(mutex_);
    length_ = ticks;
}

void RecentBlocks::clear() {
    const std::scoped_lock lock(mutex_);
    batches_.clear();
    droppedSerial_ = ++latestSerial_;
}

void RecentBlocks::takeHead(std::string bytes) {
    const std::scoped_lock lock(mutex_);
    head_ = std::make_shared<const std::string>(std::move(bytes));
}

void RecentBlocks::takeBatch(RecordedBatch batch) {
    const std::scoped_lock lock(mutex_);
    // A reader that has not had these loses nothing, since this batch replaces them.
    while (!batches_.empty() && batches_.back().first >= batch.first) {
        batches_.pop_back();
    }
    batches_.push_back({++latestSerial_, batch.first, batch.isEntry,
                        std::make_shared<const std::string>(std::move(batch.bytes))});
    auto start = batches_.begin();
    for (auto kept = start; kept != batches_.end() && kept->first <= batch.last - length_; ++kept) {
        start = kept->isEntry ? kept : start;
    }
    if (start != batches_.begin()) {
        droppedSerial_ = std::prev(start)->serial;
        batches_.erase(batches_.begin(), start);
    }
}

std::optional<std::vector<RecentBlocks::Piece>> RecentBlocks::readOn(Cursor& cursor) const {
    const std::scoped_lock lock(mutex_);
    if (cursor.serial && *cursor.serial < droppedSerial_) {
        return std::nullopt;
    }
    std::vector<Piece> pieces;
    if (batches_.empty()) {
        return pieces;
    }
    if (!cursor.serial) {
        pieces.push_back(head_);
    }
    for (auto kept = std::ranges::upper_bound(batches_, cursor.serial.value_or(0), {}, &Kept::serial);
         kept != batches_.end(); ++kept) {
        pieces.push_back(kept->bytes);
    }
    cursor.serial = latestSerial_;
    return pieces;
}

RecentRecording::RecentRecording(const Simulation& simulation, Tick length) {
    restart(simulation);
    setLength(length);
}

void RecentRecording::setLength(Tick ticks) {
    length_ = ticks;
    latestDropped_ = std::max(latestDropped_, recorder_->nextTick() - 1 - length_);
    blocks_->setLength(ticks);
}

void RecentRecording::addTick(const Simulation& simulation, std::span<const Command> commands) {
    recorder_->addTick(simulation, encodeCommands(commands, simulation.battle().scenario.numbers));
    latestDropped_ = std::max(latestDropped_, simulation.tick() - length_);
}

void RecentRecording::restart(const Simulation& simulation) {
    recorder_.reset();
    blocks_->clear();
    latestDropped_ = 0;
    recorder_ = std::make_unique<Recorder>(simulation, std::filesystem::path(), *blocks_,
                                           RecorderOptions{.whenBehind = WhenBehind::Thin});
}

std::future<void> RecentRecording::write(const std::filesystem::path& file) {
    using Pieces = std::vector<RecentBlocks::Piece>;
    // The blocks are picked on the recorder's thread, as soon as it has made them, and written on a third.
    const auto picked = std::make_shared<std::promise<Pieces>>();
    std::future<Pieces> reading = picked->get_future();
    recorder_->afterTicksSoFar([picked, blocks = blocks_] {
        RecentBlocks::Cursor start;
        picked->set_value(blocks->readOn(start).value());
    });
    return std::async(std::launch::async,
                      [reading = std::move(reading), file = std::filesystem::absolute(file),
                       end = recorder_->nextTick()]() mutable {
                          const Pieces pieces = reading.get();
                          AtomicFile out(file);
                          for (const RecentBlocks::Piece& piece : pieces) {
                              out.write(*piece);
                          }
                          out.write(finishingBlock(end));
                          out.commit();
                      });
}

} // namespace muster
