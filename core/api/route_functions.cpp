// muster.h: queries about routes, the ground and building.
#include "core/api/arguments.h"
#include "core/api/objects.h"

using namespace muster;
using namespace muster::api;

namespace {

struct Journey {
    Traveller who;
    Point from;
    Point to;
};

Journey journeyOf(const GameRun& run, const muster_route_def* given) {
    const muster_route_def def = definitionIn(given, MUSTER_SIZE_THROUGH(muster_route_def, breaches));
    return {{archetypeOf(run.battle().scenario, def.archetype), teamOf(def.team), def.breaches != 0},
            checkedPointOf(def.from, "from"),
            checkedPointOf(def.to, "to")};
}

Placement placementAt(GameRun& run, const muster_site& site) {
    const Scenario& scenario = run.battle().scenario;
    const Placement placement{.archetype = archetypeOf(scenario, site.archetype),
                              .team = teamOf(site.team),
                              .position = checkedPointOf(site.position, "position"),
                              .yaw = within(wrapped(site.yaw), {-360, 360}, "yaw"),
                              .goal = {}};
    if (!run.view().archetypes().of(placement.archetype, placement.team).structure) {
        refuseArgument("archetype", "is no structure");
    }
    return placement;
}

muster_vec3 inScenario(const World& world, Vec3x point) {
    return toC(world.origin() + as<double>(point));
}

muster_fit fitInC(const GameRun& run, const StructureFit& fit) {
    switch (fit.verdict) {
    case StructureFit::Verdict::Fits:
        return {MUSTER_FIT_OK, 0};
    case StructureFit::Verdict::OffMap:
        return {MUSTER_FIT_OFF_MAP, 0};
    case StructureFit::Verdict::BadGround:
        return {MUSTER_FIT_BAD_GROUND, 0};
    case StructureFit::Verdict::Wall:
        return {MUSTER_FIT_WALL, 0};
    case StructureFit::Verdict::Footprint:
        break;
    }
    if (const GateId gate = muster::gateOf(fit.footprint); gate != GateId::None) {
        return {MUSTER_FIT_GATE, static_cast<std::uint32_t>(run.numbers().gates.numberOf(gate))};
    }
    return {MUSTER_FIT_STRUCTURE, indexOf(structureOf(fit.footprint))};
}

} // namespace

muster_result muster_find_path(muster_sim sim, const muster_route_def* def, muster_path* path) {
    return withSim(sim, [&](SimObject& object) {
        constexpr std::size_t firstSize = MUSTER_SIZE_THROUGH(muster_path, gate);
        const auto [who, from, to] = journeyOf(object.run, def);
        statedSize(required(path, "path").size, firstSize);

        const MapQueries& map = object.run.view().map();
        const PlannedPath planned = map.path(who, from, to);
        object.path.clear();
        for (const Vec3x point : planned.points) {
            object.path.push_back(inScenario(map.world(), point));
        }
        const GateId gate = muster::gateOf(planned.breach.blocker);
        fill(path,
             {.size = 0,
              .reached = planned.reached ? 1 : 0,
              .points = object.path.data(),
              .point_count = object.path.size(),
              .length = planned.length().toDouble(),
              .structure = indexOf(structureOf(planned.breach.blocker)),
              .gate = gate != GateId::None ? object.run.numbers().gates.numberOf(gate) : -1},
             firstSize);
    });
}

muster_result muster_can_reach(muster_sim sim, const muster_route_def* def, muster_bool* reachable) {
    return withSim(sim, [&](SimObject& object) {
        const auto [who, from, to] = journeyOf(object.run, def);
        required(reachable, "reachable") = object.run.view().map().canReach(who, from, to) ? 1 : 0;
    });
}

muster_result muster_get_ground_height(muster_sim sim, muster_vec3 point, double* height) {
    return withSim(sim, [&](SimObject& object) {
        double& out = required(height, "height");
        const MapQueries& map = object.run.view().map();
        const std::optional<Fixed> found = map.groundHeight(checkedPointOf(point, "point"));
        if (!found) {
            throw Refusal(MUSTER_ERROR_NOT_FOUND, "there is no ground there");
        }
        out = map.world().origin().z + found->toDouble();
    });
}

muster_result muster_find_walkable(muster_sim sim, int32_t archetype, int32_t team, muster_vec3 point,
                                   muster_vec3* nearest) {
    return withSim(sim, [&](SimObject& object) {
        muster_vec3& out = required(nearest, "nearest");
        const Traveller who{archetypeOf(object.run.battle().scenario, archetype), teamOf(team)};
        const MapQueries& map = object.run.view().map();
        const std::optional<Vec3x> found = map.nearestWalkable(who, checkedPointOf(point, "point"));
        if (!found) {
            throw Refusal(MUSTER_ERROR_NOT_FOUND, "the archetype fits nowhere on the map");
        }
        out = inScenario(map.world(), *found);
    });
}

muster_result muster_check_site(muster_sim sim, const muster_site* site, muster_fit* fit) {
    return withSim(sim, [&](SimObject& object) {
        const Placement placement = placementAt(object.run, required(site, "site"));
        required(fit, "fit") = fitInC(object.run, object.run.view().map().fitOf(placement));
    });
}

muster_result muster_would_cut_off(muster_sim sim, const muster_site* sites, size_t count,
                                   const muster_route_def* def, muster_bool* cut_off) {
    return withSim(sim, [&](SimObject& object) {
        const auto [who, from, to] = journeyOf(object.run, def);
        std::vector<Placement> placements;
        for (const muster_site& site : arrayOf(sites, count, limits::listLength, "sites")) {
            placements.push_back(placementAt(object.run, site));
        }
        TickView& view = object.run.view();
        required(cut_off, "cut_off") =
            view.map().wouldCutOff(placements, view.alliances(), who, from, to) ? 1 : 0;
    });
}
