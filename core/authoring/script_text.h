// The script in a designer's words, for lists and labels.
#pragma once

#include "core/authoring/objects.h"

namespace muster {

/// "attack-move", "attack north gate", "open postern"
std::string describeAction(const Order& order);
/// "archers: attack-move", "Open postern"
std::string describeOrder(const Scenario& scenario, const Order& order);

/// "at the start", "at 15 s", "2 s after north gate falls, again after 10 s"
std::string describeTrigger(const Scenario& scenario, const Trigger& trigger);
/// "20 of Team 0"
std::string describeEntrants(const Scenario& scenario, const AreaEntered& entered);

/// What its title leaves out: when an order is given, a spawner spawns or a team wins. Empty for other kinds.
std::string detailOf(const Scenario& scenario, ObjectId object);

} // namespace muster
