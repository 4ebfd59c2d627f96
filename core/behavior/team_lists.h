// The agents of each team that one task has come across, before they are sorted by place.
#pragma once

#include "core/behavior/place_sieve.h"
#include "core/math/lane_array.h"
#include "core/world/lattice.h"

#include <vector>

namespace muster {

/// A team, and whether these are its flyers.
using TeamKey = std::pair<TeamId, bool>;

/// The ground and the heights that some agents lie within, and the sizes of the largest.
struct TeamExtent {
    Box2x box{{Fixed::largest(), Fixed::largest()}, {-Fixed::largest(), -Fixed::largest()}};
    /// Of their feet.
    Fixed lowest = Fixed::largest();
    Fixed highest = -Fixed::largest();
    Fixed tallest;
    Fixed largestRadius;

    void add(const TeamExtent& other);
};

struct TeamList {
    /// An extent for each lane, so that lanes are compared with each other only once.
    struct LaneExtents {
        VecArray<Fixed> low;
        VecArray<Fixed> high;
        LaneArray<Fixed> lowest{};
        LaneArray<Fixed> highest{};
        LaneArray<Fixed> tallest{};
        LaneArray<Fixed> largestRadius{};
    };

    LaneExtents lanes;
    TeamKey key;
    /// The first `count` are in use.
    std::vector<PlaceEntry> entries;
    std::size_t count = 0;
    /// Once the lists are finished.
    TeamExtent extent;

    void clear();
    /// Returns where that many more entries may be written.
    PlaceEntry* roomFor(std::size_t more) {
        entries.resize(std::max(entries.size(), count + more));
        return &entries[count];
    }
};

class TeamLists {
public:
    void clear();
    /// Valid until the next call.
    TeamList& listOf(TeamKey key);
    /// Works out each list's extent.
    void finish();

    /// In order of key. Some may be empty.
    std::span<const TeamList> all() const { return lists_; }

private:
    std::vector<TeamList> lists_;
};

} // namespace muster
