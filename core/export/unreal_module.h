// The third-party module through which an Unreal game links libmuster. It is the same for every battle.
#pragma once

#include "core/export/exports.h"

namespace muster {

ExportFile unrealModule();

/// The part of the export's guide that puts the module in a game.
std::string_view unrealModuleSteps();

} // namespace muster
