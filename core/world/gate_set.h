// Gates by their ids.
#pragma once

#include "core/math/ids.h"

#include <vector>

namespace muster {

/// A gate's place in the map's list. A destructible wall is a gate that starts shut.
enum class GateId : std::uint16_t { None = 0xFFFF };

class GateSet {
public:
    bool has(GateId gate) const {
        return indexOf(gate) / wordBits < words_.size() &&
               (words_[indexOf(gate) / wordBits] & bitOf(gate)) != 0;
    }

    void set(GateId gate, bool isIn) {
        const std::size_t word = indexOf(gate) / wordBits;
        words_.resize(std::max(words_.size(), word + 1));
        words_[word] = isIn ? words_[word] | bitOf(gate) : words_[word] & ~bitOf(gate);
        while (!words_.empty() && words_.back() == 0) {
            words_.pop_back();
        }
    }

    bool operator==(const GateSet&) const = default;

    static constexpr void describeState(auto& field) { field(&GateSet::words_, "words"); }

private:
    static constexpr unsigned wordBits = 64;

    static std::uint64_t bitOf(GateId gate) { return std::uint64_t{1} << (indexOf(gate) % wordBits); }

    /// The last is never zero, so that equal sets compare equal.
    std::vector<std::uint64_t> words_;
};

} // namespace muster
