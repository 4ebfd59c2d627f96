// A* over the portals, backward from a goal, that can be resumed toward any region.
//
// A settled portal has its exact cost, and ties between ways onward go to the lowest door. Every link costs
// more than the estimate falls along it, so all such ways are seen before the portal is settled. Its answer
// therefore does not depend on who asked first, though the work done does.
#pragma once

#include "core/navigation/destination.h"
#include "core/navigation/tile_search.h"

#include <map>

namespace muster {

class GoalSearch {
public:
    /// The route onward from a portal, before it is pulled taut.
    struct OnwardRoute {
        std::vector<Vec3x> points;
        Cost costBeyond = 0; ///< From the last point.
        Fixed lengthBeyond;
        Vec3x end;
        bool complete = false; ///< The last point is the end.
    };

    GoalSearch(std::shared_ptr<const RegionGraph> graph, CellId goal, RegionId component);

    const RegionGraph& graph() const { return *graph_; }
    std::span<const RouteEnd> routeEnds() const { return routeEnds_; }
    std::size_t bytes() const;

    /// The whole route from an open cell of the component. Only for a search that has not been used.
    std::vector<Vec3x> routeFrom(CellId start);

    /// The routes that leave a region by its doors, each for about `distance`.
    std::vector<std::pair<CellId, OnwardRoute>> routesOutOf(RegionId region, Fixed distance);

private:
    struct State {
        Cost cost = impassable;
        /// The door to make for, in one of the portal's two regions. Its own door, if the route ends in
        /// there.
        DoorId exit{};
        bool settled = false;
    };
    static constexpr std::size_t pageSize = 64;

    State& state(PortalId portal);
    void offer(PortalId portal, Cost cost, DoorId exit);
    void aimAt(Vec2x point);
    std::uint64_t heapKey(PortalId portal, Cost cost) const;
    std::optional<PortalId> settleNext();

    void appendWalk(std::vector<Vec3x>& points, const TileSearch& search, CellId from) const;
    void appendLeg(std::vector<Vec3x>& points, CellId from, CellId to) const;
    OnwardRoute follow(std::vector<Vec3x> points, PortalId portal, Fixed distance);

    std::shared_ptr<const RegionGraph> graph_;
    std::vector<RouteEnd> routeEnds_;
    std::map<RegionId, TileSearch> lastLegs_;
    std::vector<std::unique_ptr<std::array<State, pageSize>>> pages_;
    std::size_t pagesUsed_ = 0;
    std::vector<std::uint64_t> heap_; ///< Estimate, then portal.
    Vec2x aim_;
    Fixed estimateWeight_;
};

} // namespace muster
