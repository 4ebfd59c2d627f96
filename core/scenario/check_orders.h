// Checks that orders and triggers have what their kinds need, and name only what exists.
#pragma once

#include "core/base/input_error.h"
#include "core/scenario/scenario.h"

namespace muster {

void checkOrders(const Scenario& scenario, Problems& problems);

/// The errors in an order that a game gives, which may name squads and agents that the game has made.
Problems checkGivenOrder(const Order& order, const Scenario& scenario);

} // namespace muster
