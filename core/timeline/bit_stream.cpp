#include "core/timeline/bit_stream.h"

namespace muster {

std::uint64_t BitReader::lastWord(unsigned width) const {
    if (position_ + width > std::uint64_t{bytes_.size()} * 8) {
        throw InputError({}, "", "is cut short");
    }
    std::array<char, sizeof(std::uint64_t)> word{};
    bytes_.copy(word.data(), word.size(), position_ / 8);
    return std::bit_cast<std::uint64_t>(word);
}

} // namespace muster
