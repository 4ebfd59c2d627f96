#include "core/authoring/route_probe.h"

#include "core/agents/ground_points.h"
#include "core/agents/nav_profile.h"
#include "core/agents/structure.h"
#include "core/base/spelling.h"
#include "core/math/trig.h"
#include "core/world/outline.h"
#include "core/world/surfaces.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace muster {
namespace {

enum class BlockageKind : std::uint8_t { Structure, Gap, Step, Slope, Headroom, Forbidden };

constexpr std::array relaxable{BlockageKind::Gap, BlockageKind::Step, BlockageKind::Slope,
                               BlockageKind::Headroom, BlockageKind::Forbidden};

struct Walker {
    NavProfile navProfile;
    World world;
};

double degreesOfGrade(Fixed grade) {
    return toDegrees(std::atan(as<double>(grade)));
}

Fixed costTo(const NavProfile& navProfile, const World& world, AreaId area) {
    return indexOf(area) < navProfile.areaCosts.size() ? navProfile.areaCosts[indexOf(area)]
                                                       : world.data().areas[indexOf(area)].cost;
}

Walker relaxed(Walker walker, BlockageKind limit) {
    const World world = walker.world;
    Body& body = walker.navProfile.body;
    switch (limit) {
    case BlockageKind::Structure:
        walker.world = world.with(std::make_shared<const FootprintLayer>(world.surfaces().lattice()));
        break;
    case BlockageKind::Gap:
        body.radius = min(body.radius, Fixed(0.1));
        break;
    case BlockageKind::Step:
        // A higher step would be reported as a wall.
        body.step = max(body.step * 2, Fixed(2.5));
        break;
    case BlockageKind::Slope:
        body.slope = max(body.slope, Fixed(5.6));
        break;
    case BlockageKind::Headroom:
        body.height = min(body.height, Fixed(0.6));
        break;
    case BlockageKind::Forbidden:
        walker.navProfile.areaCosts.assign(world.data().areas.size(), 1);
        break;
    }
    return walker;
}

PlannedPath planFor(const Battle& battle, const Walker& walker, Vec3x from, Vec3x to) {
    return Navigator(walker.world, {walker.navProfile}, {.cache = battle.graphs})
        .path({.team = walker.navProfile.body.team}, from, to);
}

Blockage blockageBy(const Battle& battle, const RouteQuestion& question, Breach breach, Fixed height) {
    const Scenario& scenario = battle.scenario;
    const Vec3d at = battle.world->origin() + as<double>(battle.world->place(breach.at, height, Body{}));
    if (const GateId gate = gateOf(breach.blocker); gate != GateId::None) {
        return {at, "the gate " + cited(scenario.map.gates[indexOf(gate)].name) + ", which is shut to it"};
    }
    const AgentId id = structureOf(breach.blocker);
    std::optional<ArchetypeId> archetype =
        question.archetypeOfAgent ? question.archetypeOfAgent(id) : std::nullopt;
    if (!archetype && indexOf(id) < scenario.agents.size()) {
        archetype = scenario.agents[indexOf(id)].archetype;
    }
    return {at, fmt::format("the structure {}{}",
                            archetype ? cited(scenario.archetypes[indexOf(*archetype)].name) + " " : "",
                            indexOf(id))};
}

/// Follows the route of a walker with one limit relaxed, and finds where the real walker is stopped.
class BlockageFinder {
public:
    BlockageFinder(const Walker& real, const Walker& relaxed)
        : world_(relaxed.world), real_(real), spared_(relaxed) {}

    std::optional<Blockage> follow(std::span<const Vec3x> points) {
        const Fixed stride = world_.data().lattice.cellSize() / 2;
        Vec3x last = points.front();
        for (std::size_t leg = 1; leg < points.size(); ++leg) {
            const Vec2x way = points[leg].xy() - points[leg - 1].xy();
            for (Fixed along = 0; along < length(way); along += stride) {
                const Vec3x feet =
                    world_.place(points[leg - 1].xy() + unit(way) * along, last.z, spared_.navProfile.body);
                if (std::optional<Blockage> found = check(last, feet)) {
                    return found;
                }
                noteWidth(feet);
                last = feet;
            }
        }
        const double width = 2 * as<double>(real_.navProfile.body.radius);
        if (!narrowest_ || spared_.navProfile.body.radius == real_.navProfile.body.radius) {
            return std::nullopt;
        }
        return at(narrowest_->middle,
                  fmt::format("a gap of {:.2f} m, and it is {:.2f} m wide{}", narrowest_->width, width,
                              narrowest_->width < width ? "" : ": too tight for the map's cells to show"));
    }

private:
    struct Gap {
        Vec3x middle;
        double width = 0;
    };

    Blockage at(Vec3x feet, std::string cause) const {
        return {world_.origin() + as<double>(feet), std::move(cause)};
    }

