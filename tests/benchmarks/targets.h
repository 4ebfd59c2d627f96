// The project's speed targets. Each benchmark notes how it fared, and the table is printed last.
#pragma once

#include <cstdint>
#include <string>

namespace muster::bench {

enum class Bound : std::uint8_t { AtLeast, AtMost };

struct Target {
    std::string what;
    double measured = 0;
    Bound bound{};
    double limit = 0;
    std::string unit = "x";
};

void noteTarget(Target target);

/// Prints nothing if none was noted.
void printTargets();

} // namespace muster::bench
