// All that watches a game's run: a recording to a file, the recent ticks in memory, and the editors that are
// sent those. None of it can fail a step. Everything else throws Refusal, having changed nothing.
#pragma once

#include "core/api/game_state.h"
#include "core/live/live_server.h"
#include "core/timeline/recording_writer.h"

namespace muster::api {

class GameRecordings {
public:
    /// The simulation must outlive it, and be between ticks whenever something starts.
    GameRecordings(const Simulation& simulation, Stamp present);
    /// Finishes the file, if it can.
    ~GameRecordings();
    GameRecordings(const GameRecordings&) = delete;
    GameRecordings& operator=(const GameRecordings&) = delete;

    /// Call after every tick.
    void addTick(std::span<const Command> commands, Stamp stamp);
    /// Call before a state is restored, and `noteRestored` after it.
    void expectRestorable(const GameState& state) const;
    void noteRestored(Stamp stamp);

    void startFile(const std::filesystem::path& file, RecordedContent content);
    void finishFile();

    /// 0 is not at all.
    void keepRecent(double seconds);
    void writeRecent(const std::filesystem::path& file);
    void finishWritingRecent();

    /// Returns the port.
    std::uint16_t listen(ListenSettings settings);
    void stopListening();
    EditorRequests takeEditorRequests() { return server_ ? server_->takeRequests() : EditorRequests(); }

private:
    bool isOwnPast(Tick tick, Stamp stamp) const;
    /// Starts, changes or ends the recent recording, to suit the game's wish and the server.
    void fitRecent(bool listens);
    /// Forgets the writes that are over, but for the first failure.
    void collectWrites();
    /// Calls `work`, and ends the recent recording if that fails.
    void withRecent(const auto& work);

    const Simulation* simulation_;
    /// Of the ticks that can be rewound to, up to `lastStamped_`.
    std::deque<Stamp> stamps_;
    Tick lastStamped_;

    std::optional<RecordingWriter> file_;
    std::optional<std::string> fileFailure_;

    double recentSeconds_ = 0;
    std::optional<RecentRecording> recent_;
    std::optional<std::string> recentFailure_;
    std::deque<std::future<void>> recentWrites_;
    std::optional<std::string> writeFailure_;
    std::optional<LiveServer> server_;
};

} // namespace muster::api