    std::optional<Blockage> check(Vec3x last, Vec3x feet) const {
        const Surfaces& surfaces = world_.surfaces();
        const Body& body = real_.navProfile.body;
        const Lattice& lattice = surfaces.lattice();
        for (const Solid* solid : surfaces.solids(lattice.tileOf(lattice.columnAt(feet.xy())))) {
            if (!obstructs(*solid, feet.z, body) || !encloses(solid->outline, feet.xy())) {
                continue;
            }
            return solid->bottom > feet.z + body.step ? headroom(feet, solid->bottom - feet.z)
                                                      : step(feet, solid->top - feet.z);
        }
        const CellId id = surfaces.nearestCell(feet);
        if (id == CellId::None) {
            return std::nullopt;
        }
        const Cell& cell = surfaces.cell(id);
        if (cell.slope() > body.slope && spared_.navProfile.body.slope > body.slope) {
            return at(feet, fmt::format("a slope of {:.0f}°, and it walks up to {:.0f}°",
                                        degreesOfGrade(cell.slope()), degreesOfGrade(body.slope)));
        }
        if (abs(feet.z - last.z) > body.step + cell.slope() * lattice.cellSize() &&
            spared_.navProfile.body.step > body.step) {
            return step(feet, abs(feet.z - last.z));
        }
        if (cell.ceiling() - cell.height < body.height) {
            return headroom(feet, cell.ceiling() - cell.height);
        }
        if (costTo(real_.navProfile, world_, cell.area) == 0 &&
            costTo(spared_.navProfile, world_, cell.area) > 0) {
            return at(feet, cited(world_.data().areas[indexOf(cell.area)].name) + ", which it may not enter");
        }
        return std::nullopt;
    }

    Blockage step(Vec3x feet, Fixed height) const {
        return at(feet, fmt::format("a step of {:.2f} m, and it climbs {:.2f} m", as<double>(height),
                                    as<double>(real_.navProfile.body.step)));
    }

    Blockage headroom(Vec3x feet, Fixed room) const {
        return at(feet, fmt::format("headroom of {:.2f} m, and it is {:.2f} m tall", as<double>(room),
                                    as<double>(real_.navProfile.body.height)));
    }

    /// A route hugs its corners, so a gap is measured from the nearest wall to the nearest across from it.
    void noteWidth(Vec3x feet) {
        const NearbyWalls walls =
            world_.nearbyWalls(feet, spared_.navProfile.body, real_.navProfile.body.radius * 2 + 1);
        for (const WallContact& opposite : walls) {
            const WallContact& nearest = *walls.begin();
            const auto width = as<double>(length(opposite.point - nearest.point));
            if (dot(opposite.normal, nearest.normal) < Fixed(-0.5) &&
                (!narrowest_ || width < narrowest_->width)) {
                narrowest_ =
                    Gap{withHeight(nearest.point + (opposite.point - nearest.point) / 2, feet.z), width};
            }
        }
    }

    const World& world_;
    const Walker& real_;
    const Walker& spared_;
    std::optional<Gap> narrowest_;
};

std::vector<Vec3d> inScenario(const World& world, const std::vector<Vec3x>& points) {
    std::vector<Vec3d> placed(points.size());
    std::ranges::transform(points, placed.begin(),
                           [&](Vec3x point) { return world.origin() + as<double>(point); });
    return placed;
}

} // namespace

ProbedRoute probeRoute(const Battle& battle, const RouteQuestion& question) {
    const World world = question.footprints
                            ? battle.world->with(question.footprints)
                                  .withLinks(question.links ? *question.links : std::vector<MapLink>())
                            : startingWorld(*battle.world, battle.scenario);
    const Archetype& archetype =
        question.tuned ? *question.tuned : battle.scenario.archetypes.at(indexOf(question.archetype));
    Walker real{navProfileOf(battle.scenario, world, archetype, question.scale), world};
    real.navProfile.body.team = question.team;
    const Placement start{.archetype = question.archetype,
                          .team = question.team,
                          .position = question.from,
                          .goal = {},
                          .scale = question.scale};
    const Vec3x from = placeSpawn(world, archetype, start, battle.scenario.sim.math);
    const Vec3x to = placePoint(world, question.to, bodyOf(archetype, question.scale));

    const Navigator navigator(world, {real.navProfile}, {.cache = battle.graphs});
    const PlannedPath path = navigator.path({.team = question.team}, from, to);
    ProbedRoute route{
        inScenario(world, path.points), as<double>(path.length()), std::nullopt, {}, std::nullopt};
    if (path.reached) {
        if (const Breach around =
                archetype.flies() ? Breach{} : firstOnLine(world, from, to, real.navProfile.body)) {
            route.detour = blockageBy(battle, question, around, from.z);
        }
        return route;
    }
    const Walker unbuilt = relaxed(real, BlockageKind::Structure);
    if (const Breach blocker = navigator.blockerBetween({.team = question.team}, from, to)) {
        route.blockage = blockageBy(battle, question, blocker, path.points.back().z);
        route.denied = inScenario(world, planFor(battle, unbuilt, from, to).points);
        return route;
    }

    std::vector<Walker> trials;
    Walker freest = unbuilt;
    for (const BlockageKind limit : relaxable) {
        trials.push_back(relaxed(real, limit));
        freest = relaxed(freest, limit);
    }
    trials.push_back(freest);
    // If a walker with every limit relaxed cannot pass, no single limit is the cause.
    for (const Walker& trial : planFor(battle, freest, from, to).reached ? trials : std::vector<Walker>()) {
        if (const PlannedPath opened = planFor(battle, trial, from, to); opened.reached) {
            route.blockage = BlockageFinder(real, trial).follow(opened.points);
            if (route.blockage) {
                route.denied = inScenario(world, opened.points);
                return route;
            }
        }
    }
    const char* cause = "walls or cliffs all round the goal";
    if (!world.bounds().contains(to.xy())) {
        cause = "the map's edge: the goal is off the map";
    } else if (freest.world.clearance(to, freest.navProfile.body, 1) == 0) {
        cause = "a wall: the goal is inside it, or has no ground";
    }
    route.blockage = {route.points.empty() ? world.origin() + as<double>(from) : route.points.back(), cause};
    return route;
}

} // namespace muster
