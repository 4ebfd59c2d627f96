#include "tests/scenes/random_battle.h"

#include "core/scenario/check.h"
#include "core/scenario/field_writer.h"
#include "core/scenario/property.h"
#include "core/sim/command_check.h"
#include "tests/scenes/stage.h"

namespace muster::scenes {

RandomBattle::RandomBattle(std::uint32_t seed) : dice_(seed), scenario_(stage({30, 20})) {
    constexpr double widest = limits::mapExtent / 2;
    // The largest map takes seconds, so only a long series has any.
    if (const bool isLargest = seed % 50 == 49; isLargest || dice_.oneIn(6)) {
        const Vec2d half =
            isLargest ? Vec2d{widest, widest} : dice_.anyOf(std::array{Vec2d{widest, 20}, Vec2d{30, widest}});
        scenario_.map.bounds = Bounds{-half, half};
    }
    scenario_.sim.seed = seed;
    scenario_.sim.tickRate = static_cast<int>(dice_.within({10, 120}));
    scenario_.sim.gravity = dice_.within({1, 200});
    scenario_.sim.killDepth = dice_.within({0, 1000});
    addArchetype(scenario_);
    addArchetype(scenario_);
    for (Archetype& kind : scenario_.archetypes) {
        scramble(schemaOf<Archetype>(), &kind);
    }
    scenario_.variables.resize(dice_.below(2), {"mana"});
    shapeGround();
    drawMap();
    placeAgents();
    if (dice_.oneIn(3)) {
        addSpawner();
    }
    giveOrders();
}

std::vector<Command> RandomBattle::nextCommands() {
    if (scenario_.agents.empty() || !dice_.oneIn(3)) {
        return {};
    }
    const auto agent = static_cast<AgentId>(dice_.below(scenario_.agents.size()));
    const auto forAgent = [&] { return dice_.oneIn(2) ? anyEffect(agent) : anyControl(agent); };
    const Command command = dice_.oneIn(6) ? anyFieldChange() : forAgent();
    return isValidCommand(command, scenario_) ? std::vector{command} : std::vector<Command>();
}

Command RandomBattle::anyControl(AgentId agent) {
    const auto anyVelocity = [&] {
        const Interval range = dice_.oneIn(4) ? coordinateRange : Interval{-speedLimit, speedLimit};
        return Vec3d{dice_.within(range), dice_.within(range), dice_.within(range)};
    };
    const Point point = anywhere();
    const auto link = static_cast<LinkId>(dice_.below(3));
    const std::array<Command, 13> choices{
        LaunchCommand{agent, anyVelocity()},
        SlowCommand{agent, dice_.within({0, 1}), dice_.within({0, 2})},
        MoveCommand{agent, point},
        ReturnCommand{agent},
        StopCommand{agent},
        PossessCommand{agent, dice_.oneIn(2)},
        InputCommand{agent, anyVelocity().xy()},
        DriveCommand{agent, withHeight(point.xy, point.z.value_or(0)), dice_.within({-3600, 3600})},
        GateCommand{{}, dice_.oneIn(2)},
        AddLinkCommand{link, std::make_shared<const LinkSpec>(
                                 LinkSpec{static_cast<LinkKind>(dice_.below(enumCount<LinkKind>)), point,
                                          anywhere(), dice_.oneIn(2)})},
        RemoveLinkCommand{link},
        ViewerCommand{{}, Viewer{point}},
        OrderCommand{std::make_shared<const Order>(anyOrder())}};
    return dice_.anyOf(choices);
}

Command RandomBattle::anyEffect(AgentId agent) {
    const auto other = static_cast<AgentId>(dice_.below(scenario_.agents.size()));
    const auto anyTeam = [&] { return static_cast<TeamId>(dice_.below(3)); };
    const auto anyKind = [&] { return static_cast<ArchetypeId>(dice_.below(3)); };
    const auto one = [](auto value) { return ValueList(std::vector{value}); };
    const auto anySpeed = [&] { return dice_.within({-speedLimit, speedLimit}); };
    const std::array<Command, 17> choices{
        DamageCommand{agent, dice_.within({0, 1e9}), other},
        HealCommand{agent, dice_.within({0, 1e9})},
        BlastCommand{anywhere(), dice_.within({0.1, 100}), dice_.within({0, 200}), dice_.within({0, 1}),
                     dice_.within({0, speedLimit}), other},
        StunCommand{agent, dice_.within({0, 2})},
        ModifyCommand{agent, dice_.within({0, 2}), dice_.within({0, 100}), dice_.within({0, 100}),
                      dice_.within({-1e9, 1e9})},
        TeleportCommand{agent, one(anywhere())},
        ScaleCommand{agent, dice_.within({0.25, 4})},
        TeamCommand{agent, anyTeam()},
        BecomeCommand{agent, anyKind()},
        PuppetCommand{agent, dice_.oneIn(2)},
        StanceCommand{agent, static_cast<CombatStance>(dice_.below(enumCount<CombatStance>))},
        AllianceCommand{anyTeam(), anyTeam(), dice_.oneIn(2)},
        SteerCommand{.agents = agent, .velocities = one(Vec2d{anySpeed(), anySpeed()})},
        SteerCommand{.agents = agent,
                     .goals = one(anywhere()),
                     .speeds = one(std::abs(anySpeed())),
                     .yaws = one(dice_.within({-3600, 3600}))},
        TargetCommand{agent, one(other)},
        SetCommand{agent, {}, one(dice_.within(variableRange)), dice_.oneIn(2), Note("spell")},
        PlaceCommand{std::make_shared<const Placement>(Placement{.archetype = anyKind(),
                                                                 .team = anyTeam(),
                                                                 .position = {onMap()},
                                                                 .goal = anywhere(),
                                                                 .tag = AgentTag{7}})}};
    return dice_.anyOf(choices);
}

Command RandomBattle::anyFieldChange() {
    static const std::vector<Property> properties = propertiesOf(schemaOf<Archetype>());
    const Property& property = dice_.anyOf(properties);
    FieldCommand command{static_cast<ArchetypeId>(dice_.below(3)),
                         property.path(),
                         {toJsonText(property.field(), anyValue(property.field()).value_or(Value{}))}};
    command.team = dice_.oneIn(2) ? std::optional(static_cast<TeamId>(dice_.below(2))) : std::nullopt;
    // A whole group that comes or goes changes agents the most.
    if (dice_.oneIn(3)) {
        command.path = dice_.anyOf(std::array{"attack", "structure", "health", "sleep", "idle.follow"});
        command.value.text = dice_.oneIn(2) ? "{}" : "null";
    }
    return command;
}

Vec2d RandomBattle::onMap() {
    const Vec2d corner = scenario_.map.bounds->max - Vec2d{30, 20};
    return Vec2d{dice_.between(-29, 29), dice_.between(-19, 19)} + (dice_.oneIn(3) ? -corner : corner);
}

Point RandomBattle::anywhere() {
    Point point{dice_.oneIn(8) ? Vec2d{dice_.within(coordinateRange), dice_.within(coordinateRange)}
                               : onMap()};
    if (dice_.oneIn(8)) {
        point.z = dice_.within(dice_.oneIn(2) ? heightRange : coordinateRange);
    }
    return point;
}

Polygon RandomBattle::anyPolygon() {
    const Vec2d centre = onMap();
    // Unordered corners often cross, and a depth of zero leaves no area.
    const double depth = dice_.oneIn(5) ? 0 : 5;
    Polygon polygon(3 + dice_.below(4));
    for (Vec2d& corner : polygon) {
        corner = centre + Vec2d{dice_.between(-5, 5), dice_.between(-depth, depth)};
    }
    if (dice_.oneIn(8)) {
        polygon.back() = onMap();
    }
    return polygon;
}

Order RandomBattle::anyOrder() {
    Order order{.kind = dice_.anyOf(std::array{OrderKind::Move, OrderKind::AttackMove, OrderKind::Patrol}),
                .team = static_cast<TeamId>(dice_.below(2)),
                .goal = anywhere(),
                .queued = dice_.oneIn(4)};
    while (dice_.oneIn(3)) {
        order.via.push_back(anywhere().xy);
    }
    if (dice_.oneIn(2)) {
        order.formation = {.shape = static_cast<FormationShape>(dice_.below(4)),
                           .spacing = dice_.within({0.1, 50})};
    }
    if (dice_.oneIn(5)) {
        order = {.kind = OrderKind::Attack, .team = order.team};
        if (scenario_.map.gates.empty() || dice_.oneIn(2)) {
            order.target = AgentId{};
        } else {
            order.gate = scenario_.map.gates.front().name;
        }
    }
    return order;
}

template <typename Item>
Item* RandomBattle::tryToAdd(std::vector<Item>& list, Item item) {
    list.push_back(std::move(item));
    if (hasErrors(checkScenario(scenario_))) {
        list.pop_back();
        return nullptr;
    }
    return &list.back();
}

/// Changes about a fifth of the fields, and takes back each change that breaks a rule between fields.
void RandomBattle::scramble(const Schema& schema, void* owner) {
    for (const Field& field : schema.fields) {
        // It has no dice for an area or a file.
        if (field.isOptional && field.group != nullptr &&
            std::ranges::any_of(field.group->fields, &Field::isRequired)) {
            continue;
        }
        if (field.kind == FieldKind::Group && field.isOptional && !dice_.oneIn(3)) {
            field.resize(owner, 1);
            field.resize(owner, hasErrors(checkScenario(scenario_)) ? 0 : 1);
        }
        if (field.group != nullptr) {
            for (std::size_t nth = 0; nth < field.size(owner); ++nth) {
                scramble(*field.group, field.mutableItem(owner, nth));
            }
        } else if (field.kind == FieldKind::Choice || dice_.oneIn(5)) {
            const Value before = field.get(owner);
            field.set(owner, anyValue(field).value_or(before));
            if (hasErrors(checkScenario(scenario_))) {
                field.set(owner, before);
            }
        }
    }
}

std::optional<Value> RandomBattle::anyValue(const Field& field) {
    switch (field.kind) {
    case FieldKind::Choice:
        return static_cast<std::int64_t>(dice_.below(field.choices.size()));
    case FieldKind::Real:
        return dice_.within(field.range);
    case FieldKind::Integer:
        return static_cast<std::int64_t>(dice_.within(field.range));
    case FieldKind::Bool:
        return dice_.oneIn(2);
    case FieldKind::Interval: {
        Numbers ends{dice_.within(field.range), dice_.within(field.range)};
        std::ranges::sort(ends);
        return ends;
    }
    default:
        return std::nullopt;
    }
}

/// A peak or a pit, whose middle is level.
void RandomBattle::shapeGround() {
    const Vec2d size = scenario_.map.bounds->size();
    // Sculpting gives every cell a height of its own, which takes long on the largest map.
    while (size.x * size.y < 1e6 && dice_.oneIn(4)) {
        scenario_.map.sculpting.push_back({.kind = SculptKind::Flatten,
                                           .path = {onMap()},
                                           .radius = dice_.within(brushRadiusRange),
                                           .level = dice_.within(heightRange)});
    }
}

void RandomBattle::drawMap() {
    MapSpec& map = scenario_.map;
    for (auto left = dice_.below(6); left > 0; --left) {
        tryToAdd(map.obstacles, {anyPolygon()});
    }
    const auto anyHeight = [&] {
        return dice_.oneIn(4) ? dice_.within(heightRange) * 0.99 : dice_.between(0, 8);
    };
    const auto anySpan = [&] {
        const Vec2d foot = onMap();
        const Vec2d run{dice_.between(-20, 20), dice_.between(-20, 20)};
        return std::pair(withHeight(foot, 0), withHeight(foot + run, anyHeight()));
    };
    if (const auto [from, to] = anySpan(); dice_.oneIn(3)) {
        tryToAdd(map.ramps, {from, to});
    }
    if (const auto [from, to] = anySpan(); dice_.oneIn(4)) {
        tryToAdd(map.bridges, {withHeight(from.xy(), to.z), to, dice_.between(0.1, 30)});
    }
    if (dice_.oneIn(4)) {
        tryToAdd(map.gates, {.name = "gate",
                             .polygon = anyPolygon(),
                             .height = dice_.within({0.01, 1000}),
                             .health = dice_.within({0.001, 1e9})});
    }
    if (dice_.oneIn(4)) {
        map.areaKinds = {{"plain", dice_.within({0.1, 100})},
                         {"mud", dice_.within({0.1, 100}), dice_.oneIn(3)}};
        tryToAdd(map.areas, {"mud", anyPolygon()});
    }
}

void RandomBattle::placeAgents() {
    const Vec2d pile = onMap();
    for (auto left = dice_.below(40); left > 0; --left) {
        const Vec2d start = dice_.oneIn(5) ? pile : onMap();
        const std::array<std::optional<Point>, 4> goals{anywhere(), Point{pile}, Point{start}, std::nullopt};
        tryToAdd(scenario_.agents,
                 {.archetype = static_cast<ArchetypeId>(dice_.below(3)),
                  .team = static_cast<TeamId>(dice_.below(2)),
                  .position = {start, anywhere().z},
                  .yaw = dice_.within({-3600, 3600}),
                  .goal = dice_.anyOf(goals),
                  .scale = dice_.oneIn(4) ? dice_.within({0.25, 4}) : 1,
                  .control = dice_.oneIn(8) ? static_cast<Control>(dice_.below(3)) : Control::Own});
    }
}

void RandomBattle::addSpawner() {
    const Spawner plain{
        .squad = {},
        .archetypes = {{static_cast<ArchetypeId>(dice_.below(3))}},
        .generators = {{.position = {onMap()}, .spacing = {}, .columns = {}, .polygon = {}, .length = {}}},
        .goal = anywhere(),
        .lifetime = {}};
    if (Spawner* spawner = tryToAdd(scenario_.spawners, plain)) {
        scramble(schemaOf<Spawner>(), spawner);
        spawner->team = static_cast<TeamId>(dice_.below(2));
        spawner->count = static_cast<int>(dice_.below(40));
        spawner->waves = 1;
        spawner->start = dice_.between(0, 1);
    }
}

void RandomBattle::giveOrders() {
    for (auto left = dice_.below(3); left > 0; --left) {
        Order order = anyOrder();
        order.when.time = dice_.between(0, 1);
        tryToAdd(scenario_.orders, order);
    }
    if (dice_.oneIn(4)) {
        scenario_.logicLod.emplace().viewers.push_back({.position = anywhere()});
        scramble(*schemaOf<Scenario>().find("logicLod")->group, &*scenario_.logicLod);
    }
}

} // namespace muster::scenes
