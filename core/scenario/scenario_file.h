// Scenarios to and from JSON.
#pragma once

#include "core/base/input_error.h"
#include "core/scenario/scenario.h"

namespace muster {

inline constexpr std::string_view scenarioFormat = "muster.scenario";
inline constexpr int scenarioVersion = 1;

/// Throws an InputError with every problem found. Warnings alone do not throw: `checkScenario` gives them.
Scenario loadScenario(const std::filesystem::path& file);

/// As `loadScenario`. `file` names the text in problems, and its folder is where relative paths start.
Scenario parseScenario(std::string_view json, const std::filesystem::path& file = {});

/// Atomic. Equal scenarios give equal bytes. One that could not be loaded again is refused with InputError.
void saveScenario(const Scenario& scenario, const std::filesystem::path& file);

/// Whether fields at their default are written. The items of a list, such as agents, always omit them.
enum class Defaults : std::uint8_t { Omit, Keep };

/// The text that `saveScenario` would write to `file`.
std::string formatScenario(const Scenario& scenario, const std::filesystem::path& file = {},
                           Defaults defaults = Defaults::Omit);

} // namespace muster
