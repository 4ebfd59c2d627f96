#include "core/live/live_message.h"

#include "core/base/assert.h"
#include "core/base/little_endian.h"

#include <utility>

namespace muster {
namespace {

constexpr std::size_t messageHeadBytes = 1 + sizeof(std::uint32_t);

} // namespace

std::string LiveStatus::payload() const {
    return {static_cast<char>(allowsControl), static_cast<char>(isHeld)};
}

LiveStatus LiveStatus::fromPayload(std::string_view payload) {
    ByteReader reader(payload, "it sent a status that is too short");
    return {.allowsControl = reader.integer<std::uint8_t>() != 0,
            .isHeld = reader.integer<std::uint8_t>() != 0};
}

std::string liveMessageBytes(LiveMessageKind kind, std::string_view payload) {
    MUSTER_ASSERT(payload.size() <= longestLivePayloadBytes);
    std::string bytes(1, static_cast<char>(kind));
    appendInteger(bytes, static_cast<std::uint32_t>(payload.size()));
    return bytes.append(payload);
}

void LiveMessageReader::add(std::string_view bytes) {
    bytes_.erase(0, std::exchange(taken_, 0)).append(bytes);
}

std::optional<LiveMessage> LiveMessageReader::next() {
    ByteReader reader(std::string_view(bytes_).substr(taken_), {});
    if (reader.bytesLeft() < messageHeadBytes) {
        return std::nullopt;
    }
    const auto kind = static_cast<LiveMessageKind>(reader.integer<std::uint8_t>());
    const auto size = reader.integer<std::uint32_t>();
    if (kind < LiveMessageKind::Hello || kind > LiveMessageKind::Goodbye || size > longestLivePayloadBytes) {
        throw InputError({}, "", "the other end does not speak Muster's protocol");
    }
    if (reader.bytesLeft() < size) {
        return std::nullopt;
    }
    taken_ += messageHeadBytes + size;
    return LiveMessage{kind, std::string(reader.take(size))};
}

} // namespace muster
