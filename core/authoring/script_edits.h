// Edits to orders, triggers and victory conditions.
#pragma once

#include "core/authoring/draft.h"

namespace muster {

/// After an edit to one field, makes the others agree with it: drops those that no longer apply, and gives a
/// first value to those that are now needed.
void makeConsistent(Order& order, const Order& before, const Scenario& scenario);
void makeConsistent(Trigger& trigger, const Trigger& before, const Scenario& scenario);
void makeConsistent(Spawner& spawner, const Spawner& before, const Scenario& scenario);
void makeConsistent(Expectation& expectation, const Expectation& before);
/// Makes orders and triggers name a squad by its new name.
void followSquad(Scenario& scenario, const std::string& former, const std::string& name);
/// In its agents and spawners too. Throws InputError for an empty name.
void renameSquad(Scenario& scenario, const std::string& former, const std::string& name);

/// Gives `order` to the selected agents and spawners: as whole squads where they are that, as a whole team,
/// or else by their ids. Unless it is queued, it takes the place of the orders that they were to get at the
/// same time.
void orderSelected(Draft& draft, const Order& order);

/// Leads the selected orders, or the latest of the selected agents, on to another goal. False if there is
/// none.
bool extendOrders(Draft& draft, const Point& goal);

/// Makes the selected orders, spawners and victory conditions wait for the team to enter `area`. With none
/// selected, that is a new way for the team to win.
void setTriggerArea(Draft& draft, const Bounds& area, TeamId team);

/// For each team that has an enemy and no condition yet: it wins when all of its first enemy has fallen.
/// If each has one, the first gets another. Throws InputError if none has an enemy.
void addVictoryConditions(Draft& draft);

} // namespace muster
