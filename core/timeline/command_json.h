// The JSON form of commands, for people. Every number reads back to the same bits. Archetypes and gates are
// written by their numbers, and not by their ids.
#pragma once

#include "core/base/json.h"
#include "core/scenario/numbering.h"
#include "core/sim/command.h"

namespace muster {

struct TimedCommand {
    /// It enters the step that ends at this tick.
    Tick tick = 0;
    Command command;
};

/// `{"tick":12,"command":"move","agent":3,"goal":[1,2]}`, with every field written out.
std::string commandToJson(Tick tick, const Command& command, const FileNumbers& numbers);

/// Also takes names for archetypes, gates and spawners, any letter case, and fields left at their defaults.
/// The command is not checked yet. Throws InputError, with the field for its place.
TimedCommand commandFromJson(const Json& json, const Scenario& scenario);

/// Throws InputError, with no file, for anything but the text that `toHex` gives.
Hash hashFromJson(const Json& json, std::string_view place);

} // namespace muster
