// Commands as JSON objects with named fields, for recordings. Every number reads back to the same bits.
// Archetypes and gates are stored by their numbers, and not by their ids.
#pragma once

#include "core/base/json.h"
#include "core/scenario/numbering.h"
#include "core/sim/command.h"

namespace muster {

/// `{"tick":12,"command":"move","agent":3,"goal":[1,2]}`
std::string commandToJson(Tick tick, const Command& command, const FileNumbers& numbers);

/// Throws InputError, with no file.
std::pair<Tick, Command> commandFromJson(const Json& json, const FileNumbers& numbers);

/// Throws InputError, with no file, for anything but the text that `toHex` gives.
Hash hashFromJson(const Json& json);

} // namespace muster
