// What a scenario says must happen in it, for `muster check`. No run depends on it.
#pragma once

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/scenario/editor_info.h"

namespace muster {

enum class ExpectationKind : std::uint8_t { Wins, Arrives, NoIncident, Hash };

constexpr std::string_view enumName(ExpectationKind kind) {
    switch (kind) {
    case ExpectationKind::Wins:
        return "wins";
    case ExpectationKind::Arrives:
        return "arrives";
    case ExpectationKind::NoIncident:
        return "noIncident";
    case ExpectationKind::Hash:
        return "hash";
    }
    return {};
}

/// What can go wrong in a run. docs/debugging.md says what counts as each.
enum class IncidentKind : std::uint8_t { Stuck, Unreachable, Jitter, Orbit, Overlap, Fell };

constexpr std::string_view enumName(IncidentKind kind) {
    switch (kind) {
    case IncidentKind::Stuck:
        return "stuck";
    case IncidentKind::Unreachable:
        return "unreachable";
    case IncidentKind::Jitter:
        return "jitter";
    case IncidentKind::Orbit:
        return "orbit";
    case IncidentKind::Overlap:
        return "overlap";
    case IncidentKind::Fell:
        return "fell";
    }
    return {};
}

struct Expectation {
    ExpectationKind kind = ExpectationKind::Wins;
    double by = 60;
    std::optional<TeamId> team = std::nullopt;
    std::vector<int> agents{};
    double share = 1;
    std::optional<IncidentKind> incident = std::nullopt;
    std::optional<int> tick = std::nullopt;
    std::optional<std::string> hash = std::nullopt;
    EditorInfo editor{};

    bool operator==(const Expectation&) const = default;

    static void describe(auto& field) {
        field(&Expectation::kind, "kind", "What is expected.").required();
        field(&Expectation::by, "by", Unit::Seconds, {0, 1e6},
              "The time by which the team has won, the agents have arrived, or no incident has happened.");
        field(&Expectation::team, "team", Unit::None, teamRange,
              "The team that wins. For an arrival or an incident, only its agents count.");
        field(&Expectation::agents, "agents", Unit::None, {0, 2e9},
              "For an arrival or an incident, only the agents with these ids count.");
        field(&Expectation::share, "share", Unit::None, {0.001, 1},
              "The least share, of those that were sent somewhere, that must arrive.");
        field(&Expectation::incident, "incident",
              "The kind of incident that must not happen. Left out: any.");
        field(&Expectation::tick, "tick", Unit::None, {0, 1e9}, "The tick that `hash` is of.");
        field(&Expectation::hash, "hash", "Sixteen hex digits, as `muster run --ticks` prints them.");
        describeEditorInfo<Expectation>(field);
    }
};

/// Each must have the fields that its kind needs, and none that it would ignore.
void checkExpectations(const std::vector<Expectation>& expectations, Problems& problems);

} // namespace muster
