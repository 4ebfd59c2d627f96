#include "core/authoring/castle_edits.h"

#include "core/authoring/shapes.h"
#include "core/base/input_error.h"
#include "core/scenario/rampart_layout.h"
#include "core/world/world.h"

#include <algorithm>

namespace muster {

ObjectSet fixturesOf(const Scenario& scenario, const ObjectSet& objects) {
    if (objects.ofKind(ObjectKind::Rampart).empty()) {
        return {};
    }
    const RampartLayout layout(scenario.map);
    std::vector<ObjectId> fixtures;
    const auto add = [&](ObjectKind kind, const auto& specs) {
        for (std::uint32_t index = 0; index < specs.size(); ++index) {
            const std::optional<RampartSpot> spot = layout.nearest(specs[index].position);
            if (spot && objects.contains({ObjectKind::Rampart, static_cast<std::uint32_t>(spot->rampart)})) {
                fixtures.push_back({kind, index});
            }
        }
    };
    add(ObjectKind::Tower, scenario.map.towers);
    add(ObjectKind::Stairs, scenario.map.stairs);
    add(ObjectKind::Gatehouse, scenario.map.gatehouses);
    return ObjectSet(std::move(fixtures));
}

std::optional<Polygon> gateOutlineIn(const MapSpec& map, const GatehouseSpec& gatehouse) {
    const std::optional<GatehousePlan> plan = RampartLayout(map).planOf(gatehouse);
    if (!plan) {
        return std::nullopt;
    }
    Polygon outline = plan->gate();
    for (Vec2d& corner : outline) {
        corner = roundToMillimetre(corner);
    }
    return outline;
}

void keepGatesInPassages(const MapSpec& before, MapSpec& map) {
    // An edit that adds or removes one moves none, and shifts their places in the lists.
    if (before.gatehouses.size() != map.gatehouses.size() || before.gates.size() != map.gates.size() ||
        (before.gatehouses == map.gatehouses && before.ramparts == map.ramparts)) {
        return;
    }
    for (std::size_t index = 0; index < map.gatehouses.size(); ++index) {
        const std::optional<Polygon> former = gateOutlineIn(before, before.gatehouses[index]);
        const std::optional<Polygon> present = gateOutlineIn(map, map.gatehouses[index]);
        for (std::size_t gate = 0; former && present && gate < map.gates.size(); ++gate) {
            if (before.gates[gate].polygon == *former) {
                map.gates[gate].polygon = *present;
                if (before.gates[gate].height == before.gatehouses[index].height) {
                    map.gates[gate].height = map.gatehouses[index].height;
                }
            }
        }
    }
}

LinkSpec ladderAt(const MapSpec& map, const World& world, Vec2d point) {
    // In metres: the steps in which the wall's face is felt for, the drop that marks it, how far behind it
    // the ladder ends, and how far in front it starts.
    constexpr double stride = 0.25;
    constexpr Fixed drop = 0.75;
    constexpr double stepIn = 1.6;
    constexpr double lean = 1.2;
    constexpr double widestPlatform = 60;

    const std::optional<RampartSpot> spot = RampartLayout(map).nearest(point);
    if (!spot) {
        throw InputError({}, {}, "click at a rampart for a ladder, or drag between any two places");
    }
    const auto topAt = [&](double out) {
        return world.place(world.toLocal(spot->at(0, out)), skyHeight, Body{});
    };
    const Fixed walkway = topAt(0).z;
    double face = spot->halfWidth;
    while (face < widestPlatform && topAt(face).z > walkway - drop) {
        face += stride;
    }
    const std::optional<Vec3x> top = world.nearestStandingPlace(topAt(max(face - stepIn, 0.0)), Body{});
    const std::optional<Vec3x> foot = world.nearestStandingPlace(topAt(face + lean), Body{});
    if (!top || !foot || foot->z > top->z - drop) {
        throw InputError({}, {}, "there is no ground for a ladder outside the wall there");
    }
    const auto pointAt = [&](Vec3x feet) {
        const Vec3d place = world.origin() + as<double>(feet);
        return Point{roundToMillimetre(place.xy()), roundToMillimetre(place.z)};
    };
    return {.kind = LinkKind::Ladder, .from = pointAt(*foot), .to = pointAt(*top)};
}

} // namespace muster
