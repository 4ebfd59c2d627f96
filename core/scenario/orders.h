// A battle's script: orders, the triggers that give them, and the conditions that end the battle.
#pragma once

#include "core/base/enums.h"
#include "core/base/limits.h"
#include "core/scenario/editor_info.h"
#include "core/scenario/formation_shape.h"

namespace muster {

struct AreaEntered {
    Bounds area;
    std::optional<TeamId> team = std::nullopt;
    std::optional<std::string> squad = std::nullopt;
    int count = 1;

    bool operator==(const AreaEntered&) const = default;

    static void describe(auto& field) {
        field(&AreaEntered::area, "area", Unit::Metres, coordinateRange, "The rectangle.").required();
        field(&AreaEntered::team, "team", Unit::None, teamRange, "Only this team's agents count.");
        field(&AreaEntered::squad, "squad", "Only this squad's agents count.");
        field(&AreaEntered::count, "count", Unit::None, {1, limits::agents},
              "How many must be in it at once.");
    }
};

struct Losses {
    std::optional<TeamId> team = std::nullopt;
    std::optional<std::string> squad = std::nullopt;
    double share = 1;

    bool operator==(const Losses&) const = default;

    static void describe(auto& field) {
        field(&Losses::team, "team", Unit::None, teamRange, "The team that has lost them. Or give `squad`.");
        field(&Losses::squad, "squad", "The squad that has lost them.");
        field(&Losses::share, "share", Unit::None, {0.001, 1},
              "Of all that it has had, less the despawned. 1 is every one, with no wave still to come.");
    }
};

struct Repeat {
    double after = 10;
    std::optional<int> times = std::nullopt;

    bool operator==(const Repeat&) const = default;

    static void describe(auto& field) {
        field(&Repeat::after, "after", Unit::Seconds, {0.001, 1e6},
              "This long after it has fired, its conditions are watched again.");
        field(&Repeat::times, "times", Unit::None, {1, 1e6}, "How often it fires in all.")
            .whenAbsent("without end");
    }
};

/// Holds when all of its conditions do. With none, it holds from the first tick.
struct Trigger {
    double time = 0;
    std::optional<AreaEntered> entered = std::nullopt;
    std::optional<Losses> losses = std::nullopt;
    std::optional<std::string> gateDestroyed = std::nullopt;
    double delay = 0;
    std::optional<Repeat> repeat = std::nullopt;

    bool operator==(const Trigger&) const = default;

    static void describe(auto& field) {
        field(&Trigger::time, "time", Unit::Seconds, {0, 1e6}, "Not before this time.");
        field(&Trigger::entered, "entered", "Agents are in an area.");
        field(&Trigger::losses, "losses", "A team or a squad has lost a share of its agents.");
        field(&Trigger::gateDestroyed, "gateDestroyed", "The gate of this name has fallen.");
        field(&Trigger::delay, "delay", Unit::Seconds, {0, 1e6},
              "It fires this long after all of these hold.");
        field(&Trigger::repeat, "repeat", "Makes it fire more than once.");
    }
};

struct FormationSpec {
    static constexpr double leastSpacing = 0.1;
    static constexpr double mostSpacing = 50;

    FormationShape shape = FormationShape::Box;
    std::optional<double> spacing = std::nullopt;
    std::optional<double> yaw = std::nullopt;

    bool operator==(const FormationSpec&) const = default;

    static void describe(auto& field) {
        field(&FormationSpec::shape, "shape", "How its slots lie.");
        field(&FormationSpec::spacing, "spacing", Unit::Metres, {leastSpacing, mostSpacing},
              "Between two slots. Left out: 0.6 m more than the widest member.");
        field(&FormationSpec::yaw, "yaw", Unit::Degrees, {-3600, 3600},
              "The way it faces at its goal. Left out: the way it came.");
    }
};

enum class OrderKind : std::uint8_t { Move, AttackMove, Attack, Hold, Patrol, Stop, OpenGate, ShutGate };

constexpr std::string_view enumName(OrderKind kind) {
    switch (kind) {
    case OrderKind::Move:
        return "move";
    case OrderKind::AttackMove:
        return "attackMove";
    case OrderKind::Attack:
        return "attack";
    case OrderKind::Hold:
        return "hold";
    case OrderKind::Patrol:
        return "patrol";
    case OrderKind::Stop:
        return "stop";
    case OrderKind::OpenGate:
        return "openGate";
    case OrderKind::ShutGate:
        return "shutGate";
    }
    return {};
}

struct Order {
    OrderKind kind = OrderKind::Move;
    std::optional<std::string> squad = std::nullopt;
    std::optional<TeamId> team = std::nullopt;
    std::vector<int> agents{};
    std::optional<Point> goal = std::nullopt;
    std::vector<Vec2d> via{};
    std::optional<AgentId> target = std::nullopt;
    std::optional<std::string> gate = std::nullopt;
    std::optional<FormationSpec> formation = std::nullopt;
    bool queued = false;
    Trigger when{};
    EditorInfo editor{};

    bool worksGate() const { return kind == OrderKind::OpenGate || kind == OrderKind::ShutGate; }
    bool travels() const {
        return kind == OrderKind::Move || kind == OrderKind::AttackMove || kind == OrderKind::Patrol;
    }

    bool operator==(const Order&) const = default;

    static void describe(auto& field) {
        constexpr Interval ids{0, 2e9};
        field(&Order::kind, "kind", "What is ordered.").required();
        field(&Order::squad, "squad", "It goes to the squad of this name.");
        field(&Order::team, "team", Unit::None, teamRange, "It goes to all of this team.");
        field(&Order::agents, "agents", Unit::None, ids, "It goes to the agents with these ids.");
        field(&Order::goal, "goal", Unit::Metres, coordinateRange,
              "Where a move, an attack-move or a patrol leads.");
        field(&Order::via, "via", Unit::Metres, coordinateRange, "Waypoints on the way to the goal.");
        field(&Order::target, "target", Unit::None, ids, "The id of the agent to attack.");
        field(&Order::gate, "gate", "The name of the gate to attack, open or shut.");
        field(&Order::formation, "formation", "They go, and then stand, in this formation.");
        field(&Order::queued, "queued",
              "Whether it waits for their earlier orders. If not, it replaces them.");
        field(&Order::when, "when", "When it is given. Left out: at the start.");
        describeEditorInfo<Order>(field);
    }
};

struct Victory {
    TeamId team{};
    Trigger when{};
    EditorInfo editor{};

    bool operator==(const Victory&) const = default;

    static void describe(auto& field) {
        field(&Victory::team, "team", Unit::None, teamRange, "The team that wins.").required();
        field(&Victory::when, "when", "When it does.").required();
        describeEditorInfo<Victory>(field);
    }
};

} // namespace muster
