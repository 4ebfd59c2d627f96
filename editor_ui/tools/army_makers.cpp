// The makers of agents, spawners, orders, triggers and viewers.
#include "core/agents/ground_points.h"
#include "core/authoring/build_site.h"
#include "core/authoring/script_edits.h"
#include "core/authoring/standing.h"
#include "core/behavior/wall_posts.h"
#include "editor_ui/tools/makers.h"

#include <utility>

namespace muster::editor {
namespace {

const Archetype& chosenArchetype(const MakerInput& input) {
    const std::vector<Archetype>& archetypes = input.battle.scenario.archetypes;
    if (indexOf(input.options.archetype) >= archetypes.size()) {
        throw InputError({}, {}, "there is no archetype yet: add one in the Archetypes panel");
    }
    return archetypes[indexOf(input.options.archetype)];
}

/// The middle of the enemy, from a sample of a large one, or else the map's centre.
Vec2d facingTarget(const MakerInput& input) {
    const Scenario& scenario = input.battle.scenario;
    Vec2d sum;
    double count = 0;
    const auto add = [&](TeamId team, Vec2d at) {
        if (team != input.options.team) {
            sum += at;
            ++count;
        }
    };
    for (std::size_t id = 0; id < scenario.agents.size(); id += scenario.agents.size() / 1'000 + 1) {
        add(scenario.agents[id].team, scenario.agents[id].position.xy);
    }
    for (const Spawner& spawner : scenario.spawners) {
        add(spawner.team, spawner.generators.front().position.xy);
    }
    return count > 0 ? sum / count : input.battle.world->origin().xy();
}

/// The rank that a drag lays out, or the one place of a click.
struct FrontRank {
    Point middle;
    Vec2d facing;
    double spacing = 1;
    int files = 1;

