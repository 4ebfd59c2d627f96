// Lazy Theta*: cells are settled in order of cost, and each takes over its neighbour's bend if it can see it.
// Where it cannot, the way through the neighbour is pulled taut, which gives a new bend at the corner.
#include "core/navigation/field_builder.h"

#include "core/navigation/string_pulling.h"

#include <queue>

namespace muster {
namespace {

class FieldBuilder {
public:
    FieldBuilder(const RegionGraph& graph, RegionId region)
        : mobility_(graph.mobility()),
          tile_(graph.tile(graph.region(region).tile)),
          ground_(mobility_.surfaces().tile(graph.region(region).tile).cells),
          first_(graph.lattice().firstColumn(graph.region(region).tile)),
          states_(tile_.cells.size()) {
        field_.bendOf.assign(tile_.cells.size(), FieldTile::none);
    }

    void seedEnd(RouteEnd routeEnd) {
        const TileSlot slot = slotOf(routeEnd.cell);
        const BendIndex end = addLast({centre(slot), 0, centre(slot), 0, true}, routeEnd.cost);
        seed(slot, {end, routeEnd.cost});
    }

    void seedRoute(CellId door, GoalSearch::OnwardRoute route) {
        const TileSlot slot = slotOf(door);
        if (!route.complete && mobility_.weighsAllAlike() &&
            mobility_.shortcutCost(centre(slot), route.end) < impassable) {
            route = {{centre(slot), route.end}, 0, 0, route.end, true};
        }
        const BendIndex last = addLast(
            {route.points.back(), route.lengthBeyond, route.end, 0, route.complete}, route.costBeyond);
        const BendIndex bend = addTaut(std::move(route.points), last);
        seed(slot, {bend, addCosts(extras_[bend].cost, lineCostOrGuess(centre(slot), bend))});
    }

    FieldTile finish() && {
        while (!queue_.empty()) {
            const auto slot = static_cast<TileSlot>(queue_.top());
            queue_.pop();
            if (field_.bendOf[slot] == FieldTile::none) {
                settle(slot);
            }
        }
        field_.bends.shrink_to_fit();
        return std::move(field_);
    }

private:
    struct Choice {
        BendIndex bend = FieldTile::none;
        Cost cost = impassable;
    };

    struct State {
        Choice best;
        BendIndex lastOffered = FieldTile::none;

        Choice seed; ///< Known to be good, whatever the sight line says.
    };

    struct Extra {
        Cost cost;
        bool turnsLeft;
    };

    Vec3x centre(TileSlot slot) const {
        return withHeight(mobility_.lattice().centreOf(columnOf(cellInTile(first_, slot))),
                          ground_[slot].height);
    }
    Fixed weight(TileSlot slot) const { return mobility_.weight(tile_.cells[slot].area); }

    /// Tight cells are settled late and make costly bends, so that routes turn where there is room.
    Cost tightness(TileSlot slot) const { return tile_.cells[slot].tight ? costOf(1.5, weight(slot)) : 0; }

    /// A step between cells may brush ground that is forbidden.
    Cost lineCostOrGuess(Vec3x from, BendIndex bend) const {
        const Cost cost = mobility_.lineCost(from, field_.bends[bend].at);
        return cost < impassable ? cost
                                 : costOf(distanceBetween(from, field_.bends[bend].at), tile_.leastWeight);
    }

    bool turnsLeft(Vec3x from, const Bend& bend) const {
        return wideCross(bend.at.xy() - from.xy(), field_.bends[bend.next].at.xy() - bend.at.xy()) > 0;
    }

    BendIndex addLast(Bend bend, Cost cost) {
        const auto same = std::ranges::find_if(field_.bends, [&](const Bend& other) {
            return other.isEnd && bend.isEnd && other.at == bend.at;
        });
        if (same != field_.bends.end()) {
            return same->next;
        }
        bend.next = static_cast<BendIndex>(field_.bends.size());
        field_.bends.push_back(bend);
        extras_.push_back({cost, false});
        return bend.next;
    }

    BendIndex addBefore(BendIndex next, Vec3x at, Vec3x comingFrom) {
        const Bend after = field_.bends[next];
        const Bend bend{at, addLengths(after.distanceLeft, distanceBetween(at, after.at)), after.end, next};
        extras_.push_back(
            {addCosts(extras_[next].cost, lineCostOrGuess(at, next)), turnsLeft(comingFrom, bend)});
        field_.bends.push_back(bend);
        return static_cast<BendIndex>(field_.bends.size() - 1);
    }

    /// Adds the bends of a route that ends on the bend `last`, and returns the first.
    BendIndex addTaut(std::vector<Vec3x> route, BendIndex last) {
        const std::vector<Vec3x> points = pullString(mobility_, std::move(route));
        for (std::size_t i = points.size() - 1; i-- > 1 && field_.bends.size() < FieldTile::none;) {
            last = addBefore(last, points[i], points[i - 1]);
        }
        return last;
    }

