// Where structures can be built, one at a time or in a line.
#pragma once

#include "core/sim/map_queries.h"

namespace muster {

struct PlannedStructure {
    Placement placement;
    /// Why it cannot be built, such as "it is off the map". Empty if it can.
    std::optional<std::string> refusal;
    /// It can be built, though it runs partly into a wall or a structure.
    bool overlaps = false;
};

class BuildSite {
public:
    /// At tick 0. Keeps the reference.
    explicit BuildSite(const Battle& battle);
    /// With the archetypes and the footprints of any tick.
    BuildSite(LiveArchetypes archetypes, const World& world) : queries_(std::move(archetypes), world) {}

    /// The placement's archetype must be a structure.
    PlannedStructure plan(const Placement& structure) const;

    /// Copies of `first`, end to end from its position until they reach `to`. A piece may run partly into a
    /// wall or a structure, or else every corner would leave a gap.
    std::vector<PlannedStructure> planLine(const Placement& first, Vec2d to) const;

private:
    std::optional<std::string> refusalFor(StructureFit fit) const;
    bool closesGap(const Placement& piece, StructureFit fit) const;
    double lengthOf(const Placement& piece) const;

    MapQueries queries_;
};

/// The archetypes that are structures.
std::vector<ArchetypeId> structuresOf(const Scenario& scenario);

} // namespace muster
