// The kind of each command, by its number in muster.h.
#pragma once

#include "core/sim/command.h"

#include <muster/muster.h>

namespace muster::api {

/// It is defined beside the functions that give each command, in command_functions.cpp.
muster_command_kind kindOf(const Command& command);

} // namespace muster::api
