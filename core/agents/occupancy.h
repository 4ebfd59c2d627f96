// The ground that agents take up, for finding room for more. Each is listed in every cell that it touches.
#pragma once

#include "core/math/vec.h"

#include <unordered_map>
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
    std::vector<Occupant> occupants_;
    /// Only ever asked whether any overlaps, so its order cannot matter.
    std::unordered_multimap<std::uint32_t, std::uint32_t> cells_;
};

} // namespace muster
