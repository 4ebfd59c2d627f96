// TCP sockets that carry live messages and never block, so that one plain loop can serve every peer.
// Everything throws InputError, with no file.
#pragma once

#include "core/live/live_message.h"

#include <chrono>
#include <memory>
#include <stop_token>

namespace muster {

struct LiveAddress {
    /// A game binds to a numeric address. An editor may also give a name.
    std::string host = "127.0.0.1";
    std::uint16_t port = 0;
};

/// How often each end looks at its sockets, says that it is still there, and gives up on one that does not.
inline constexpr std::chrono::milliseconds livePollTime(10);
inline constexpr std::chrono::seconds liveHeartbeatTime(1);
inline constexpr std::chrono::seconds liveSilenceTime(5);

class LiveSocket {
public:
    using Clock = std::chrono::steady_clock;
    struct Native;

    /// It gives up after `liveSilenceTime`, or when asked to stop.
    static LiveSocket connect(const LiveAddress& address, const std::stop_token& stop);

    explicit LiveSocket(std::unique_ptr<Native> native);
    LiveSocket(LiveSocket&& other) noexcept;
    LiveSocket& operator=(LiveSocket&& other) noexcept;
    ~LiveSocket();

    /// Queues it for `flush`.
    void send(LiveMessageKind kind, std::string_view payload = {});
    /// Hands the system as much as it takes now. Returns whether that was all.
    bool flush();
    /// Empty if no whole message has come. It throws once the other end has closed and all has been received.
    std::optional<LiveMessage> receive();

    /// Since the last whole message.
    Clock::duration silence() const { return Clock::now() - heard_; }
    /// For how long queued bytes have waited with none being taken.
    Clock::duration stall() const { return unsent_.empty() ? Clock::duration() : Clock::now() - flowed_; }
    Clock::duration sinceSend() const { return Clock::now() - sent_; }

private:
    std::unique_ptr<Native> native_;
    LiveMessageReader reader_;
    std::string unsent_;
    Clock::time_point heard_ = Clock::now();
    Clock::time_point flowed_ = heard_;
    Clock::time_point sent_ = heard_;
};

class LiveAcceptor {
public:
    /// Port 0 takes any that is free.
    explicit LiveAcceptor(const LiveAddress& address);
    LiveAcceptor(const LiveAcceptor&) = delete;
    LiveAcceptor& operator=(const LiveAcceptor&) = delete;
    ~LiveAcceptor();

    std::uint16_t port() const { return port_; }
    /// Empty if nobody is waiting. It does not throw, and the socket must not outlive it.
    std::optional<LiveSocket> accept();

private:
    struct Native;

    std::unique_ptr<Native> native_;
    std::uint16_t port_ = 0;
};

} // namespace muster
