// The places that a generator offers. There is no last one: when some are blocked, a grid, a line or a
// formation gains ranks behind it, a ring gains rings round it, and an area draws again.
#pragma once

#include "core/math/random.h"
#include "core/scenario/spawner.h"

namespace muster {

struct Spot {
    Vec2d position;
    double yaw = 0;
};

class Pattern {
public:
    /// Laid out for `count` agents. Keeps the reference.
    Pattern(const Generator& generator, std::size_t count, double spacing, RandomStream random);

    /// In world coordinates. Empty for a draw that missed an area's outline.
    std::optional<Spot> next();
    /// No two of its places are nearer than this, but for rounding.
    double leastDistance() const;

private:
    Vec2d inRanks(std::size_t index, std::size_t files, double apart, std::size_t lastRank) const;
    Vec2d onLine(std::size_t index) const;
    Spot onRing(std::size_t index);
    std::optional<Spot> inArea();

    const Generator& generator_;
    std::size_t count_;
    double spacing_;
    Vec2d facing_;
    /// Of a grid.
    std::size_t files_;
    std::size_t lastRank_;
    RandomStream random_;
    std::size_t offered_ = 0;
    std::vector<Vec2x> outline_;
    Bounds box_;

    // The ring that is being filled.
    double ringRadius_;
    std::size_t ringStart_ = 0;
    std::size_t ringSize_ = 0;
};

} // namespace muster
