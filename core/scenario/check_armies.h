// What the schema cannot say about combat, spawners and levels of detail.
#pragma once

#include "core/base/input_error.h"
#include "core/scenario/scenario.h"

namespace muster {

void checkCombat(const Scenario& scenario, Problems& problems);
void checkSpawners(const Scenario& scenario, Problems& problems);
void checkLevelsOfDetail(const Scenario& scenario, Problems& problems);

} // namespace muster
