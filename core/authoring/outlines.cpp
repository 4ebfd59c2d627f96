// What each kind of object looks like from above.
#include "core/agents/pattern.h"
#include "core/authoring/resize_handles.h"
#include "core/authoring/script_text.h"
#include "core/authoring/shapes.h"
#include "core/scenario/rampart_layout.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace muster {
namespace {

using Outlines = std::vector<Outline>;
using Role = Outline::Role;

Outline through(Role role, std::span<const Vec2d> corners, std::optional<double> z = {}, double height = 0) {
    Outline outline{role, {}, height};
    for (const Vec2d corner : corners) {
        outline.points.push_back({corner, z});
    }
    return outline;
}

Outline circleAt(const Point& centre, double radius) {
    constexpr int sides = 24;
    Outline outline;
    for (int side = 0; side < sides; ++side) {
        outline.points.push_back({centre.xy + headingOf(360.0 * side / sides) * radius, centre.z});
    }
    return outline;
}

/// `box` is relative to `origin`, with x along `degrees`.
Outline turnedBox(const Point& origin, double degrees, const Bounds& box, double height = 0) {
    const Vec2d along = headingOf(degrees);
    const auto at = [&](double x, double y) { return origin.xy + along * x + leftOf(along) * y; };
    return through(Role::Body,
                   std::array{at(box.min.x, box.min.y), at(box.max.x, box.min.y), at(box.max.x, box.max.y),
                              at(box.min.x, box.max.y)},
                   origin.z, height);
}

Outline facing(const Point& from, double degrees, double reach) {
    return {Role::Arrow, {from, {from.xy + headingOf(degrees) * reach, from.z}}};
}

Outlines draw(const Scenario& /*scenario*/, const Archetype& /*archetype*/) {
    return {};
}

Outlines draw(const Scenario& /*scenario*/, const Expectation& /*expectation*/) {
    return {};
}

Outlines draw(const Scenario& /*scenario*/, const MeshSource& mesh) {
    const Point origin{mesh.position.xy(), mesh.position.z};
    return {circleAt(origin, 1), facing(origin, mesh.rotation, 3)};
}

template <typename Prism>
    requires requires(Prism prism) { prism.base; }
Outlines draw(const Scenario& /*scenario*/, const Prism& prism) {
    return {through(Role::Body, prism.polygon, prism.base, prism.height)};
}

Outlines draw(const Scenario& /*scenario*/, const BoxSpec& box) {
    const Vec2d half = box.size.xy() / 2.0;
    return {turnedBox({box.position.xy(), box.position.z}, box.rotation, {-half, half}, box.size.z)};
}

template <typename Span>
    requires requires(Span span) { span.from; }
Outlines draw(const Scenario& /*scenario*/, const Span& span) {
    const Vec2d aside = leftOf(unit(span.to.xy() - span.from.xy())) * (span.width / 2);
    return {{Role::Body,
             {{span.from.xy() - aside, span.from.z},
              {span.to.xy() - aside, span.to.z},
              {span.to.xy() + aside, span.to.z},
              {span.from.xy() + aside, span.from.z}}}};
}

/// Its path comes first, since that is where corners are added.
Outlines draw(const Scenario& /*scenario*/, const RampartSpec& rampart) {
    constexpr double arrowLength = 3;
    Outlines outlines{through(Role::Polyline, rampart.path)};
    if (rampart.closed && !rampart.path.empty()) {
        outlines.front().points.push_back({rampart.path.front()});
    }
    const RampartLine line(rampart, 0);
    const double half = line.halfWidth();
    for (const PathLeg& leg : line.legs()) {
        const auto start = [&](double left) { return leg.at(left * leg.startSkew, left); };
        const auto end = [&](double left) { return leg.at(leg.length + left * leg.endSkew, left); };
        outlines.push_back(through(Role::Body, std::array{start(-half), end(-half), end(half), start(half)}));
        const RampartSpot middle = line.at(leg.start + leg.length / 2);
        outlines.push_back(
            through(Role::Arrow, std::array{middle.at(0, half), middle.at(0, half + arrowLength)}));
    }
    return outlines;
}

/// For a tower, stairs or a gatehouse that joins no rampart.
Outlines drawStray(Vec2d position) {
    return {circleAt({position}, 2)};
}

Outlines draw(const Scenario& scenario, const TowerSpec& tower) {
    const std::optional<TowerPlan> plan = RampartLayout(scenario.map).planOf(tower);
    return plan ? Outlines{through(Role::Body, plan->outline())} : drawStray(tower.position);
}

Outlines draw(const Scenario& scenario, const StairsSpec& stairs) {
    const std::optional<StairsPlan> plan = RampartLayout(scenario.map).planOf(stairs);
    if (!plan) {
        return drawStray(stairs.position);
    }
    const double foot = plan->lengthFor(scenario.map.ramparts[plan->spot.rampart].height);
    return {through(Role::Body, plan->outline({-plan->width / 2, foot})),
            through(Role::Arrow, std::array{plan->middleAt(foot), plan->middleAt(0)})};
}

Outlines draw(const Scenario& scenario, const GatehouseSpec& gatehouse) {
    const std::optional<GatehousePlan> plan = RampartLayout(scenario.map).planOf(gatehouse);
    if (!plan) {
        return drawStray(gatehouse.position);
    }
    Outlines outlines{through(Role::Body, plan->spot.rectangle(plan->along(), plan->out()))};
    for (const TowerPlan& turret : plan->turrets()) {
        outlines.push_back(through(Role::Body, turret.outline()));
    }
    return outlines;
}

Outlines draw(const Scenario& /*scenario*/, const LinkSpec& link) {
    constexpr double endRadius = 0.6;
    return {{link.oneWay ? Role::Arrow : Role::Polyline, {link.from, link.to}},
            circleAt(link.from, endRadius),
            circleAt(link.to, endRadius)};
}

Outlines draw(const Scenario& /*scenario*/, const AreaSpec& area) {
    return {through(Role::Body, area.polygon)};
}

template <typename Stroke>
    requires requires(Stroke stroke) { stroke.path; }
Outlines draw(const Scenario& /*scenario*/, const Stroke& stroke) {
    return {through(Role::Polyline, stroke.path), circleAt({stroke.path.front()}, stroke.radius),
            circleAt({stroke.path.back()}, stroke.radius)};
}

Outlines draw(const Scenario& scenario, const Placement& agent) {
    if (const Archetype& archetype = scenario.archetypeOf(agent); archetype.structure) {
        return {structureOutline(archetype, agent)};
    }
    const double radius = scenario.archetypeOf(agent).collider.radius * agent.scale;
    Outlines outlines{circleAt(agent.position, radius), facing(agent.position, agent.yaw, 2.5 * radius)};
    if (agent.goal) {
        outlines.push_back({Role::Arrow, {agent.position, *agent.goal}});
    }
    return outlines;
}

/// The ground that the pattern takes if nothing is in its way.
Outline groundOf(const Generator& generator, std::size_t count, double spacing) {
    if (generator.shape == GeneratorShape::Area && generator.polygon) {
        Outline outline = through(Role::Body, *generator.polygon, generator.position.z);
        for (Point& corner : outline.points) {
            corner.xy += generator.position.xy;
        }
        return outline;
    }
    if (generator.shape == GeneratorShape::Area || generator.shape == GeneratorShape::Ring) {
        return circleAt(generator.position, generator.radius);
    }
    Pattern pattern(generator, count, spacing, RandomStream(0, 0));
    const Vec2d along = headingOf(generator.yaw);
    Bounds box;
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2d offset =
            pattern.next().value_or(Spot{generator.position.xy}).position - generator.position.xy;
        const Vec2d local{dot(offset, along), cross(along, offset)};
        box = {{min(box.min.x, local.x), min(box.min.y, local.y)},
               {max(box.max.x, local.x), max(box.max.y, local.y)}};
    }
    const Vec2d margin{spacing / 2, spacing / 2};
    return turnedBox(generator.position, generator.yaw, {box.min - margin, box.max + margin});
}

