// Stored states and recordings, for tests of what reads them.
#pragma once

#include "core/sim/simulation.h"
#include "core/timeline/recording.h"

#include <filesystem>

namespace muster::scenes {

/// By way of the columns that a stored keyframe holds.
std::shared_ptr<const SavedState> storedAndRead(const Simulation& simulation);

/// As `loadRecording`, from memory. `file` names the bytes in problems.
Recording parseRecording(std::string_view bytes, const std::filesystem::path& file = {});

/// Gives a recording another scenario, so that it stands for one made by a version whose agents move
/// differently.
void replaceRecordedScenario(const std::filesystem::path& recording, const Scenario& scenario);

} // namespace muster::scenes
