// The blocks of a recording, by tick. Opening reads the battle and the hashes; commands, frames and keyframes
// stay in the file until they are asked for. Any thread may ask. Everything throws InputError, naming the
// file.
#pragma once

#include "core/base/input_error.h"
#include "core/sim/simulation.h"
#include "core/timeline/blocks.h"
#include "core/timeline/frame_reader.h"
#include "core/timeline/recording_format.h"

#include <map>

namespace muster {

class RecordingFile final : public FrameSource {
public:
    struct TickBlockPlace {
        Tick first = 0;
        Tick last = 0;
        BlockFile::Block block;
    };

    RecordingFile(std::unique_ptr<std::istream> stream, const std::filesystem::path& name,
                  const RecordingLimits& limits = {});

    /// Takes in the blocks that have been added to the file since, for a recording that is still growing.
    /// Returns the first tick that they replace, if any. One thread calls it at a time.
    std::optional<Tick> readOn();

    const std::filesystem::path& name() const { return blocks_.name(); }
    int version() const { return version_; }
    /// It takes as long as reading a scenario and a pack, so it is done only for those who ask.
    Battle readBattle() const;

    Tick firstTick() const { return firstTick_; }
    Tick lastTick() const;
    /// False if it was cut off or is damaged, or if it is still growing.
    bool isFinished() const;
    /// Empty for a tick that it does not hold.
    std::optional<Hash> hashAt(Tick tick) const;
    std::optional<TickBlockPlace> tickBlockAt(Tick tick) const;
    /// `tick` is for the message, if the block is damaged.
    std::string expand(const BlockFile::Block& block, std::size_t byteLimit, Tick tick) const;

    bool hasFrame(Tick tick) const override;
    std::optional<FrameBlock> frameBlockAt(Tick tick) const override;

    std::optional<Tick> keyframeAtOrBefore(Tick tick) const;
    /// `battle` is the recording's own.
    std::shared_ptr<const SavedState> keyframeAt(Tick tick, const Battle& battle) const;

    /// Reads the whole file, for the first tick whose frames or keyframe are damaged.
    std::optional<Tick> firstDamagedTick() const;
    /// An atomic copy of all that is whole, as a finished recording.
    void copyTo(const std::filesystem::path& file) const;

private:
    using BlocksByTick = std::map<Tick, BlockFile::Block>;

    void readHead();
    /// `before` are the blocks since the last of ticks. Returns false if it is damaged.
    bool addTicks(const BlockFile::Block& block, std::span<const BlockFile::Block> before,
                  std::optional<Tick>& replaced);
    Tick endTick() const { return firstTick_ + static_cast<Tick>(hashes_.size()); }
    std::optional<BlockFile::Block> find(const BlocksByTick& blocks, Tick first) const;

    const BlockFile blocks_;
    const RecordingLimits limits_;
    int version_ = 0;
    Tick firstTick_ = 0;
    std::optional<BlockFile::Block> scenario_;
    std::optional<BlockFile::Block> world_;
    std::uint64_t expandedTickBytes_ = 0;

    mutable std::mutex mutex_;
    /// Where the last whole block of ticks ends.
    std::uint64_t wholeBytes_ = 0;
    bool isFinished_ = false;
    std::vector<Hash> hashes_;
    /// A block counts from its first tick up to that of the next block of ticks.
    BlocksByTick ticks_;
    BlocksByTick frames_;
    BlocksByTick keyframes_;
};

/// Looks only at the file's first bytes. False if it cannot be read.
bool isRecording(const std::filesystem::path& file);

/// The file stays open for as long as this is held.
std::shared_ptr<RecordingFile> openRecordingFile(const std::filesystem::path& file,
                                                 const RecordingLimits& limits = {});

} // namespace muster
