// Stored states and recordings, for tests of what reads them.
#pragma once

#include "core/sim/simulation.h"

#include <filesystem>

namespace muster::scenes {

/// By way of the columns that a stored keyframe holds.
std::shared_ptr<const SavedState> storedAndRead(const Simulation& simulation);

/// Gives a recording another scenario, so that it stands for one made by a version whose agents move
/// differently.
void replaceRecordedScenario(const std::filesystem::path& recording, const Scenario& scenario);

} // namespace muster::scenes
