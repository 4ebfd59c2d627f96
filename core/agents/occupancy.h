// The ground that agents take up, for finding room for more. Each is listed in every cell that it touches.
#pragma once

#include "core/math/vec.h"

#include <vector>

namespace muster {

struct Occupant {
    Vec2x centre;
    Fixed radius;
    Fixed bottom;
    Fixed top;
};

class Occupancy {
public:
    void add(const Occupant& occupant) { occupants_.push_back(occupant); }
    /// Those after the first `among` need not be looked at. Nobody is put into cells before that is needed.
    bool hasRoomFor(const Occupant& newcomer, std::size_t among);
    std::size_t size() const { return occupants_.size(); }

private:
    struct Link {
        std::uint32_t occupant = 0;
        std::uint32_t previous = 0;
    };

    std::size_t bucketOf(std::uint32_t cell) const;
    void chainUpTo(std::size_t count);

    std::vector<Occupant> occupants_;
    /// So many of them are in the chains.
    std::uint32_t chained_ = 0;
    /// Each bucket's occupants, as a chain that ends at link 0.
    std::vector<Link> links_{Link{}};
    /// By a hash of the cell. Cells that share a bucket only cost more tests.
    std::vector<std::uint32_t> lastLinks_;
};

} // namespace muster
