#include "tests/scenes/random_battle.h"

#include "core/scenario/check.h"
#include "tests/scenes/stage.h"

namespace muster::scenes {

RandomBattle::RandomBattle(std::uint32_t seed) : random_(seed), scenario_(stage({30, 20})) {
    if (oneIn(4)) {
        scenario_.map.bounds = Bounds{{-limits::mapExtent / 2, -20}, {limits::mapExtent / 2, 20}};
    }
    scenario_.sim.seed = seed;
    scenario_.sim.tickRate = static_cast<int>(within({10, 120}));
    scenario_.sim.gravity = within({1, 200});
    addArchetype(scenario_);
    addArchetype(scenario_);
    for (Archetype& kind : scenario_.archetypes) {
        scramble(schemaOf<Archetype>(), &kind);
    }
    drawMap();
    placeAgents();
    giveOrders();
}

std::vector<Command> RandomBattle::nextCommands() {
    if (scenario_.agents.empty() || !oneIn(3)) {
        return {};
    }
    const auto agent = static_cast<AgentId>(random_() % scenario_.agents.size());
    const std::array<Command, 5> choices{
        LaunchCommand{agent, {within({-100, 100}), within({-100, 100}), within({-100, 100})}},
        SlowCommand{agent, within({0, 1}), within({0, 2})}, MoveCommand{agent, {onMap()}},
        ReturnCommand{agent}, StopCommand{agent}};
    return {choices[random_() % choices.size()]};
}

double RandomBattle::between(double low, double high) {
    return lerp(low, high, static_cast<double>(random_()) / 0x1p32);
}

double RandomBattle::within(Interval range) {
    if (oneIn(2)) {
        return oneIn(2) ? range.low : range.high;
    }
    return between(range.low, range.high);
}

Vec2d RandomBattle::onMap() {
    // On a long map all happens at the two ends, where the numbers are largest.
    const double end = scenario_.map.bounds->max.x - 30;
    return {between(-29, 29) + (oneIn(3) ? -end : end), between(-19, 19)};
}

void RandomBattle::drawMap() {
    for (auto left = random_() % 6; left > 0; --left) {
        const Vec2d centre = onMap();
        // Unordered corners often cross, and a depth of zero leaves no area.
        const double depth = oneIn(5) ? 0 : 5;
        Polygon polygon(3 + random_() % 4);
        for (Vec2d& corner : polygon) {
            corner = centre + Vec2d{between(-5, 5), between(-depth, depth)};
        }
        scenario_.map.obstacles.push_back({polygon});
        if (hasErrors(checkScenario(scenario_))) {
            scenario_.map.obstacles.pop_back();
        }
    }
    if (oneIn(3)) {
        const Vec2d foot = onMap();
        const Vec2d top{foot.x + between(-20, 20), between(-19, 19)};
        scenario_.map.ramps.push_back({withHeight(foot, 0), withHeight(top, between(0, 8))});
    }
}

/// Changes about a fifth of the fields, and takes back each change that breaks a rule between fields.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the schema.
void RandomBattle::scramble(const Schema& schema, void* owner) {
    for (const Field& field : schema.fields) {
        if (field.kind == FieldKind::Group) {
            if (field.isOptional && !oneIn(3)) {
                field.resize(owner, 1);
                field.resize(owner, hasErrors(checkScenario(scenario_)) ? 0 : 1);
            }
            if (field.size(owner) > 0) {
                scramble(*field.group, field.mutableItem(owner, 0));
            }
            continue;
        }
        if (field.kind != FieldKind::Choice && !oneIn(5)) {
            continue;
        }
        Value value;
        if (field.kind == FieldKind::Choice) {
            value = static_cast<std::int64_t>(random_() % field.choices.size());
        } else if (field.kind == FieldKind::Real) {
            value = within(field.range);
        } else if (field.kind == FieldKind::Integer) {
            value = static_cast<std::int64_t>(within(field.range));
        } else if (field.kind == FieldKind::Bool) {
            value = oneIn(2);
        } else {
            continue;
        }
        const Value before = field.get(owner);
        field.set(owner, value);
        if (hasErrors(checkScenario(scenario_))) {
            field.set(owner, before);
        }
    }
}

void RandomBattle::placeAgents() {
    const Vec2d pile = onMap();
    for (auto left = random_() % 40; left > 0; --left) {
        const Vec2d start = oneIn(5) ? pile : onMap();
        const std::array<std::optional<Vec2d>, 4> goals{onMap(), pile, start, std::nullopt};
        const std::optional<Vec2d> goal = goals[random_() % goals.size()];
        Placement& agent = place(scenario_, start, goal, static_cast<ArchetypeId>(random_() % 3));
        agent.team = static_cast<TeamId>(random_() % 2);
        agent.scale = oneIn(4) ? within({0.25, 4}) : 1;
        if (hasErrors(checkScenario(scenario_))) {
            scenario_.agents.pop_back();
        }
    }
}

void RandomBattle::giveOrders() {
    for (auto left = random_() % 3; left > 0; --left) {
        const std::array kinds{OrderKind::Move, OrderKind::AttackMove, OrderKind::Patrol};
        Order order{.kind = kinds[random_() % kinds.size()],
                    .team = static_cast<TeamId>(random_() % 2),
                    .goal = Point{onMap()}};
        order.when.time = between(0, 1);
        scenario_.orders.push_back(order);
        if (oneIn(2)) {
            scenario_.orders.back().formation = {.shape = static_cast<FormationShape>(random_() % 4),
                                                 .spacing = within({0.1, 50})};
        }
        if (hasErrors(checkScenario(scenario_))) {
            scenario_.orders.pop_back();
        }
    }
    if (oneIn(4)) {
        scenario_.logicLod.emplace().viewers.push_back({.position = {onMap()}});
        scenario_.logicLod->farTickRate = within({1, 120});
    }
}

} // namespace muster::scenes
