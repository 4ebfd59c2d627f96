#include "core/timeline/recording_file.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/zstd_frame.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/state_columns.h"
#include "core/timeline/stored_world.h"
#include "core/timeline/tick_block.h"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr std::size_t headByteLimit = std::size_t{1} << 20U;
/// Leaves room to run on past the end with no overflow.
constexpr std::int64_t latestRecordedTick = 1 << 30;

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

bool holdsTicks(const BlockFile::Block& block) {
    return block.label == recording_format::ticksLabel || block.label == recording_format::lastTicksLabel;
}

[[noreturn]] void refuseWithNoTick() {
    throw InputError({}, "", "the recording is cut off or damaged before its first tick");
}

} // namespace

RecordingFile::RecordingFile(std::unique_ptr<std::istream> stream, const std::filesystem::path& name,
                             const RecordingLimits& limits)
    : blocks_(std::move(stream), name), limits_(limits) {
    blamingFile(name, [this] {
        readHead();
        readOn();
        if (hashes_.empty() || (firstTick_ > 0 && !keyframes_.contains(firstTick_))) {
            refuseWithNoTick();
        }
    });
}

void RecordingFile::readHead() {
    using namespace recording_format;
    if (!blocks_.startsWithLabel(headLabel)) {
        throw InputError({}, "", "is not a Muster recording; `muster run --record` makes one");
    }
    std::optional<BlockFile::Block> block = blocks_.blockAt(0);
    const std::optional<std::string> head = block ? blocks_.expand(*block, headByteLimit) : std::nullopt;
    if (!head) {
        refuseWithNoTick();
    }
    version_ = versionIn(*head);
    for (; block && !holdsTicks(*block); block = blocks_.blockAt(block->end)) {
        if (block->label == scenarioLabel) {
            refusePastLimit(block->label, block->expandedSize, limits::scenarioBytes);
            scenario_ = block;
        } else if (block->label == worldLabel) {
            refusePastLimit(block->label, block->expandedSize, storedWorldByteLimit);
            world_ = block;
        }
    }
}

std::optional<Tick> RecordingFile::readOn() {
    return blamingFile(name(), [this] {
        // Nothing is expanded until all are listed, so a file past the limit is refused at once.
        std::vector<BlockFile::Block> listed;
        std::uint64_t total = expandedTickBytes_;
        for (auto block = blocks_.blockAt(wholeBytes_); block; block = blocks_.blockAt(block->end)) {
            if (total += holdsTicks(*block) ? block->expandedSize : 0; total > limits_.totalBytes) {
                throw InputError(
                    {}, "",
                    fmt::format("expands past the limit of {} MiB in all", limits_.totalBytes >> 20U));
            }
            listed.push_back(std::move(*block));
        }
        std::optional<Tick> replaced;
        for (auto first = listed.begin(), last = first;
             !isFinished_ && (last = std::find_if(first, listed.end(), holdsTicks)) != listed.end() &&
             addTicks(*last, {first, last}, replaced);) {
            first = std::next(last);
        }
        return replaced;
    });
}

bool RecordingFile::addTicks(const BlockFile::Block& block, std::span<const BlockFile::Block> before,
                             std::optional<Tick>& replaced) {
    const std::optional<std::string> content = blocks_.expand(block, limits_.blockBytes);
    if (!content) {
        return false;
    }
    const std::optional<TickBlock> ticks =
        version_ == 1 ? parseVersion1Hashes(*content) : parseTickBlock(*content);
    if (ticks && ticks_.empty() && version_ > 1) {
        firstTick_ = static_cast<Tick>(std::min(ticks->first, latestRecordedTick));
    }
    // A rollback may replace any tick but the first, whose keyframe the rest start from.
    if (!ticks || ticks->first < firstTick_ + (ticks_.empty() ? 0 : 1) || ticks->first > endTick()) {
        throw InputError({}, "", fmt::format("the recording is damaged after tick {}", endTick() - 1));
    }
    const auto first = static_cast<Tick>(ticks->first);
    if (first - firstTick_ + std::ssize(ticks->hashes) - 1 > limits_.ticks) {
        throw InputError({}, "", fmt::format("has more than the limit of {} ticks", limits_.ticks));
    }
    const std::scoped_lock lock(mutex_);
    replaced = first < endTick() ? std::min(first, replaced.value_or(first)) : replaced;
    hashes_.resize(static_cast<std::size_t>(first - firstTick_));
    hashes_.insert(hashes_.end(), ticks->hashes.begin(), ticks->hashes.end());
    for (BlocksByTick* blocks : {&ticks_, &frames_, &keyframes_}) {
        blocks->erase(blocks->lower_bound(first), blocks->end());
    }
    ticks_.emplace(first, block);
    for (const BlockFile::Block& other : before) {
        if (other.label == recording_format::framesLabel) {
            frames_.emplace(first, other);
        } else if (other.label == recording_format::keyframeLabel) {
            keyframes_.emplace(first, other);
        }
    }
    expandedTickBytes_ += block.expandedSize;
    wholeBytes_ = block.end;
    isFinished_ = block.label == recording_format::lastTicksLabel;
    return true;
}

