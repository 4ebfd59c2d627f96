// What a scenario says of its teams, and of the numbers that a game keeps on agents.
#pragma once

#include "core/math/ids.h"
#include "core/scenario/field_types.h"

#include <span>
#include <string>

namespace muster {

struct TeamSpec {
    TeamId team{};
    std::string name{};
    std::optional<std::string> color = std::nullopt;

    /// As 0xRRGGBB. Empty if it has none, or none that can be read.
    std::optional<std::uint32_t> rgb() const;

    bool operator==(const TeamSpec&) const = default;

    static void describe(auto& field) {
        field(&TeamSpec::team, "team", Unit::None, teamRange, "The team's number.").required();
        field(&TeamSpec::name, "name", "What reports and the editor call it.");
        field(&TeamSpec::color, "color", "Such as `#3366cc`. Left out: the editor's own for that number.");
    }
};

struct AllianceSpec {
    std::vector<int> teams;

    bool operator==(const AllianceSpec&) const = default;

    static void describe(auto& field) {
        field(&AllianceSpec::teams, "teams", Unit::None, teamRange,
              "The teams that do not fight one another.")
            .count(0, 256);
    }
};

/// A variable's place in the scenario's list.
enum class VariableId : std::uint8_t {};

/// A double holds every whole number up to this, so an id can be kept in a variable.
inline constexpr Interval variableRange{-0x1p53, 0x1p53};

struct VariableSpec {
    std::string name;
    double initial = 0;

    bool operator==(const VariableSpec&) const = default;

    static void describe(auto& field) {
        field(&VariableSpec::name, "name",
              "Letters, digits and `_`. Commands, filters and plots know it by this.")
            .required();
        field(&VariableSpec::initial, "initial", Unit::None, variableRange, "What each agent starts with.");
    }
};

/// Its name in the list, or else such as "Team 1".
std::string nameOfTeam(std::span<const TeamSpec> teams, TeamId team);

} // namespace muster
