#include "core/api/game_recordings.h"

#include "core/api/boundary.h"
#include "core/base/file_guard.h"
#include "core/pack/pack.h"

#include <fmt/core.h>

namespace muster::api {
namespace {

/// What an editor that attaches can scrub back over, unless the game has chosen.
constexpr double listenerSeconds = 60;
/// Each holds its blocks in memory until the disk has taken them.
constexpr std::size_t mostRecentWrites = 8;

/// A pack is told by its content, since a game may have read the file itself and loaded it from memory.
void claimRecording(const std::vector<std::filesystem::path>& files) {
    FileGuard guard;
    for (const std::filesystem::path& file : files) {
        if (isPack(file) || isSave(file)) {
            guard.protect(file, isPack(file) ? "a pack" : "a save");
        }
    }
    guard.claim(files);
}

/// Returns what `work` threw.
std::optional<std::string> failureOf(const auto& work) {
    try {
        work();
        return std::nullopt;
    } catch (const std::exception& error) {
        return error.what();
    }
}

void refuseFile(const std::optional<std::string>& failure) {
    if (failure) {
        throw Refusal(MUSTER_ERROR_FILE, *failure);
    }
}

} // namespace

GameRecordings::GameRecordings(const Simulation& simulation, Stamp present)
    : simulation_(&simulation), stamps_{present}, lastStamped_(simulation.tick()) {}

GameRecordings::~GameRecordings() {
    if (server_) {
        guarded([this] { stopListening(); });
    }
    if (file_) {
        guarded([this] { finishFile(); });
    }
}

void GameRecordings::withRecent(const auto& work) {
    if (!recent_) {
        return;
    }
    recentFailure_ = failureOf(work);
    if (recentFailure_) {
        server_.reset();
        recent_.reset();
    }
}

void GameRecordings::addTick(std::span<const Command> commands, Stamp stamp) {
    if (file_) {
        fileFailure_ = failureOf([&] { file_->addTick(*simulation_, commands); });
    }
    if (fileFailure_) {
        file_.reset();
    }
    withRecent([&] { recent_->addTick(*simulation_, commands); });
    const Tick tick = simulation_->tick();
    const Tick first = std::min(file_ ? file_->firstTick() : tick, recent_ ? recent_->firstTick() : tick);
    stamps_.push_back(stamp);
    while (std::ssize(stamps_) > tick - first + 1) {
        stamps_.pop_front();
    }
    lastStamped_ = tick;
}

bool GameRecordings::isOwnPast(Tick tick, Stamp stamp) const {
    const Tick age = lastStamped_ - tick;
    return age >= 0 && age < std::ssize(stamps_) && stamps_.rbegin()[age] == stamp;
}

void GameRecordings::expectRestorable(const GameState& state) const {
    if (const Tick tick = state.game.state->tick();
        file_ && (tick < file_->firstTick() || !isOwnPast(tick, state.stamp))) {
        throw Refusal(MUSTER_ERROR_STATE, "the state is not of this run's recorded past, so the recording "
                                          "could not follow; finish it first");
    }
}

void GameRecordings::noteRestored(Stamp stamp) {
    const Tick tick = simulation_->tick();
    const bool isPast = isOwnPast(tick, stamp);
    if (file_) {
        file_->rewind(tick);
    }
    withRecent([&] {
        if (isPast && tick >= recent_->firstTick()) {
            recent_->rewind(tick);
        } else {
            recent_->restart(*simulation_);
        }
    });
    stamps_.resize(isPast ? stamps_.size() - (lastStamped_ - tick) : 1);
    stamps_.back() = stamp;
    lastStamped_ = tick;
}

void GameRecordings::startFile(const std::filesystem::path& file, RecordedContent content) {
    if (file_) {
        throw Refusal(MUSTER_ERROR_STATE, "the simulation is being recorded already");
    }
    const std::optional<std::string> failure = failureOf([&] {
        claimRecording(RecordingWriter::filesOf(file));
        file_.emplace(file, *simulation_, RecorderOptions{content, WhenBehind::Thin});
        // A game that is still loading can wait, and so learns now of a file that cannot be written.
        if (simulation_->tick() == 0) {
            file_->flush();
        }
    });
    if (failure) {
        file_.reset();
    }
    refuseFile(failure);
    fileFailure_.reset();
}

void GameRecordings::finishFile() {
    if (!file_ && !fileFailure_) {
        throw Refusal(MUSTER_ERROR_STATE, "the simulation is not being recorded");
    }
    if (file_) {
        fileFailure_ = failureOf([this] { file_->finish(); });
        file_.reset();
    }
    refuseFile(std::exchange(fileFailure_, {}));
}

void GameRecordings::fitRecent(bool listens) {
    const double seconds = listens && recentSeconds_ == 0 ? listenerSeconds : recentSeconds_;
    const auto ticks = static_cast<Tick>(std::ceil(seconds * simulation_->battle().scenario.sim.tickRate));
    if (ticks == 0) {
        recent_.reset();
    } else if (recent_) {
        recent_->setLength(ticks);
    } else {
        recent_.emplace(*simulation_, ticks);
    }
    recentFailure_.reset();
}

void GameRecordings::keepRecent(double seconds) {
    recentSeconds_ = seconds;
    fitRecent(server_.has_value());
}

void GameRecordings::writeRecent(const std::filesystem::path& file) {
    refuseFile(recentFailure_);
    if (!recent_) {
        throw Refusal(MUSTER_ERROR_STATE, "no recent ticks are kept; call muster_keep_recent first");
    }
    collectWrites();
    if (recentWrites_.size() == mostRecentWrites) {
        throw Refusal(MUSTER_ERROR_STATE, fmt::format("{} files are still being written", mostRecentWrites));
    }
    refuseFile(failureOf([&] {
        claimRecording({file});
        recentWrites_.push_back(recent_->write(file));
    }));
}

void GameRecordings::collectWrites() {
    while (!recentWrites_.empty() &&
           recentWrites_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        const std::optional<std::string> failure = failureOf([this] { recentWrites_.front().get(); });
        writeFailure_ = writeFailure_ ? writeFailure_ : failure;
        recentWrites_.pop_front();
    }
}

void GameRecordings::finishWritingRecent() {
    std::ranges::for_each(recentWrites_, &std::future<void>::wait);
    collectWrites();
    refuseFile(std::exchange(writeFailure_, {}));
}

std::uint16_t GameRecordings::listen(ListenSettings settings) {
    if (server_) {
        throw Refusal(MUSTER_ERROR_STATE, "the simulation is listening already");
    }
    fitRecent(true);
    try {
        return server_.emplace(std::move(settings), simulation_->sharedBattle(), recent_.value().blocks())
            .port();
    } catch (const InputError& error) {
        fitRecent(false);
        throw Refusal(MUSTER_ERROR_NETWORK, error.what());
    }
}

void GameRecordings::stopListening() {
    if (!server_) {
        throw Refusal(MUSTER_ERROR_STATE, "the simulation is not listening");
    }
    // So that an editor sees the game's last ticks.
    withRecent([this] { recent_->flush(); });
    server_.reset();
    if (recent_) {
        fitRecent(false);
    }
}

} // namespace muster::api
