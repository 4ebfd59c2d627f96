#include "core/sim/map_queries.h"

#include "core/agents/ground_points.h"
#include "core/agents/nav_profile.h"
#include "core/agents/structure.h"

namespace muster {
namespace {

/// Whether a walker could stand on every cell under it.
bool hasGoodGround(const World& world, const Footprint& footprint, Fixed height) {
    const Surfaces& surfaces = world.surfaces();
    const Lattice& lattice = surfaces.lattice();
    const WalkLimits limits = WalkLimits::of(Body{});
    bool good = true;
    lattice.forColumns(footprint.box, [&](Column column) {
        const Vec2x centre = lattice.centreOf(column);
        if (good && (column == lattice.columnAt((footprint.box.low + footprint.box.high) * 0.5) ||
                     (footprint.contains(centre) &&
                      footprint.nearestWall(centre).distance(centre) > Footprint::sliver))) {
            const CellId id = surfaces.nearestCell(withHeight(centre, footprint.top - height));
            const Cell* cell = id != CellId::None ? &surfaces.cell(id) : nullptr;
            good = cell != nullptr && limits.standsOn(*cell) &&
                   world.data().areas[indexOf(cell->area)].cost > 0 &&
                   cell->height >= footprint.bottom - Body{}.step &&
                   cell->height <= footprint.top - height + Body{}.step && cell->ceiling() >= footprint.top;
        }
    });
    return good;
}

bool meetsObstacle(const World& world, const Footprint& footprint) {
    const Surfaces& surfaces = world.surfaces();
    bool meets = false;
    surfaces.lattice().forTiles(footprint.box, [&](TileId tile) {
        for (const Solid* solid : surfaces.solids(tile)) {
            if (!meets && solid->top > footprint.bottom + Body{}.step && solid->bottom < footprint.top) {
                meets = footprint.overlaps(Footprint::ofOutline(solid->outline));
            }
        }
    });
    return meets;
}

} // namespace

MapQueries::MapQueries(LiveArchetypes archetypes, const World& world)
    : archetypes_(std::move(archetypes)),
      navigator_(world, navProfilesOf(*archetypes_.tuned, world), {.cache = archetypes_.battle->graphs}) {}

Placement MapQueries::tuned(Placement placement) const {
    placement.archetype = archetypes_.variantOf(placement.archetype, placement.team);
    return placement;
}

Body MapQueries::bodyOf(Traveller who) const {
    Body body = muster::bodyOf(archetypes_.of(who.archetype, who.team), 1);
    body.team = who.team;
    return body;
}

Vec3x MapQueries::place(Traveller who, const Point& point) const {
    return placePoint(world(), point, bodyOf(who));
}

/// An agent that is put where it does not fit starts from beside that.
Vec3x MapQueries::startOf(Traveller who, const Point& point) const {
    return nearestWalkable(who, point).value_or(place(who, point));
}

PlannedPath MapQueries::path(Traveller who, const Point& from, const Point& to) const {
    const Vec3x start = startOf(who, from);
    PlannedPath planned = navigator_.path(agentOf(who), start, place(who, to));
    if (!planned.reached && !planned.breach) {
        planned.breach = navigator_.blockerBetween(agentOf(who), start, place(who, to));
    }
    return planned;
}

bool MapQueries::canReach(Traveller who, const Point& from, const Point& to) const {
    return navigator_.connects(agentOf(who), startOf(who, from), place(who, to));
}

std::optional<Fixed> MapQueries::groundHeight(const Point& point) const {
    const Vec3x placed = placePoint(world(), point, Body{});
    const bool hasGround =
        world().bounds().contains(placed.xy()) && world().surfaces().nearestCell(placed) != CellId::None;
    return hasGround ? std::optional(placed.z) : std::nullopt;
}

std::optional<Vec3x> MapQueries::nearestWalkable(Traveller who, const Point& point) const {
    const NavGraph& graph = navigator_.graph(agentOf(who).profile);
    const std::optional<Vec3x> fitting = world().nearestStandingPlace(place(who, point), bodyOf(who));
    if (!fitting) {
        return std::nullopt;
    }
    const CellId cell = world().surfaces().nearestCell(*fitting);
    if (cell == CellId::None || graph.mobility().weight(world().surfaces().cell(cell).area) > 0) {
        return fitting;
    }
    // The world knows nothing of ground that is forbidden to this archetype.
    const std::vector<RouteEnd> ends = nearestEnds(graph, graph.componentsFor({who.team}), *fitting,
                                                   [](ComponentId /*any*/) { return true; });
    const auto nearest =
        std::ranges::min_element(ends, {}, [&](const RouteEnd& end) { return length(end.at - *fitting); });
    return nearest != ends.end() ? std::optional(nearest->at) : std::nullopt;
}

StructureFit MapQueries::fitOf(const Placement& structure) const {
    using Verdict = StructureFit::Verdict;
    const Footprint footprint = placedFootprint(world(), *archetypes_.tuned, tuned(structure), {}, {});
    const Box2x map = world().bounds().grown(Footprint::sliver);
    if (!map.contains(footprint.box.low) || !map.contains(footprint.box.high)) {
        return {Verdict::OffMap};
    }
    FootprintId overlapped = FootprintId::None;
    const auto offer = [&](const SharedFootprint& other) {
        if (other->id < overlapped && other->top > footprint.bottom && other->bottom < footprint.top &&
            other->overlaps(footprint)) {
            overlapped = other->id;
        }
    };
    world().footprints().forEachIn(footprint.box, offer);
    // A gate that is open needs its gateway too.
    world().allGates().forEachIn(footprint.box, offer);
    if (overlapped != FootprintId::None) {
        return {Verdict::Footprint, overlapped};
    }
    if (meetsObstacle(world(), footprint)) {
        return {Verdict::Wall};
    }
    return {hasGoodGround(world(), footprint,
                          as<Fixed>(archetypes_.of(structure.archetype, structure.team).collider.height *
                                    structure.scale))
                ? Verdict::Fits
                : Verdict::BadGround};
}

bool MapQueries::wouldCutOff(std::span<const Placement> structures, const Alliances& alliances, Traveller who,
                             const Point& from, const Point& to) const {
    if (!canReach(who, from, to)) {
        return false;
    }
    std::vector<SharedFootprint> added;
    for (const Placement& structure : structures) {
        // Ids from the top, which no agent has.
        const AgentId id{gateFootprintBit - 1 - static_cast<std::uint32_t>(added.size())};
        added.push_back(std::make_shared<const Footprint>(
            placedFootprint(world(), *archetypes_.tuned, tuned(structure), id, alliances)));
    }
    const World built = world().with(world().footprints().changed({}, added));
    const Vec3x start = startOf(who, from);
    return !navigator_.connectsIn(built, agentOf(who), nearestPlaceOnMap(built, start, bodyOf(who)),
                                  place(who, to));
}

} // namespace muster
