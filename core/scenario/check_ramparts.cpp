#include "core/scenario/check_ramparts.h"

#include "core/scenario/rampart_layout.h"

#include <fmt/format.h>

namespace muster {
namespace {

// Each parapet is tested against every walkway and platform. docs/limits.md states the same figures.
constexpr std::size_t mostRampartPoints = 2'000;
constexpr std::size_t mostRampartFixtures = 1'000;
constexpr double mostRampartKilometres = 30;

/// Empty if the map is within the limits.
std::optional<std::string> excessOfRamparts(const MapSpec& map) {
    std::size_t points = 0;
    double metres = 0;
    for (const RampartSpec& rampart : map.ramparts) {
        points += rampart.path.size();
        metres += RampartLine(rampart, 0).length();
    }
    const std::size_t fixtures = map.towers.size() + map.stairs.size() + map.gatehouses.size();
    if (points > mostRampartPoints) {
        return fmt::format("have {} points in all, and the limit is {}", points, mostRampartPoints);
    }
    if (metres > mostRampartKilometres * 1000) {
        return fmt::format("are {:.1f} km long in all, and the limit is {} km", metres / 1000,
                           mostRampartKilometres);
    }
    if (fixtures > mostRampartFixtures) {
        return fmt::format("have {} towers, stairs and gatehouses, and the limit is {}", fixtures,
                           mostRampartFixtures);
    }
    return std::nullopt;
}

} // namespace

void checkRamparts(const MapSpec& map, Problems& problems) {
    if (const std::optional<std::string> excess = excessOfRamparts(map)) {
        problems.push_back({{}, "map.ramparts", *excess});
        return;
    }
    const RampartLayout layout(map);
    for (std::size_t index = 0; index < map.ramparts.size(); ++index) {
        if (layout.lines()[index].legs().empty()) {
            problems.push_back({{},
                                fmt::format("map.ramparts[{}].path", index),
                                "has no length, so nothing is built",
                                Severity::Warning});
        }
    }
    const auto checkJoined = [&](const auto& specs, std::string_view list) {
        for (std::size_t index = 0; index < specs.size(); ++index) {
            if (!layout.planOf(specs[index])) {
                problems.push_back(
                    {{},
                     fmt::format("map.{}[{}].position", list, index),
                     fmt::format("has no rampart within {} m, so nothing is built", rampartReach),
                     Severity::Warning});
            }
        }
    };
    checkJoined(map.towers, "towers");
    checkJoined(map.stairs, "stairs");
    checkJoined(map.gatehouses, "gatehouses");
}

} // namespace muster
