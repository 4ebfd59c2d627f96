// Every command of a run, by the tick that it belongs to.
#pragma once

#include "core/sim/command.h"

#include <map>
#include <span>
#include <vector>

namespace muster {

/// A command at tick T enters the step that ends at T.
using CommandLog = std::map<Tick, std::vector<Command>>;

inline std::span<const Command> commandsAt(const CommandLog& log, Tick tick) {
    const auto found = log.find(tick);
    return found == log.end() ? std::span<const Command>() : found->second;
}

} // namespace muster