/// `effect` is what the trigger sets off.
Outlines drawTrigger(const Scenario& scenario, const Trigger& trigger, const std::string& effect) {
    if (!trigger.entered) {
        return {};
    }
    Outline area = through(Role::Body, cornersOfBox(trigger.entered->area));
    area.anchor = area.points.front();
    area.label = describeEntrants(scenario, *trigger.entered) + " here → " + effect;
    return {area};
}

std::string nameOr(const EditorInfo& editor, const std::string& otherwise) {
    return editor.name.empty() ? otherwise : editor.name;
}

/// The middle of those that an order goes to, judged from a sample of a large army.
std::optional<Vec2d> startOf(const Scenario& scenario, const Order& order) {
    Vec2d sum;
    double count = 0;
    const auto add = [&](Vec2d at, double weight) {
        sum += at * weight;
        count += weight;
    };
    for (const int id : order.agents) {
        if (std::cmp_less(id, scenario.agents.size())) {
            add(scenario.agents[id].position.xy, 1);
        }
    }
    for (const Spawner& spawner : scenario.spawners) {
        if (order.squad == spawner.squad || order.team == spawner.team) {
            add(spawner.generators.front().position.xy, spawner.count);
        }
    }
    const std::size_t stride = scenario.agents.size() / 5'000 + 1;
    for (std::size_t id = 0; id < scenario.agents.size(); id += stride) {
        if (const Placement& agent = scenario.agents[id];
            order.squad == agent.squad || order.team == agent.team) {
            add(agent.position.xy, static_cast<double>(stride));
        }
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::optional<Point> endOf(const Scenario& scenario, const Order& order) {
    if (order.target && indexOf(*order.target) < scenario.agents.size()) {
        return scenario.agents[indexOf(*order.target)].position;
    }
    const std::vector<GateSpec>& gates = scenario.map.gates;
    if (const auto gate = std::ranges::find(gates, order.gate.value_or(""), &GateSpec::name);
        gate != gates.end()) {
        return Point{(gate->polygon.front() + gate->polygon[gate->polygon.size() / 2]) / 2.0};
    }
    return order.goal;
}

/// Empty for an order that leads nowhere.
std::optional<Outline> routeOf(const Scenario& scenario, const Order& order,
                               const std::optional<Point>& start) {
    const std::optional<Point> end = endOf(scenario, order);
    if (!end) {
        return std::nullopt;
    }
    Outline route = through(Role::Arrow, order.via);
    if (start) {
        route.points.insert(route.points.begin(), *start);
    }
    route.points.push_back(*end);
    route.label = describeAction(order);
    return route;
}

Outlines draw(const Scenario& scenario, const Order& order) {
    Outlines outlines =
        drawTrigger(scenario, order.when, nameOr(order.editor, describeOrder(scenario, order)));
    const std::optional<Vec2d> start = startOf(scenario, order);
    if (std::optional<Outline> route =
            routeOf(scenario, order, start ? std::optional(Point{*start}) : std::nullopt)) {
        const Trigger& when = order.when;
        route->label = nameOr(order.editor, (order.queued ? "then " : "") + route->label);
        // The conditions are too long for a label, and an area has one of its own.
        if (when.entered || when.losses || when.gateDestroyed) {
            route->label += ", on trigger";
        } else if (when != Trigger{}) {
            route->label += ' ' + describeTrigger(scenario, {.time = when.time, .delay = when.delay});
        }
        outlines.push_back(std::move(*route));
    }
    return outlines;
}

Outlines draw(const Scenario& scenario, const Spawner& spawner) {
    Outlines outlines;
    for (const Generator& generator : spawner.generators) {
        const auto [count, spacing] = patternSizeOf(scenario, spawner, generator);
        outlines.emplace_back(groundOf(generator, count, spacing)).anchor = generator.position;
        outlines.push_back(spawner.goal && spawner.orders.empty()
                               ? Outline{Role::Arrow, {generator.position, *spawner.goal}}
                               : facing(generator.position, generator.yaw, 3));
    }
    std::optional<Point> start = spawner.generators.front().position;
    for (const WaveOrder& order : spawner.orders) {
        if (std::optional<Outline> route = routeOf(scenario, order.toOrder(), start)) {
            start = route->points.back();
            route->label.insert(0, &order == &spawner.orders.front() ? "each wave: " : "then ");
            outlines.push_back(std::move(*route));
        }
    }
    const std::string effect =
        "spawn " + nameOr(spawner.editor, spawner.squad.empty() ? "a wave" : spawner.squad);
    std::ranges::move(drawTrigger(scenario, spawner.when.value_or(Trigger{}), effect),
                      std::back_inserter(outlines));
    return outlines;
}

Outlines draw(const Scenario& scenario, const Victory& victory) {
    return drawTrigger(scenario, victory.when,
                       nameOr(victory.editor, nameOfTeam(scenario.teams, victory.team) + " wins"));
}

Outlines draw(const Scenario& /*scenario*/, const Viewer& viewer) {
    Outlines outlines{circleAt(viewer.position, 1.5), facing(viewer.position, viewer.yaw, 5)};
    if (viewer.fieldOfView < 360) {
        const auto edge = [&](double side) {
            return facing(viewer.position, viewer.yaw + side * viewer.fieldOfView / 2, 8).points.back();
        };
        outlines.push_back({Role::Polyline, {edge(-1), viewer.position, edge(1)}});
    }
    return outlines;
}

} // namespace

Outline structureOutline(const Archetype& archetype, const Placement& structure) {
    const Vec2d half = archetype.structure.value().size * (structure.scale / 2);
    return turnedBox(structure.position, structure.yaw, {-half, half},
                     archetype.collider.height * structure.scale);
}

std::vector<Outline> outlinesOf(const Scenario& scenario, ObjectId object) {
    if (object.kind == ObjectKind::Map && scenario.map.bounds) {
        return {through(Role::Body, cornersOfBox(*scenario.map.bounds))};
    }
    if (!isListed(object.kind) || !exists(scenario, object)) {
        return {};
    }
    return visitList(scenario, object.kind,
                     [&](const auto& list) { return draw(scenario, list[object.index]); });
}

} // namespace muster
