#include "core/live/live_server.h"

#include "core/base/assert.h"
#include "core/base/input_error.h"
#include "core/timeline/command_bytes.h"

#include <fmt/core.h>

namespace muster {
namespace {

constexpr std::size_t mostEditors = 4;
/// Of those who have yet to give the token. One more turns the oldest away, so that they cannot keep an
/// editor out.
constexpr std::size_t mostStrangers = 8;
/// In one poll, from one peer. The rest wait in the system's buffer, which slows a peer that floods.
constexpr int mostMessagesPerPoll = 16;
constexpr std::size_t mostWaitingFields = 256;
constexpr int mostWaitingSteps = 256;

[[noreturn]] void hangUp(const std::string& cause) {
    throw InputError({}, "", cause);
}

/// Its time does not depend on how much of the guess is right.
bool isSameSecret(std::string_view secret, std::string_view guess) {
    std::size_t difference = secret.size() ^ guess.size();
    for (std::size_t index = 0; index < guess.size(); ++index) {
        difference |= static_cast<unsigned char>(secret[index % secret.size()] ^ guess[index]);
    }
    return difference == 0;
}

/// The peer may be gone already, and is not waited for.
void sayGoodbye(LiveSocket& socket, std::string_view cause) {
    try {
        socket.send(LiveMessageKind::Goodbye, cause.substr(0, longestLivePayloadBytes));
        socket.flush();
    } catch (const InputError&) {
        return;
    }
}

} // namespace

LiveServer::LiveServer(ListenSettings settings, std::shared_ptr<const Battle> battle,
                       std::shared_ptr<const RecentBlocks> blocks)
    : settings_(std::move(settings)),
      battle_(std::move(battle)),
      blocks_(std::move(blocks)),
      acceptor_(settings_.address),
      thread_([this](const std::stop_token& stop) { serve(stop); }) {
    MUSTER_ASSERT(settings_.token.size() >= shortestTokenBytes);
}

EditorRequests LiveServer::takeRequests() {
    const std::scoped_lock lock(mutex_);
    const bool steps = steps_ > 0;
    steps_ -= steps ? 1 : 0;
    return {requests_.holds && !steps, std::exchange(requests_.commands, {})};
}

void LiveServer::serve(const std::stop_token& stop) {
    bool isHeld = false;
    // The last turn sends what the game recorded before it stopped listening.
    for (bool isLastTurn = false; !isLastTurn;) {
        std::this_thread::sleep_for(livePollTime);
        isLastTurn = stop.stop_requested();
        acceptPeer();
        for (auto peer = peers_.begin(); peer != peers_.end();) {
            peer = servePeer(*peer, {settings_.allowsControl, isHeld}) ? std::next(peer) : peers_.erase(peer);
        }
        isHeld = std::ranges::any_of(peers_, &Peer::holds);
        const std::scoped_lock lock(mutex_);
        requests_.holds = isHeld;
        steps_ = isHeld ? steps_ : 0;
    }
    for (Peer& peer : peers_) {
        sayGoodbye(peer.socket, "the game has stopped listening");
    }
}

// One in each poll, which also bounds how quickly tokens can be guessed.
void LiveServer::acceptPeer() {
    if (std::optional<LiveSocket> socket = acceptor_.accept()) {
        if (std::cmp_greater_equal(std::ranges::count(peers_, false, &Peer::isAdmitted), mostStrangers)) {
            peers_.erase(std::ranges::find(peers_, false, &Peer::isAdmitted));
        }
        peers_.push_back({std::move(*socket)});
    }
}

bool LiveServer::servePeer(Peer& peer, LiveStatus status) {
    try {
        for (int count = 0; count < mostMessagesPerPoll; ++count) {
            const std::optional<LiveMessage> message = peer.socket.receive();
            if (!message) {
                break;
            }
            peer.isAdmitted ? obey(peer, *message) : admit(peer, *message);
        }
        if (peer.socket.silence() > liveSilenceTime || peer.socket.stall() > liveSilenceTime) {
            hangUp("the editor stopped answering");
        }
        if (peer.isAdmitted && peer.socket.flush()) {
            if (peer.told != status || peer.socket.sinceSend() > liveHeartbeatTime) {
                peer.socket.send(LiveMessageKind::Status, status.payload());
                peer.told = status;
            }
            sendBlocks(peer);
        }
        return true;
    } catch (const std::exception& error) {
        sayGoodbye(peer.socket, error.what());
        return false;
    }
}

void LiveServer::admit(Peer& peer, const LiveMessage& hello) const {
    if (hello.kind != LiveMessageKind::Hello || !hello.payload.starts_with(liveGreeting)) {
        hangUp("the editor and the game speak different versions of Muster's protocol");
    }
    if (!isSameSecret(settings_.token, std::string_view(hello.payload).substr(liveGreeting.size()))) {
        hangUp("the token is wrong");
    }
    if (std::cmp_greater_equal(std::ranges::count(peers_, true, &Peer::isAdmitted), mostEditors)) {
        hangUp(fmt::format("{} editors are attached already", mostEditors));
    }
    peer.isAdmitted = true;
}

void LiveServer::obey(Peer& peer, const LiveMessage& message) {
    if (message.kind == LiveMessageKind::Ping) {
        return;
    }
    if (!settings_.allowsControl) {
        hangUp("the game does not allow an editor to control it");
    }
    if (message.kind == LiveMessageKind::Hold || message.kind == LiveMessageKind::Release) {
        peer.holds = message.kind == LiveMessageKind::Hold;
    } else if (message.kind == LiveMessageKind::Step) {
        const std::scoped_lock lock(mutex_);
        steps_ = std::min(steps_ + 1, mostWaitingSteps);
    } else if (message.kind == LiveMessageKind::Fields) {
        std::vector<Command> commands;
        readCommands(message.payload, battle_->scenario, commands);
        if (!std::ranges::all_of(
                commands, [](const Command& each) { return std::holds_alternative<FieldCommand>(each); })) {
            hangUp("an editor may send only changes of fields");
        }
        const std::scoped_lock lock(mutex_);
        if (requests_.commands.size() + commands.size() > mostWaitingFields) {
            hangUp(
                fmt::format("more than {} changes are waiting for the game to take them", mostWaitingFields));
        }
        std::ranges::move(commands, std::back_inserter(requests_.commands));
    } else {
        hangUp("the editor sent a message that only a game sends");
    }
}

// Only what the system takes is copied, so a peer that does not read costs no memory.
void LiveServer::sendBlocks(Peer& peer) const {
    if (peer.unsent.empty()) {
        const std::optional<std::vector<RecentBlocks::Piece>> pieces = blocks_->readOn(peer.cursor);
        if (!pieces) {
            hangUp(
                "the game has loaded another state, or the editor has fallen too far behind; attach again");
        }
        peer.unsent.assign(pieces->begin(), pieces->end());
    }
    while (peer.socket.flush() && !peer.unsent.empty()) {
        const std::string_view bytes =
            std::string_view(*peer.unsent.front()).substr(peer.sentBytes, longestLivePayloadBytes);
        peer.socket.send(LiveMessageKind::Blocks, bytes);
        peer.sentBytes += bytes.size();
        if (peer.sentBytes == peer.unsent.front()->size()) {
            peer.unsent.pop_front();
            peer.sentBytes = 0;
        }
        if (peer.unsent.empty()) {
            peer.socket.send(LiveMessageKind::Whole);
        }
    }
}

} // namespace muster
