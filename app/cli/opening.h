// The first steps that commands share.
#pragma once

#include "app/cli/commands.h"
#include "core/open/open_battle.h"

namespace muster::cli {

/// Shows the bake's progress.
OpenedBattle openWithProgress(const std::filesystem::path& file);

/// Opens a scenario or a pack and prints its warnings.
Battle openAndWarn(const std::filesystem::path& file);

/// At tick 0.
std::unique_ptr<Simulation> startSimulation(const RunSetup& setup);

/// Throws InputError if writing `output` would replace `input`, or the file that takes standard output.
void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output);

} // namespace muster::cli