    void offer(TileSlot slot, Choice choice) {
        if (choice.cost < states_[slot].best.cost) {
            states_[slot].best = choice;
            queue_.push(static_cast<std::uint64_t>(choice.cost + tightness(slot)) << 16U | slot);
        }
    }

    void seed(TileSlot slot, Choice choice) {
        offer(slot, choice);
        states_[slot].seed = states_[slot].best;
    }

    /// Asks for less than the margin that bends are placed with, so that one bend serves a wide fan of cells.
    Choice straightTo(TileSlot slot, BendIndex bend) const {
        const Vec3x to = field_.bends[bend].at;
        const bool seen =
            mobility_.sight(mobility_.body().radius, Mobility::cornerMargin * 0.7).reaches(centre(slot), to);
        return {bend, seen ? addCosts(extras_[bend].cost, mobility_.lineCost(centre(slot), to)) : impassable};
    }

    /// The best that the settled neighbours offer: one's bend, or one as a new bend.
    Choice reconsider(TileSlot slot, Choice best) {
        const BendIndex tried = best.bend;
        if (states_[slot].seed.cost < best.cost) {
            best = states_[slot].seed;
        }
        std::optional<TileSlot> pivot;
        tile_.forSteps(slot, [&](TileSlot other, int) {
            const BendIndex bend = field_.bendOf[other];
            if (bend == FieldTile::none) {
                return;
            }
            const Choice onward = bend == tried || bend == best.bend ? Choice{} : straightTo(slot, bend);
            const Cost turning =
                states_[other].best.cost + bendPenalty(other) +
                costOf(distanceBetween(centre(slot), centre(other)), (weight(slot) + weight(other)) * 0.5);
            if (std::min(onward.cost, turning) < best.cost) {
                pivot = turning < onward.cost ? std::optional(other) : std::nullopt;
                best = pivot ? Choice{FieldTile::none, turning} : onward;
            }
        });
        if (pivot) {
            const BendIndex onward = field_.bendOf[*pivot];
            best.bend = addTaut({centre(slot), centre(*pivot), field_.bends[onward].at}, onward);
            best.cost = addCosts(extras_[best.bend].cost, lineCostOrGuess(centre(slot), best.bend));
        }
        return best;
    }

    /// Lets a bend that is there already win over a new one beside it. It sways only that choice: if it
    /// stayed in the costs, two tiles could each find the way through the other cheaper.
    Cost bendPenalty(TileSlot slot) const { return costOf(0.1, weight(slot)) + tightness(slot); }

    void settle(TileSlot slot) {
        const Choice hoped = states_[slot].best;
        Choice chosen = straightTo(slot, hoped.bend);
        if (chosen.cost > hoped.cost + costOf(0.05, weight(slot)) || !tile_.weighsAlike) {
            chosen = reconsider(slot, chosen);
        }
        // From the other side of the line through a bend and the next, the corner is no longer in the way.
        for (Bend bend = field_.bends[chosen.bend];
             bend.next != chosen.bend && turnsLeft(centre(slot), bend) != extras_[chosen.bend].turnsLeft;
             bend = field_.bends[chosen.bend]) {
            const Choice farther = straightTo(slot, bend.next);
            if (farther.cost > chosen.cost) {
                break;
            }
            chosen = farther;
        }
        states_[slot].best = chosen;
        field_.bendOf[slot] = chosen.bend;
        spread(slot, chosen);
    }

    void spread(TileSlot slot, Choice chosen) {
        const Vec3x bend = field_.bends[chosen.bend].at;
        const Fixed distance = distanceBetween(centre(slot), bend);
        tile_.forSteps(slot, [&](TileSlot other, int) {
            if (field_.bendOf[other] == FieldTile::none &&
                std::exchange(states_[other].lastOffered, chosen.bend) != chosen.bend) {
                const Cost more = costOf(distanceBetween(centre(other), bend) - distance, weight(other));
                offer(other, {chosen.bend, std::max(chosen.cost + more, 0)});
            }
        });
    }

    const Mobility& mobility_;
    const NavTile& tile_;
    const std::vector<Cell>& ground_;
    Column first_;
    FieldTile field_;
    std::vector<Extra> extras_; ///< By bend.
    std::vector<State> states_; ///< By slot.
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> queue_;
};

} // namespace

FieldTile buildFieldTile(const RegionGraph& graph, RegionId region, std::span<const RouteEnd> routeEnds,
                         std::vector<std::pair<CellId, GoalSearch::OnwardRoute>> routesOut) {
    FieldBuilder builder(graph, region);
    for (const RouteEnd routeEnd : routeEnds) {
        if (graph.regionOf(routeEnd.cell) == region) {
            builder.seedEnd(routeEnd);
        }
    }
    for (auto& [door, route] : routesOut) {
        builder.seedRoute(door, std::move(route));
    }
    return std::move(builder).finish();
}

} // namespace muster
