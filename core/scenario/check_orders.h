// Checks that orders and triggers have what their kinds need, and name only what exists.
#pragma once

#include "core/scenario/input_error.h"
#include "core/scenario/scenario.h"

namespace muster {

void checkOrders(const Scenario& scenario, Problems& problems);

} // namespace muster
