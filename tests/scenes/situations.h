// Situations that are known to break crowds.
#pragma once

#include "core/scenario/scenario.h"

#include <span>

namespace muster::scenes {

struct Situation {
    std::string_view name;
    Scenario (*make)();
    /// By when 95% must have arrived for good, at the default speed. Zero where the goals cannot be reached.
    double deadline = 0;
};

std::span<const Situation> situations();
Scenario situation(std::string_view name);

} // namespace muster::scenes