    explicit FrontRank(const MakerInput& input)
        : spacing(roundToMillimetre(3 * chosenArchetype(input).radius())) {
        const Point from = input.picks.front().standing();
        const Vec2d across = input.picks.back().point.xy - from.xy;
        middle = {from.xy + across / 2.0, from.z};
        const Vec2d ahead = input.picks.front().outward.value_or(facingTarget(input) - middle.xy);
        facing = input.picks.size() == 1 ? headingOf(std::round(degreesOf(ahead) / 15) * 15)
                                         : leftOf(unit(across)) * (cross(across, ahead) < 0 ? -1.0 : 1.0);
        files = static_cast<int>(min(length(across) / spacing + 1.001, 2'000.0));
    }

    double yaw() const {
        const double degrees = roundToMillimetre(degreesOf(facing));
        return degrees == -180 ? 180 : degrees;
    }
};

bool hasRoom(const MakerInput& input, const Placement& agent) {
    const Archetype& archetype = chosenArchetype(input);
    const World& world = *input.battle.world;
    if (input.picks.front().outward && !rampartUnder(RampartLayout(input.battle.scenario.map), world,
                                                     placePoint(world, agent.position, Body{}))) {
        return false;
    }
    return archetype.structure ? !input.buildSite().plan(agent).refusal : canStandAt(world, archetype, agent);
}

std::string squadFor(const Draft& draft, const MakerInput& input) {
    return input.options.squad.empty()
               ? freshName(chosenArchetype(input).name + " squad", squadsOf(draft.scenario))
               : input.options.squad;
}

Order routeOf(const MakerInput& input, OrderKind kind) {
    Order order{.kind = kind, .goal = input.picks.back().standing(), .via = input.corners()};
    order.via.pop_back();
    if (order.via.size() > 1 && order.via.front() == input.picks.back().point.xy &&
        kind == OrderKind::Patrol) {
        order.via.erase(order.via.begin());
    }
    if (input.options.formation) {
        order.formation = FormationSpec{*input.options.formation};
    }
    order.when.time = input.time;
    return order;
}

} // namespace

void makeAgents(Draft& draft, const MakerInput& input) {
    const FrontRank front(input);
    const bool alone = input.picks.size() == 1;
    Placement agent;
    agent.archetype = input.options.archetype;
    agent.team = input.options.team;
    agent.yaw = front.yaw();
    if (!alone || !input.options.squad.empty()) {
        agent.squad = squadFor(draft, input);
    }
    std::vector<ObjectId> added;
    for (int rank = 0; rank < (alone ? 1 : input.options.ranks); ++rank) {
        for (int file = 0; file < front.files; ++file) {
            const Vec2d offset =
                leftOf(front.facing) * (file - (front.files - 1) / 2.0) - front.facing * rank;
            agent.position = {roundToMillimetre(front.middle.xy + offset * front.spacing), front.middle.z};
            if (hasRoom(input, agent)) {
                added.push_back(
                    {ObjectKind::Agent, static_cast<std::uint32_t>(draft.scenario.agents.size())});
                draft.scenario.agents.push_back(agent);
            }
        }
    }
    if (added.empty()) {
        throw InputError({}, {}, "there is no room to stand there");
    }
    draft.selected = ObjectSet(std::move(added));
}

void makeSpawner(Draft& draft, const MakerInput& input) {
    const FrontRank front(input);
    Generator grid;
    grid.position = front.middle;
    grid.yaw = front.yaw();
    if (const std::optional<Vec2d> outward = input.picks.front().outward) {
        // A walkway has room for two ranks, which must lie along it.
        grid.columns = std::clamp((input.options.count + 1) / 2, front.files, 2'000);
        grid.yaw = roundToMillimetre(degreesOf(*outward));
        const std::optional<RampartSpot> spot =
            RampartLayout(input.battle.scenario.map).nearest(front.middle.xy);
        grid.position.xy = roundToMillimetre(spot ? spot->position : front.middle.xy);
    } else if (input.picks.size() > 1) {
        const int ranks = (input.options.count + front.files - 1) / front.files;
        grid.columns = front.files;
        grid.position.xy =
            roundToMillimetre(front.middle.xy - front.facing * (front.spacing * (ranks - 1) / 2));
    }
    Spawner spawner;
    spawner.team = input.options.team;
    spawner.squad = squadFor(draft, input);
    spawner.count = input.options.count;
    spawner.archetypes = {{input.options.archetype}};
    spawner.generators.assign(1, grid);
    addObject(draft, ObjectKind::Spawner, draft.scenario.spawners, std::move(spawner));
}

void makeOrder(Draft& draft, const MakerInput& input) {
    orderSelected(draft, routeOf(input, input.options.order));
}

void makeQueuedOrder(Draft& draft, const MakerInput& input) {
    Order order = routeOf(input, input.options.order);
    order.queued = true;
    orderSelected(draft, order);
}

void makePatrol(Draft& draft, const MakerInput& input) {
    orderSelected(draft, routeOf(input, OrderKind::Patrol));
}

void makeTrigger(Draft& draft, const MakerInput& input) {
    const Vec2d a = input.picks.front().point.xy;
    const Vec2d b = input.picks.back().point.xy;
    setTriggerArea(draft, {{min(a.x, b.x), min(a.y, b.y)}, {max(a.x, b.x), max(a.y, b.y)}},
                   input.options.team);
}

void makeViewer(Draft& draft, const MakerInput& input) {
    std::optional<LogicLod>& lod = draft.scenario.logicLod;
    Viewer viewer{{input.picks.front().point.xy}};
    if (const std::optional<double> storey = input.picks.front().point.z) {
        viewer.position.z = roundToMillimetre(*storey + Viewer::eyeHeight);
    }
    if (input.picks.size() > 1) {
        viewer.yaw = roundToMillimetre(degreesOf(input.picks.back().point.xy - viewer.position.xy));
        viewer.fieldOfView = 90;
    }
    addObject(draft, ObjectKind::Viewer, (lod ? *lod : lod.emplace()).viewers, viewer);
}

} // namespace muster::editor
