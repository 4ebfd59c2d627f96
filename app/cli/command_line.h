// Turns the program's arguments into a call of one command, and its outcome into an exit status.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace muster::cli {

enum class ExitStatus : std::uint8_t {
    Done = 0,
    /// A check failed, or two runs differ.
    Failed = 1,
    BadInput = 2,
    /// A fault in Muster or the machine.
    Fault = 3,
};

/// `arguments` are UTF-8, and start with the program's name.
ExitStatus runCommandLine(std::span<const std::string> arguments);

} // namespace muster::cli
