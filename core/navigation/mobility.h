// How one size of agent gets about: where it can go in a straight line, and what that costs it.
#pragma once

#include "core/world/sight.h"
#include "core/world/world.h"

#include <utility>

namespace muster {

/// 1/256ths of a metre, times the cost of the ground.
using Cost = std::int32_t;

/// Two of these can be added.
constexpr Cost impassable = std::numeric_limits<Cost>::max() / 2;

constexpr Cost costOf(Fixed metres, Fixed weight) {
    return static_cast<Cost>(
        std::min<std::int64_t>(std::int64_t{metres.raw()} * weight.raw() >> 24, impassable));
}

constexpr Cost addCosts(Cost a, Cost b) {

    return std::min(a + b, impassable);
}

/// Saturates, since a route may wind for longer than a `Fixed` can count.
constexpr Fixed addLengths(Fixed a, Fixed b) {
    return Fixed::saturated(std::int64_t{a.raw()} + b.raw());
}

inline Fixed distanceBetween(Vec3x a, Vec3x b) {
    return length(a.xy() - b.xy());
}

inline Fixed distanceWithClimb(Vec3x a, Vec3x b) {
    return addLengths(distanceBetween(a, b), abs(a.z - b.z));
}

class Mobility {
public:
    /// What routes keep from corners beyond the radius, where there is room.
    static constexpr Fixed cornerMargin = 0.25;
    /// Metres by which a body may overlap a wall and still count as fitting.
    static constexpr Fixed wallTolerance = 0.01;

    /// The radius is rounded up to 5 cm, so that agents of nearly one size share their routes.
    Mobility(World world, const Body& body, std::span<const Fixed> areaCosts);

    /// For the same baked map, under other footprints.
    Mobility in(World world) const;

    const World& world() const { return world_; }
    const WallIndex& wallIndex() const { return *wallIndex_; }
    const Surfaces& surfaces() const { return wallIndex_->surfaces(); }
    const Lattice& lattice() const { return wallIndex_->lattice(); }
    const Body& body() const { return body_; }
    /// A flyer follows the routes of the ground, but goes over structures.
    bool flies() const { return flies_; }

    /// 0 keeps out.
    Fixed weight(AreaId area) const { return weights_[indexOf(area)]; }
    Fixed leastWeight() const { return leastWeight_; }
    bool weighsAllAlike() const { return alike_; }

    Sight sight(Fixed radius, Fixed margin, std::optional<TeamId> team) const;

    /// The cost of a straight line, whatever walls are on it.
    Cost lineCost(Vec3x from, Vec3x to) const;

    /// The point on the ground under `feet`.
    Vec3x grounded(Vec3x feet) const;

    friend bool operator==(const Mobility& a, const Mobility& b) {
        return a.wallIndex_ == b.wallIndex_ && a.body_ == b.body_ && a.weights_ == b.weights_ &&
               a.flies_ == b.flies_;
    }

private:
    World world_;
    const WallIndex* wallIndex_;
    Body body_;
    bool flies_;
    std::vector<Fixed> weights_;
    Fixed leastWeight_ = Fixed::largest();
    bool alike_ = true;
};

} // namespace muster
