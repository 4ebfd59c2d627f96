#include "core/navigation/goal_search.h"

#include <utility>

namespace muster {

GoalSearch::GoalSearch(std::shared_ptr<const RegionGraph> graph, CellId goal, RegionId component)
    : graph_(std::move(graph)),
      routeEnds_(findRouteEnds(*graph_, goal, component)),
      pages_(graph_->portalCount() / pageSize + 1),
      estimateWeight_(graph_->mobility().leastWeight()) {
    std::map<RegionId, std::vector<TileSearch::Target>> targets;
    for (const RouteEnd routeEnd : routeEnds_) {
        targets[graph_->regionOf(routeEnd.cell)].push_back({slotOf(routeEnd.cell), routeEnd.cost});
    }
    for (const auto& [id, cells] : targets) {
        const RegionGraph::Region& region = graph_->region(id);
        const NavTile& tile = graph_->tile(region.tile);
        const TileSearch measured(graph_->mobility(), tile, cells, TileSearch::Purpose::Measure);
        lastLegs_.emplace(id, TileSearch(graph_->mobility(), tile, cells, TileSearch::Purpose::Walk));
        for (std::uint32_t index = region.firstDoor; index < region.firstDoor + region.doorCount; ++index) {
            const RegionGraph::Door& door = graph_->door(static_cast<DoorId>(index));
            offer(door.portal, measured.cost(slotOf(door.cell)), static_cast<DoorId>(index));
        }
    }
}

std::size_t GoalSearch::bytes() const {
    std::size_t total = sizeof *this + (pages_.size() + heap_.capacity() + routeEnds_.size()) * 8 +
                        pagesUsed_ * pageSize * sizeof(State);
    for (const auto& [region, search] : lastLegs_) {
        total += search.bytes();
    }
    return total;
}

GoalSearch::State& GoalSearch::state(PortalId portal) {
    auto& page = pages_[indexOf(portal) / pageSize];
    if (!page) {
        page = std::make_unique<std::array<State, pageSize>>();
        ++pagesUsed_;
    }
    return (*page)[indexOf(portal) % pageSize];
}

std::uint64_t GoalSearch::heapKey(PortalId portal, Cost cost) const {
    const Cost estimate = costOf(length(graph_->node(portal).position.xy() - aim_), estimateWeight_);
    return static_cast<std::uint64_t>(cost + estimate) << 32U | indexOf(portal);
}

void GoalSearch::offer(PortalId portal, Cost cost, DoorId exit) {
    State& known = state(portal);
    if (cost < known.cost) {
        known = {cost, exit};
        heap_.push_back(heapKey(portal, cost));
        std::ranges::push_heap(heap_, std::greater{});
    } else if (cost == known.cost) {
        known.exit = std::min(known.exit, exit);
    }
}

void GoalSearch::aimAt(Vec2x point) {
    std::erase_if(heap_, [&](std::uint64_t key) { return state(static_cast<PortalId>(key)).settled; });
    aim_ = point;
    for (std::uint64_t& key : heap_) {
        key = heapKey(static_cast<PortalId>(key), state(static_cast<PortalId>(key)).cost);
    }
    std::ranges::make_heap(heap_, std::greater{});
}

std::optional<PortalId> GoalSearch::settleNext() {
    while (!heap_.empty()) {
        std::ranges::pop_heap(heap_, std::greater{});
        const auto portal = static_cast<PortalId>(heap_.back());
        heap_.pop_back();
        State& own = state(portal);
        if (std::exchange(own.settled, true)) {
            continue;
        }
        for (const DoorId exit : graph_->node(portal).doors) {
            const RegionId id = graph_->door(exit).region;
            // The portal that this one leads to has already offered that region's doors a straighter way.
            if (id == graph_->door(own.exit).region) {
                continue;
            }
            const RegionGraph::Region& region = graph_->region(id);
            const Cost* cost =
                region.costs + std::size_t{indexOf(exit) - region.firstDoor} * region.doorCount;
            for (const RegionGraph::Door& door : graph_->doors(id)) {
                const Cost total = own.cost + *cost++;
                if (const State& known = state(door.portal); total <= known.cost && !known.settled) {
                    offer(door.portal, total, exit);
                }
            }
        }
        return portal;
    }
    return std::nullopt;
}

void GoalSearch::appendWalk(std::vector<Vec3x>& points, const TileSearch& search, CellId from) const {
    const Surfaces& surfaces = graph_->mobility().surfaces();
    const Column first = graph_->lattice().firstColumn(graph_->lattice().tileOf(from));
    if (points.back() != surfaces.centreOf(from)) {
        points.push_back(surfaces.centreOf(from));
    }
    for (const TileSlot slot : search.turns(slotOf(from))) {
        points.push_back(surfaces.centreOf(cellInTile(first, slot)));
    }
}

/// Cells are searched only where the straight line will not do.
void GoalSearch::appendLeg(std::vector<Vec3x>& points, CellId from, CellId to) const {
    const Mobility& mobility = graph_->mobility();
    const NavTile& tile = graph_->tile(graph_->lattice().tileOf(to));
    const Vec3x end = mobility.surfaces().centreOf(to);
    if (tile.weighsAlike && mobility.shortcutCost(points.back(), end) < impassable) {
        points.push_back(end);
    } else {
        appendWalk(points,
                   {mobility, tile, std::array{TileSearch::Target{slotOf(to)}}, TileSearch::Purpose::Walk},
                   from);
    }
}

/// `points` ends on one of the portal's cells.
GoalSearch::OnwardRoute GoalSearch::follow(std::vector<Vec3x> points, PortalId portal, Fixed distance) {
    OnwardRoute onward;
    onward.points = std::move(points);
    bool drawing = true;
    for (Fixed covered = 0;;) {
        const RegionGraph::Node& node = graph_->node(portal);
        const RegionGraph::Door& exit = graph_->door(state(portal).exit);
        const CellId entry =
            graph_->door(node.doors[graph_->door(node.doors[0]).region == exit.region ? 0 : 1]).cell;
        if (exit.portal == portal) {
            std::vector<Vec3x> unseen{node.position};
            std::vector<Vec3x>& last = drawing ? onward.points : unseen;
            appendWalk(last, lastLegs_.at(exit.region), entry);
            onward.end = last.back();
            onward.complete = drawing;
            if (drawing) {
                const auto isEnd = [&](RouteEnd a) {
                    return graph_->mobility().surfaces().centreOf(a.cell) == onward.end;
                };
                onward.costBeyond = std::ranges::find_if(routeEnds_, isEnd)->cost;
            } else {
                onward.lengthBeyond =
                    addLengths(onward.lengthBeyond, distanceBetween(node.position, onward.end));
            }
            return onward;
        }
        if (drawing && covered >= distance) {
            drawing = false;
            onward.points.push_back(node.position);
            onward.costBeyond = state(portal).cost;
        }
        const Fixed leg = distanceBetween(node.position, graph_->node(exit.portal).position);
        if (drawing) {
            appendLeg(onward.points, entry, exit.cell);
            covered = min(addLengths(covered, leg), Fixed::largest() - 1);
        } else {
            onward.lengthBeyond = addLengths(onward.lengthBeyond, leg);
        }
        portal = exit.portal;
    }
}

std::vector<Vec3x> GoalSearch::routeFrom(CellId start) {
    const RegionId region = graph_->regionOf(start);
    std::vector<Vec3x> points{graph_->mobility().surfaces().centreOf(start)};
    const TileSearch local(graph_->mobility(), graph_->tile(graph_->region(region).tile),
                           std::array{TileSearch::Target{slotOf(start)}}, TileSearch::Purpose::Measure);
    Cost least = impassable;
    for (const RouteEnd routeEnd : routeEnds_) {
        if (graph_->regionOf(routeEnd.cell) == region) {
            least = std::min(least, addCosts(local.cost(slotOf(routeEnd.cell)), routeEnd.cost));
        }
    }
    // Ways through portals zigzag by about this much, so the estimate loses little by allowing for it. Only a
    // search that is not shared may do so, since its costs are then no longer exact.
    estimateWeight_ *= Fixed(1.06);
    aimAt(points.front().xy());
    const RegionGraph::Door* best = nullptr;
    while (!heap_.empty() && std::cmp_less(heap_.front() >> 32U, least)) {
        const std::optional<PortalId> portal = settleNext();
        for (const DoorId id :
             portal ? std::span<const DoorId>(graph_->node(*portal).doors) : std::span<const DoorId>()) {
            const RegionGraph::Door& door = graph_->door(id);
            if (door.region == region && state(*portal).cost + local.cost(slotOf(door.cell)) < least) {
                least = state(*portal).cost + local.cost(slotOf(door.cell));
                best = &door;
            }
        }
    }
    if (best != nullptr) {
        appendLeg(points, start, best->cell);
        return follow(std::move(points), best->portal, Fixed::largest()).points;
    }
    if (lastLegs_.contains(region)) {
        appendWalk(points, lastLegs_.at(region), start);
    }
    return points;
}

std::vector<std::pair<CellId, GoalSearch::OnwardRoute>> GoalSearch::routesOutOf(RegionId region,
                                                                                Fixed distance) {
    const Surfaces& surfaces = graph_->mobility().surfaces();
    const auto isSettled = [&](const RegionGraph::Door& door) { return state(door.portal).settled; };
    if (!std::ranges::all_of(graph_->doors(region), isSettled)) {
        const Column first = graph_->lattice().firstColumn(graph_->region(region).tile);
        aimAt(graph_->lattice().cornerOf(first + Column{tileSide / 2, tileSide / 2}));
    }
    std::vector<std::pair<CellId, OnwardRoute>> routes;
    for (const RegionGraph::Door& door : graph_->doors(region)) {
        while (!isSettled(door) && settleNext()) {
        }
        if (isSettled(door) && graph_->door(state(door.portal).exit).region != region) {
            routes.emplace_back(door.cell, follow({surfaces.centreOf(door.cell)}, door.portal, distance));
        }
    }
    return routes;
}

} // namespace muster
