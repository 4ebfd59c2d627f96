// Some of the 256 teams.
#pragma once

#include "core/math/ids.h"

#include <array>

namespace muster {

class TeamSet {
public:
    bool has(TeamId team) const { return (words_[indexOf(team) / wordBits] & bitOf(team)) != 0; }
    void set(TeamId team, bool isIn) {
        std::uint64_t& word = words_[indexOf(team) / wordBits];
        word = isIn ? word | bitOf(team) : word & ~bitOf(team);
    }

    bool operator==(const TeamSet&) const = default;

    static constexpr void describeState(auto& field) { field(&TeamSet::words_, "words"); }

private:
    static constexpr unsigned wordBits = 64;

    static std::uint64_t bitOf(TeamId team) { return std::uint64_t{1} << (indexOf(team) % wordBits); }

    std::array<std::uint64_t, 4> words_{};
};

} // namespace muster
