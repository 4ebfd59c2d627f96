#include "core/agents/structure.h"

#include "core/agents/ground_points.h"
#include "core/agents/link_layout.h"
#include "core/math/trig.h"

namespace muster {
namespace {

/// The heights of the ground from `feet` to `corner`. It stops at a ledge, so that a house which juts out
/// from a bridge does not block the road below.
void spanGround(const World& world, Vec3x feet, Vec2x corner, Fixed& lowest, Fixed& highest) {
    const Surfaces& surfaces = world.surfaces();
    const Fixed stride = surfaces.lattice().cellSize();
    const Fixed ledge = Body{}.step + stride * 2;
    const int strides = length(corner - feet.xy()).raw() / stride.raw() + 1;
    Fixed height = feet.z;
    for (int done = 1; done <= strides; ++done) {
        const Vec2x point =
            feet.xy() + (withHeight(corner - feet.xy(), 0) * Fraction::of(done, strides)).xy();
        const CellId cell = surfaces.nearestCell(withHeight(point, height));
        if (cell == CellId::None || abs(surfaces.cell(cell).height - height) > ledge) {
            return;
        }
        height = surfaces.cell(cell).height;
        lowest = min(lowest, height);
        highest = max(highest, height);
    }
}

} // namespace

Structure Structure::at(const World& world, const Archetype& archetype, Vec3x feet, Vec2x facing,
                        double scale) {
    Structure structure{.routeHealth = toMilliPoints(archetype.maxHealth()),
                        .centre = feet.xy(),
                        .facing = facing,
                        .halfSize = as<Fixed>(archetype.structure.value().size * (scale / 2)),
                        .bottom = feet.z,
                        .top = feet.z};
    if (!world.surfaces().isLevel()) {
        for (const Vec2x corner : structure.footprint({}, archetype, {}).outline) {
            spanGround(world, feet, corner, structure.bottom, structure.top);
        }
    }
    structure.top += as<Fixed>(archetype.collider.height * scale);
    return structure;
}

Footprint Structure::footprint(AgentId id, const Archetype& archetype, TeamSet friends) const {
    Footprint footprint = Footprint::ofBox(footprintIdOf(id), centre, facing, halfSize, bottom, top);
    footprint.friends = friends;
    footprint.health = routeHealth;
    footprint.armor = toMilliPoints(archetype.health.value_or(Health{}).armor);
    return footprint;
}

MilliPoints healthForRoutes(MilliPoints health, MilliPoints maximum) {
    constexpr MilliPoints parts = 4;
    return maximum == 0 ? 0 : ((health * parts + maximum - 1) / maximum * maximum + parts - 1) / parts;
}

Footprint gateFootprint(const World& world, const Scenario& scenario, GateId gate, const Alliances& alliances,
                        std::optional<TeamId> openFor, MilliPoints damage) {
    const GateSpec& spec = scenario.map.gates[indexOf(gate)];
    const MilliPoints maximum = toMilliPoints(spec.health.value_or(0));
    Footprint footprint = world.gateShape(gate);
    footprint.admits = openFor ? alliances.friendsOf(*openFor) : TeamSet();
    footprint.friends = spec.team ? alliances.friendsOf(*spec.team) : footprint.admits;
    footprint.health = healthForRoutes(maximum - damage, maximum);
    footprint.armor = toMilliPoints(spec.armor);
    return footprint;
}

Footprint placedFootprint(const World& world, const Scenario& scenario, const Placement& placement,
                          AgentId id, const Alliances& alliances) {
    const Archetype& archetype = scenario.archetypeOf(placement);
    const Vec3x feet = placeSpawn(world, archetype, placement, scenario.sim.math);
    return Structure::at(world, archetype, feet, as<Fixed>(directionAtDegrees(placement.yaw)),
                         placement.scale)
        .footprint(id, archetype, alliances.friendsOf(placement.team));
}

World startingWorld(const World& baked, const Scenario& scenario) {
    const Alliances alliances(scenario);
    std::vector<SharedFootprint> footprints;
    for (std::size_t index = 0; index < scenario.map.gates.size(); ++index) {
        const GateSpec& spec = scenario.map.gates[index];
        const auto gate = static_cast<GateId>(index);
        if (!spec.open && !baked.gateShape(gate).walls.empty()) {
            footprints.push_back(std::make_shared<const Footprint>(gateFootprint(
                baked, scenario, gate, alliances, spec.admitsFriends ? spec.team : std::nullopt, 0)));
        }
    }
    for (std::uint32_t id = 0; id < scenario.agents.size(); ++id) {
        if (scenario.archetypeOf(scenario.agents[id]).structure) {
            footprints.push_back(std::make_shared<const Footprint>(
                placedFootprint(baked, scenario, scenario.agents[id], AgentId{id}, alliances)));
        }
    }
    const World linked = baked.withLinks(startingLinks(baked, scenario));
    return footprints.empty()
               ? linked
               : linked.with(FootprintLayer(baked.surfaces().lattice()).changed({}, footprints));
}

} // namespace muster
