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
    void add(const Occupant& occupant);
    bool hasRoomFor(const Occupant& newcomer) const;
    std::size_t size() const { return occupants_.size(); }

private:
    struct Link {
        std::uint32_t occupant = 0;
        std::uint32_t previous = 0;
    };

    std::size_t bucketOf(std::uint32_t cell) const;
    void chain(std::uint32_t occupant);

    std::vector<Occupant> occupants_;
    /// Each bucket's occupants, as a chain that ends at link 0.
    std::vector<Link> links_{Link{}};
    /// By a hash of the cell. Cells that share a bucket only cost more tests.
    std::vector<std::uint32_t> lastLinks_ = std::vector<std::uint32_t>(256);
};

} // namespace muster
