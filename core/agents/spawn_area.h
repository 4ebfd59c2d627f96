// The ground that a generator may use: where one could walk to from its position, on the same storey. So a
// pattern that spreads over a house puts nobody on the roof or in a sealed room.
#pragma once

#include "core/navigation/navigator.h"
#include "core/scenario/spawner.h"

namespace muster {

class SpawnArea {
public:
    /// `samples` are some of the places that the pattern would take if nothing were in its way. Keeps the
    /// references.
    SpawnArea(const World& world, const Navigator& navigator, NavAgent agent, const Body& body,
              const Generator& generator, std::span<const Vec2d> samples);

    /// The height of its feet, if the body fits there among the walls and the place is part of the area.
    std::optional<Fixed> heightAt(Vec2x place) const;
    const Body& body() const { return body_; }

private:
    struct Site {
        Vec3x feet;
        /// Empty where no route can start, as on a ledge that is narrower than a cell.
        std::optional<ComponentId> component;
    };

    bool fits(Vec3x feet) const;
    Site siteAt(Vec3x feet) const;
    Vec3x startingPoint(const Point& position) const;
    bool isAtStatedHeight(Vec3x feet) const;
    Site chooseHome(const Generator& generator, std::span<const Site> sites) const;
    bool belongTogether(const Site& a, const Site& b) const;
    Fixed ledgeHeightBetween(Vec3x from, Vec3x to) const;

    const World& world_;
    const Navigator& navigator_;
    NavAgent agent_;
    Body body_;
    /// The generator's, if it states one.
    std::optional<double> height_;
    std::optional<Fixed> localHeight_;
    /// Where the body is known to fit, on a level map that has no wall but its border.
    std::optional<Box2x> openGround_;
    /// Empty if any place will do.
    std::optional<Site> home_;
};

} // namespace muster
