// From an authored link to one that a run can use: where its ends lie, and what suits its kind and length.
#pragma once

#include "core/agents/alliances.h"
#include "core/world/link.h"
#include "core/world/world.h"

namespace muster {

/// It reads only the baked map, so structures do not change the result.
MapLink layOutLink(const World& world, const LinkSpec& spec, LinkId id, const Alliances& alliances);

/// Those of tick 0.
std::vector<MapLink> startingLinks(const World& world, const Scenario& scenario);

} // namespace muster
