// Builds one region of a flow field from the routes that leave it.
#pragma once

#include "core/navigation/bends.h"
#include "core/navigation/goal_search.h"

namespace muster {

/// How far the routes out of a region are pulled taut. Beyond it, the portals' own line is true enough.
constexpr Fixed fieldLookahead = 64;

FieldTile buildFieldTile(const RegionGraph& graph, RegionId region, std::span<const RouteEnd> routeEnds,
                         std::vector<std::pair<CellId, GoalSearch::OnwardRoute>> routesOut);

} // namespace muster
