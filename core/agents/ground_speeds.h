// How each kind of ground changes the speed of those who walk or drive on it.
#pragma once

#include "core/scenario/scenario.h"
#include "core/world/world.h"

namespace muster {

/// By AreaId: its layer's factor, or else the map's. Empty if all are 1, as they are for a flyer.
std::vector<Fixed> areaSpeedsOf(const Scenario& scenario, const World& world, const Archetype& archetype);

/// Empty off the ground.
std::optional<AreaId> areaUnder(const World& world, Vec3x feet);

class GroundSpeeds {
public:
    GroundSpeeds(const Scenario& scenario, const World& world);

    /// Whether every factor is 1.
    bool empty() const { return byArchetype_.empty(); }
    Fixed at(const World& world, ArchetypeId archetype, Vec3x feet) const {
        return empty() ? Fixed(1) : lookUp(world, archetype, feet);
    }

private:
    Fixed lookUp(const World& world, ArchetypeId archetype, Vec3x feet) const;

    std::vector<std::vector<Fixed>> byArchetype_;
};

} // namespace muster
