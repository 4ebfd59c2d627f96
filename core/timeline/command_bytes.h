// Reads commands in either form, as a peer sends them and a recording holds them.
#pragma once

#include "core/sim/command.h"

namespace muster {

struct Scenario;

/// `bytes` is any number of binary batches and JSON lines, end to end. Appends them all, checked, or throws
/// InputError and leaves `commands` as it was.
void readCommands(std::string_view bytes, const Scenario& scenario, std::vector<Command>& commands);

} // namespace muster
