// Values of any width in a row of bytes. The lowest bit of a value comes first, and fills a byte from its
// lowest bit.
#pragma once

#include "core/base/assert.h"
#include "core/base/input_error.h"

#include <array>
#include <bit>
#include <cstring>

namespace muster {

static_assert(std::endian::native == std::endian::little);

/// With the rest of a byte before it, a value of this width still fits one word.
inline constexpr unsigned widestBitField = 56;

class BitWriter {
public:
    void write(std::uint64_t value, unsigned width) {
        MUSTER_ASSERT(width <= widestBitField && value >> width == 0);
        if (whole_ + sizeof rest_ > bytes_.size()) {
            bytes_.resize(2 * (whole_ + sizeof rest_));
        }
        // Storing the whole word every time is quicker than asking whether it is full.
        const std::uint64_t word = rest_ | (value << restWidth_);
        const unsigned used = restWidth_ + width;
        char* const to = bytes_.data() + whole_;
        whole_ += used / 8;
        rest_ = word >> (used / 8 * 8);
        restWidth_ = used % 8;
        std::memcpy(to, &word, sizeof word);
    }

    /// The last byte is filled up with zeros.
    std::string take() && {
        bytes_.resize(whole_ + (restWidth_ > 0 ? 1 : 0));
        return std::move(bytes_);
    }

private:
    std::string bytes_;
    std::size_t whole_ = 0;
    std::uint64_t rest_ = 0;
    unsigned restWidth_ = 0;
};

class BitReader {
public:
    explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

    /// Throws InputError, with no file, past the end.
    std::uint64_t read(unsigned width) {
        MUSTER_ASSERT(width <= widestBitField);
        const std::size_t start = position_ / 8;
        std::uint64_t word = 0;
        if (start + sizeof word <= bytes_.size()) {
            std::memcpy(&word, bytes_.data() + start, sizeof word);
        } else {
            word = lastWord(width);
        }
        word >>= position_ % 8;
        position_ += width;
        return word & ((std::uint64_t{1} << width) - 1);
    }

    /// A byte that has been begun counts as read.
    std::size_t bytesRead() const { return (position_ + 7) / 8; }

private:
    std::uint64_t lastWord(unsigned width) const;

    std::string_view bytes_;
    std::uint64_t position_ = 0;
};

} // namespace muster
