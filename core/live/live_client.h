// The editor's end of live debugging. A thread of its own writes what the game sends to a file, which is then
// a recording that grows. Any thread may call it.
#pragma once

#include "core/live/live_socket.h"

#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>
#include <vector>

namespace muster {

class LiveClient {
public:
    struct Progress {
        /// Empty until the game has accepted the token.
        std::optional<LiveStatus> status;
        /// How often the file has come to end with a whole block of ticks. It opens once this is not 0.
        std::uint64_t deliveries = 0;
        /// Why the connection is over, if it is.
        std::optional<std::string> ending;

        bool operator==(const Progress&) const = default;
    };

    /// The connection ends before the file would pass `byteLimit`.
    LiveClient(LiveAddress address, std::string token, std::filesystem::path file, std::uint64_t byteLimit);

    Progress progress() const;

    /// A game that does not allow control hangs up on these.
    void hold(bool holds);
    void step();
    /// In the binary form.
    void sendFields(std::string commands);

private:
    void converse(const std::stop_token& stop);
    void take(const LiveMessage& message);
    void post(LiveMessage message);

    const LiveAddress address_;
    const std::string token_;
    const std::filesystem::path file_;
    std::ofstream stream_;
    std::uint64_t bytesLeft_;

    mutable std::mutex mutex_;
    Progress progress_;
    std::vector<LiveMessage> outbox_;
    std::jthread thread_;
};

} // namespace muster
