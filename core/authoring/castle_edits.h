// Edits that keep the parts of a castle together.
#pragma once

#include "core/authoring/objects.h"

namespace muster {

class World;

/// The towers, stairs and gatehouses that join the ramparts among `objects`.
ObjectSet fixturesOf(const Scenario& scenario, const ObjectSet& objects);

/// The outline of a gate that shuts its passage. Empty if it joins no rampart.
std::optional<Polygon> gateOutlineIn(const MapSpec& map, const GatehouseSpec& gatehouse);

/// A gate that shut a gatehouse's passage in `before` goes on doing so, however the edit has changed that.
void keepGatesInPassages(const MapSpec& before, MapSpec& map);

/// Against the outside of the nearest rampart. Throws InputError if there is none, or no ground for it.
LinkSpec ladderAt(const MapSpec& map, const World& world, Vec2d point);

} // namespace muster
