// Where routes to a goal end: on its cell or, if that cannot be reached, on the cells nearest to it.
#pragma once

#include "core/navigation/region_graph.h"

namespace muster {

struct RouteEnd {
    CellId cell = CellId::None;
    Cost cost = 0; ///< For stopping short of the nearest place.
};

/// `goal` may be closed, or a column with no such layer. Places that are almost the nearest count too, so
/// that a crowd sent into a keep stops at whichever wall it comes to. Sorted by region.
std::vector<RouteEnd> findRouteEnds(const RegionGraph& graph, CellId goal, RegionId component);

} // namespace muster
