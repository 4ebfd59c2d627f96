#include "core/agents/ground_speeds.h"

#include "core/world/surfaces.h"

namespace muster {

std::vector<Fixed> areaSpeedsOf(const Scenario& scenario, const World& world, const Archetype& archetype) {
    const MapSpec& map = scenario.map;
    const auto layer =
        std::ranges::find(map.layers, archetype.navigation.layer.value_or(""), &LayerSpec::name);
    std::vector<Fixed> speeds;
    for (const AreaKind& area : world.data().areas) {
        const auto speedIn = [&](const std::vector<AreaCost>& kinds, double otherwise) {
            const auto kind = std::ranges::find(kinds, area.name, &AreaCost::name);
            return kind != kinds.end() ? kind->speed : otherwise;
        };
        const double onMap = speedIn(map.areaKinds, 1);
        speeds.push_back(as<Fixed>(layer != map.layers.end() ? speedIn(layer->areaKinds, onMap) : onMap));
    }
    if (archetype.flies() || std::ranges::count(speeds, Fixed(1)) == std::ssize(speeds)) {
        speeds.clear();
    }
    return speeds;
}

std::optional<AreaId> areaUnder(const World& world, Vec3x feet) {
    // Metres. On a slope or a stair, feet are up to about this far from the height of their cell's centre.
    constexpr Fixed onCell = 1;
    const Surfaces& surfaces = world.surfaces();
    const CellId cell = surfaces.nearestCell(feet);
    return cell != CellId::None && abs(surfaces.cell(cell).height - feet.z) < onCell
               ? std::optional(surfaces.cell(cell).area)
               : std::nullopt;
}

GroundSpeeds::GroundSpeeds(const Scenario& scenario, const World& world) {
    for (const Archetype& archetype : scenario.archetypes) {
        byArchetype_.push_back(areaSpeedsOf(scenario, world, archetype));
    }
    if (std::ranges::all_of(byArchetype_, [](const std::vector<Fixed>& speeds) { return speeds.empty(); })) {
        byArchetype_.clear();
    }
}

Fixed GroundSpeeds::lookUp(const World& world, ArchetypeId archetype, Vec3x feet) const {
    const std::vector<Fixed>& speeds = byArchetype_[indexOf(archetype)];
    const std::optional<AreaId> area = speeds.empty() ? std::nullopt : areaUnder(world, feet);
    return area ? speeds[indexOf(*area)] : Fixed(1);
}

} // namespace muster
