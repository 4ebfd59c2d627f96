// The checks of ramparts, towers, stairs and gatehouses.
#pragma once

#include "core/base/input_error.h"
#include "core/scenario/map_spec.h"

namespace muster {

/// Too much of them is an error. One that would not be built is a warning.
void checkRamparts(const MapSpec& map, Problems& problems);

} // namespace muster