Battle RecordingFile::readBattle() const {
    return blamingFile(name(), [this] {
        const auto contentOf = [this](const std::optional<BlockFile::Block>& block) {
            std::optional<std::string> content =
                block ? blocks_.expand(*block, block->expandedSize) : std::nullopt;
            if (!content) {
                refuseWithNoTick();
            }
            return std::move(*content);
        };
        Battle battle;
        battle.scenario = parseScenario(contentOf(scenario_), name());
        battle.world = parseStoredWorld(contentOf(world_), name());
        return battle;
    });
}

Tick RecordingFile::lastTick() const {
    const std::scoped_lock lock(mutex_);
    return endTick() - 1;
}

bool RecordingFile::isFinished() const {
    const std::scoped_lock lock(mutex_);
    return isFinished_;
}

std::optional<Hash> RecordingFile::hashAt(Tick tick) const {
    const std::scoped_lock lock(mutex_);
    return tick >= firstTick_ && tick < endTick() ? std::optional(hashes_[tick - firstTick_]) : std::nullopt;
}

std::optional<RecordingFile::TickBlockPlace> RecordingFile::tickBlockAt(Tick tick) const {
    const std::scoped_lock lock(mutex_);
    if (tick < firstTick_ || tick >= endTick()) {
        return std::nullopt;
    }
    const auto next = ticks_.upper_bound(tick);
    return TickBlockPlace{std::prev(next)->first, (next != ticks_.end() ? next->first : endTick()) - 1,
                          std::prev(next)->second};
}

std::string RecordingFile::expand(const BlockFile::Block& block, std::size_t byteLimit, Tick tick) const {
    std::optional<std::string> content =
        blamingFile(name(), [&] { return blocks_.expand(block, byteLimit); });
    if (!content) {
        throw InputError(name(), fmt::format("tick {}", tick),
                         fmt::format("the block of {} is damaged", block.label));
    }
    return std::move(*content);
}

std::optional<BlockFile::Block> RecordingFile::find(const BlocksByTick& blocks, Tick first) const {
    const std::scoped_lock lock(mutex_);
    const auto found = blocks.find(first);
    return found != blocks.end() ? std::optional(found->second) : std::nullopt;
}

bool RecordingFile::hasFrame(Tick tick) const {
    const std::optional<TickBlockPlace> place = tickBlockAt(tick);
    return place && find(frames_, place->first);
}

std::optional<FrameBlock> RecordingFile::frameBlockAt(Tick tick) const {
    const std::optional<TickBlockPlace> place = tickBlockAt(tick);
    const std::optional<BlockFile::Block> block = place ? find(frames_, place->first) : std::nullopt;
    if (!place || !block) {
        return std::nullopt;
    }
    return FrameBlock{place->first, place->last, expand(*block, frameBlockByteLimit, tick)};
}

std::optional<Tick> RecordingFile::keyframeAtOrBefore(Tick tick) const {
    const std::scoped_lock lock(mutex_);
    const auto after = keyframes_.upper_bound(std::min(tick, endTick() - 1));
    return after != keyframes_.begin() ? std::optional(std::prev(after)->first) : std::nullopt;
}

std::shared_ptr<const SavedState> RecordingFile::keyframeAt(Tick tick, const Battle& battle) const {
    const std::string place = fmt::format("tick {}", tick);
    const std::optional<BlockFile::Block> block = find(keyframes_, tick);
    if (!block) {
        throw InputError(name(), place, "has no keyframe");
    }
    const std::string columns = expand(*block, keyframeByteLimit, tick);
    auto state = blamingFile(name(), [&] { return stateFromColumns(columns, battle); });
    if (state->tick() != tick) {
        throw InputError(name(), place, "its keyframe is of another tick");
    }
    return state;
}

std::optional<Tick> RecordingFile::firstDamagedTick() const {
    std::unique_lock lock(mutex_);
    std::multimap<Tick, BlockFile::Block> unread(frames_.begin(), frames_.end());
    unread.insert(keyframes_.begin(), keyframes_.end());
    lock.unlock();
    const auto damaged =
        std::ranges::find_if(unread, [this](const auto& each) { return !blocks_.isIntact(each.second); });
    return damaged != unread.end() ? std::optional(damaged->first) : std::nullopt;
}

void RecordingFile::copyTo(const std::filesystem::path& file) const {
    constexpr std::uint64_t pieceBytes = std::uint64_t{4} << 20U;
    std::unique_lock lock(mutex_);
    const std::uint64_t size = wholeBytes_;
    const std::string end = isFinished_ ? "" : finishingBlock(endTick(), version_);
    lock.unlock();
    AtomicFile copy(file);
    for (std::uint64_t offset = 0; offset < size; offset += pieceBytes) {
        copy.write(blocks_.read(offset, std::min(pieceBytes, size - offset)));
    }
    copy.write(end);
    copy.commit();
}

bool isRecording(const std::filesystem::path& file) {
    // Opening a pipe would wait for a writer.
    std::error_code error;
    return std::filesystem::is_regular_file(file, error) &&
           BlockFile(std::make_unique<std::ifstream>(file, std::ios::binary), file)
               .startsWithLabel(recording_format::headLabel);
}

std::shared_ptr<RecordingFile> openRecordingFile(const std::filesystem::path& file,
                                                 const RecordingLimits& limits) {
    return std::make_shared<RecordingFile>(std::make_unique<std::ifstream>(openFile(file)), file, limits);
}

} // namespace muster
