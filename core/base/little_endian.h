// Integers in binary files, lowest byte first.
#pragma once

#include "core/base/input_error.h"

#include <string>
#include <string_view>

namespace muster {

template <typename Unsigned>
void appendInteger(std::string& bytes, Unsigned value) {
    for (std::size_t index = 0; index < sizeof(Unsigned); ++index) {
        bytes += static_cast<char>(value >> (8 * index));
    }
}

/// Takes pieces off the front of bytes that may be cut short.
class ByteReader {
public:
    /// To read past the end throws an InputError, with no file, that has `causeOfEnd`.
    ByteReader(std::string_view bytes, std::string causeOfEnd)
        : rest_(bytes), causeOfEnd_(std::move(causeOfEnd)) {}

    bool atEnd() const { return rest_.empty(); }
    std::size_t bytesLeft() const { return rest_.size(); }

    std::string_view take(std::uint64_t count) {
        if (count > rest_.size()) {
            throw InputError({}, "", causeOfEnd_);
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <typename Unsigned>
    Unsigned integer() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; const char byte : take(sizeof(Unsigned))) {
            value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return static_cast<Unsigned>(value);
    }

private:
    std::string_view rest_;
    std::string causeOfEnd_;
};

} // namespace muster
