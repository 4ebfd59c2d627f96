// The game's end of live debugging. A thread of its own sends the recent recording to each editor that has
// the token. The game's thread does the same work whoever is attached, so no peer can slow it.
#pragma once

#include "core/live/live_socket.h"
#include "core/timeline/recent_recording.h"

#include <list>

namespace muster {

struct ListenSettings {
    LiveAddress address;
    std::string token;
    /// Whether an editor may hold the game, step it and change its fields.
    bool allowsControl = false;
};

/// What the attached editors ask of the next tick.
struct EditorRequests {
    bool holds = false;
    /// Field commands that have passed the check.
    std::vector<Command> commands;
};

class LiveServer {
public:
    /// Throws InputError if it cannot listen.
    LiveServer(ListenSettings settings, std::shared_ptr<const Battle> battle,
               std::shared_ptr<const RecentBlocks> blocks);

    std::uint16_t port() const { return acceptor_.port(); }

    /// Call once before each tick. A step that an editor asked for is used up by it.
    EditorRequests takeRequests();

private:
    struct Peer {
        LiveSocket socket;
        bool isAdmitted = false;
        bool holds = false;
        std::optional<LiveStatus> told{};
        RecentBlocks::Cursor cursor{};
        std::deque<RecentBlocks::Piece> unsent{};
        /// Of the first piece.
        std::size_t sentBytes = 0;
    };

    void serve(const std::stop_token& stop);
    void acceptPeer();
    /// Returns false if the peer is to be dropped.
    bool servePeer(Peer& peer, LiveStatus status);
    // These throw InputError to hang up.
    void admit(Peer& peer, const LiveMessage& hello) const;
    void obey(Peer& peer, const LiveMessage& message);
    void sendBlocks(Peer& peer) const;

    const ListenSettings settings_;
    const std::shared_ptr<const Battle> battle_;
    const std::shared_ptr<const RecentBlocks> blocks_;
    LiveAcceptor acceptor_;
    /// The oldest comes first. Only the server's thread touches them.
    std::list<Peer> peers_;

    std::mutex mutex_;
    EditorRequests requests_;
    int steps_ = 0;
    std::jthread thread_;
};

} // namespace muster
