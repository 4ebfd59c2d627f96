// What a game and an attached editor say to each other. A message is its kind in a byte, its payload's length
// in four, and the payload. docs/live.md has the conversation.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace muster {

/// These numbers travel.
enum class LiveMessageKind : std::uint8_t {
    /// From the editor, first of all: `liveGreeting` and the token.
    Hello = 1,
    /// From the editor, so that the game can tell it from one that has hung.
    Ping = 2,
    Hold = 3,
    Release = 4,
    /// One tick, while the game is held.
    Step = 5,
    /// Field commands, in the binary form.
    Fields = 6,
    /// From the game, at each change and once a second: a `LiveStatus`.
    Status = 7,
    /// The next bytes of a recording.
    Blocks = 8,
    /// The bytes so far end with a whole block of ticks.
    Whole = 9,
    /// Why the game hangs up.
    Goodbye = 10,
};

inline constexpr std::string_view liveGreeting = "muster.live 1\n";
inline constexpr std::size_t shortestTokenBytes = 8;
inline constexpr std::size_t longestTokenBytes = 256;
inline constexpr std::size_t longestLivePayloadBytes = std::size_t{64} << 10U;

struct LiveStatus {
    bool allowsControl = false;
    bool isHeld = false;

    bool operator==(const LiveStatus&) const = default;

    std::string payload() const;
    static LiveStatus fromPayload(std::string_view payload);
};

struct LiveMessage {
    LiveMessageKind kind{};
    std::string payload;
};

std::string liveMessageBytes(LiveMessageKind kind, std::string_view payload);

/// Cuts a stream into messages. The bytes are not trusted.
class LiveMessageReader {
public:
    void add(std::string_view bytes);

    /// Empty until one is whole. Throws InputError, with no file, as soon as the bytes cannot be a message.
    std::optional<LiveMessage> next();

private:
    std::string bytes_;
    std::size_t taken_ = 0;
};

} // namespace muster
