// The ways to make a scenario plainer, other than by taking whole objects away.
#pragma once

#include "core/authoring/draft.h"

namespace muster {

/// Edits of `scenario`, each to be tried by itself. Some change nothing. None undoes another, so applying
/// them over and over comes to an end. `extent` is that of the baked map, which stays when its files go.
std::vector<Edit> simplificationsOf(const Scenario& scenario, Bounds extent);

} // namespace muster
