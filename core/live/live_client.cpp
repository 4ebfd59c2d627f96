#include "core/live/live_client.h"

#include "core/base/input_error.h"

#include <fmt/core.h>

#include <utility>

namespace muster {
namespace {

/// A game's reason for hanging up is shown to the user.
constexpr std::size_t longestGoodbyeBytes = 500;

} // namespace

LiveClient::LiveClient(LiveAddress address, std::string token, std::filesystem::path file,
                       std::uint64_t byteLimit)
    : address_(std::move(address)),
      token_(std::move(token)),
      file_(std::move(file)),
      stream_(file_, std::ios::binary),
      bytesLeft_(byteLimit),
      thread_([this](const std::stop_token& stop) {
          try {
              converse(stop);
          } catch (const std::exception& error) {
              const std::scoped_lock lock(mutex_);
              progress_.ending = error.what();
          }
      }) {}

LiveClient::Progress LiveClient::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

void LiveClient::hold(bool holds) {
    post({holds ? LiveMessageKind::Hold : LiveMessageKind::Release, {}});
}

void LiveClient::step() {
    post({LiveMessageKind::Step, {}});
}

void LiveClient::sendFields(std::string commands) {
    post({LiveMessageKind::Fields, std::move(commands)});
}

void LiveClient::post(LiveMessage message) {
    const std::scoped_lock lock(mutex_);
    outbox_.push_back(std::move(message));
}

void LiveClient::converse(const std::stop_token& stop) {
    if (token_.size() < shortestTokenBytes || token_.size() > longestTokenBytes) {
        throw InputError(
            {}, "", fmt::format("a token has from {} to {} bytes", shortestTokenBytes, longestTokenBytes));
    }
    LiveSocket socket = LiveSocket::connect(address_, stop);
    socket.send(LiveMessageKind::Hello, std::string(liveGreeting) + token_);
    while (!stop.stop_requested()) {
        // Receiving comes first, so that a goodbye is read before a write finds the connection closed.
        const std::optional<LiveMessage> message = socket.receive();
        if (message) {
            take(*message);
        }
        if (socket.silence() > liveSilenceTime || socket.stall() > liveSilenceTime) {
            throw InputError({}, "", "the game stopped answering");
        }
        std::unique_lock lock(mutex_);
        const std::vector<LiveMessage> posted = std::exchange(outbox_, {});
        lock.unlock();
        for (const auto& [kind, payload] : posted) {
            socket.send(kind, payload);
        }
        if (socket.sinceSend() > liveHeartbeatTime) {
            socket.send(LiveMessageKind::Ping);
        }
        socket.flush();
        if (!message) {
            std::this_thread::sleep_for(livePollTime);
        }
    }
}

void LiveClient::take(const LiveMessage& message) {
    if (message.kind == LiveMessageKind::Blocks) {
        if (message.payload.size() > bytesLeft_) {
            throw InputError({}, "",
                             "the game has sent all that the editor has room for; save it, and attach again");
        }
        bytesLeft_ -= message.payload.size();
        if (!(stream_ << message.payload).flush()) {
            throw InputError(file_, "", "cannot be written: " + std::generic_category().message(errno));
        }
    } else if (message.kind == LiveMessageKind::Whole) {
        const std::scoped_lock lock(mutex_);
        ++progress_.deliveries;
    } else if (message.kind == LiveMessageKind::Status) {
        const std::scoped_lock lock(mutex_);
        progress_.status = LiveStatus::fromPayload(message.payload);
    } else if (message.kind == LiveMessageKind::Goodbye) {
        throw InputError({}, "", message.payload.substr(0, longestGoodbyeBytes));
    } else {
        throw InputError({}, "", "the game sent a message that only an editor sends");
    }
}

} // namespace muster
