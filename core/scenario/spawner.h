// Agents made by the hundred: what, where and when.
#pragma once

#include "core/base/limits.h"
#include "core/scenario/orders.h"

namespace muster {

/// A spawner's place in the scenario's list.
enum class SpawnerId : std::uint16_t {};

inline constexpr Interval weightRange{0, 1e6};

struct SpawnedArchetype {
    ArchetypeId archetype{};
    double weight = 1;

    bool operator==(const SpawnedArchetype&) const = default;

    static void describe(auto& field) {
        field(&SpawnedArchetype::archetype, "archetype", "The name of an archetype.").required();
        field(&SpawnedArchetype::weight, "weight", Unit::None, weightRange,
              "Its share of a wave, relative to the other archetypes.");
    }
};

enum class GeneratorShape : std::uint8_t { Grid, Ring, Area, Line, Formation };

constexpr std::string_view enumName(GeneratorShape shape) {
    switch (shape) {
    case GeneratorShape::Grid:
        return "grid";
    case GeneratorShape::Ring:
        return "ring";
    case GeneratorShape::Area:
        return "area";
    case GeneratorShape::Line:
        return "line";
    case GeneratorShape::Formation:
        return "formation";
    }
    return {};
}

struct Generator {
    GeneratorShape shape = GeneratorShape::Grid;
    double weight = 1;
    Point position;
    double yaw = 0;
    std::optional<double> spacing;
    std::optional<int> columns;
    double radius = 10;
    std::optional<Polygon> polygon;
    std::optional<double> length;
    FormationShape formation = FormationShape::Box;

    bool operator==(const Generator&) const = default;

    static void describe(auto& field) {
        field(&Generator::shape, "shape", "The pattern of its places.");
        field(&Generator::weight, "weight", Unit::None, weightRange,
              "Its share of a wave, relative to the other generators.");
        field(&Generator::position, "position", Unit::Metres, coordinateRange,
              "The pattern's centre; for a formation, the middle of its front rank.")
            .required();
        field(&Generator::yaw, "yaw", Unit::Degrees, {-3600, 3600},
              "The way that the pattern and its agents face. On a ring, 0 faces outward.");
        field(&Generator::spacing, "spacing", Unit::Metres, {0.1, 100},
              "Between neighbouring places. Left out: three times the largest radius.");
        field(&Generator::columns, "columns", Unit::None, {1, 2000},
              "How many stand abreast in a grid. Left out: as many as make it square.");
        field(&Generator::radius, "radius", Unit::Metres, {0, 8000},
              "Of a ring, or of an area that has no polygon.");
        field(&Generator::polygon, "polygon", Unit::Metres, {-16'000, 16'000},
              "An area's outline, with its corners relative to `position`.")
            .count(3, 256);
        field(&Generator::length, "length", Unit::Metres, {0, 16'000},
              "Of a line, which lies across the way it faces. Left out: all stand in one rank.");
        field(&Generator::formation, "formation", "A formation's shape.");
    }
};

/// An order that goes to each wave of a spawner.
struct WaveOrder {
    OrderKind kind = OrderKind::AttackMove;
    std::optional<Point> goal = std::nullopt;
    std::vector<Vec2d> via{};
    std::optional<AgentId> target = std::nullopt;
    std::optional<std::string> gate = std::nullopt;
    std::optional<FormationSpec> formation = std::nullopt;

    /// It is addressed to nobody yet.
    Order toOrder() const {
        return {
            .kind = kind, .goal = goal, .via = via, .target = target, .gate = gate, .formation = formation};
    }

    bool operator==(const WaveOrder&) const = default;

    static void describe(auto& field) {
        field(&WaveOrder::kind, "kind", "What is ordered.").required();
        field(&WaveOrder::goal, "goal", Unit::Metres, coordinateRange,
              "Where a move, an attack-move or a patrol leads.");
        field(&WaveOrder::via, "via", Unit::Metres, coordinateRange, "Waypoints on the way to the goal.");
        field(&WaveOrder::target, "target", Unit::None, {0, 2e9}, "The id of the agent to attack.");
        field(&WaveOrder::gate, "gate", "The name of the gate to attack.");
        field(&WaveOrder::formation, "formation", "They go, and then stand, in this formation.");
    }
};

struct Spawner {
    TeamId team{};
    std::string squad;
    int count = 1;
    std::vector<SpawnedArchetype> archetypes;
    std::vector<Generator> generators;
    std::optional<Point> goal;
    double start = 0;
    int waves = 1;
    double interval = 10;
    std::optional<double> lifetime;
    std::optional<Trigger> when = std::nullopt;
    std::vector<WaveOrder> orders{};
    EditorInfo editor{};

    bool operator==(const Spawner&) const = default;

    static void describe(auto& field) {
        field(&Spawner::team, "team", Unit::None, teamRange, "The side that its agents are on.");
        field(&Spawner::squad, "squad", "The squad that its agents join.");
        field(&Spawner::count, "count", Unit::None, {0, limits::agents}, "Agents in each wave.");
        field(&Spawner::archetypes, "archetypes", "What it makes.")
            .count(1, limits::spawnerShares)
            .required();
        field(&Spawner::generators, "generators", "Where it makes them.")
            .count(1, limits::spawnerShares)
            .required();
        field(&Spawner::goal, "goal", Unit::Metres, coordinateRange,
              "Where its agents go. Left out: they follow the standing orders of their squad or team.");
        field(&Spawner::start, "start", Unit::Seconds, {0, 1e6}, "When the first wave comes.");
        field(&Spawner::waves, "waves", Unit::None, {0, 1e6},
              "How many waves come by themselves. With 0 it waits for a command.");
        field(&Spawner::interval, "interval", Unit::Seconds, {0.001, 1e6}, "From one wave to the next.");
        field(&Spawner::lifetime, "lifetime", Unit::Seconds, {0.001, 1e6},
              "An agent is despawned this long after it came. Left out: it stays.");
        field(&Spawner::when, "when",
              "Its waves come each time that this fires, and `start` counts from then. Left out: once, from "
              "the start.");
        field(&Spawner::orders, "orders", "What each wave does, one after another. They replace `goal`.")
            .count(0, limits::spawnerShares);
        describeEditorInfo<Spawner>(field);
    }
};

} // namespace muster
