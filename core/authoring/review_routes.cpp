// Goals that cannot be reached, and units too wide for every gate.
#include "core/agents/ground_points.h"
#include "core/agents/nav_profile.h"
#include "core/agents/structure.h"
#include "core/authoring/review.h"
#include "core/authoring/route_probe.h"
#include "core/authoring/shapes.h"
#include "core/base/spelling.h"
#include "core/navigation/navigator.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace muster {
namespace {

/// A probe bakes several graphs, so only this many are run.
constexpr std::size_t mostProbes = 12;

/// The map at tick 0, less the gates that an order opens or that can be broken down.
World passableWorld(const Battle& battle) {
    const World start = startingWorld(*battle.world, battle.scenario);
    std::vector<SharedFootprint> opened;
    for (std::uint16_t index = 0; const GateSpec& gate : battle.scenario.map.gates) {
        const auto opensIt = [&](const Order& order) {
            return order.kind == OrderKind::OpenGate && order.gate == gate.name;
        };
        const GateId id{index++};
        const SharedFootprint* shut = start.footprints().find(footprintIdOf(id), start.gateShape(id).box.low);
        if (shut != nullptr && (gate.health || std::ranges::any_of(battle.scenario.orders, opensIt))) {
            opened.push_back(*shut);
        }
    }
    return start.with(start.footprints().changed(opened, {}));
}

/// Sorts journeys by the islands that they start and end on, which takes no search. One journey is then
/// probed for each group.
class JourneyCheck {
public:
    explicit JourneyCheck(const Battle& battle) : battle_(battle), world_(passableWorld(battle)) {}

    void add(ObjectId owner, const Placement& agent, const Point& goal) {
        const Archetype& archetype = battle_.scenario.archetypeOf(agent);
        if (archetype.flies() || !archetype.moves()) {
            return;
        }
        const World& world = world_;
        Body body = bodyOf(archetype, agent.scale);
        body.team = agent.team;
        const Navigator& navigator = navigatorFor(agent);
        const NavGraph& graph = navigator.graph({});
        const Party party = navigator.partyOf({.team = agent.team, .breaches = true});
        const LinkGraph& links = navigator.links({.team = agent.team, .breaches = true});
        const auto islandOf = [&](Vec3x feet) {
            const FaceId face = resolveGoal(graph, party, feet).face;
            return face != FaceId::None ? std::optional(links.components(graph, party)[indexOf(face)])
                                        : std::nullopt;
        };
        Point from = agent.position;
        std::optional<ComponentId> start = islandOf(placePoint(world, from, body));
        // An agent that is placed in a wall starts from where the run moves it to.
        if (const auto free =
                start ? std::nullopt : world.nearestStandingPlace(placePoint(world, from, body), body)) {
            const Vec3d at = world.origin() + as<double>(*free);
            from = {at.xy(), at.z};
            start = islandOf(*free);
        }
        if (start) {
            if (const auto end = islandOf(placePoint(world, goal, body));
                !end || !links.leads(*start, *end)) {
                const Key key{owner.kind, agent.archetype, *start, end};
                journeys_
                    .try_emplace(key, Journey{{agent.archetype, agent.scale, from, goal, agent.team,
                                               world.sharedFootprints(), world.sharedLinks()},
                                              {}})
                    .first->second.owners.push_back(owner);
            }
        }
    }

    void report(Review& review, const std::stop_token& stop) const {
        std::size_t probes = 0;
        for (const auto& [key, journey] : journeys_) {
            if (stop.stop_requested()) {
                return;
            }
            const Vec2d goal = journey.question.to.xy;
            const std::string opening = fmt::format(
                "{} cannot reach ({}, {})",
                cited(battle_.scenario.archetypes[indexOf(journey.question.archetype)].name), goal.x, goal.y);
            const ObjectSet owners(journey.owners);
            if (++probes > mostProbes) {
                review.findings.push_back(warningAbout(battle_.scenario, owners, "goal", opening));
            } else if (const ProbedRoute route = probeRoute(battle_, journey.question); route.blockage) {
                const Vec3d at = route.blockage->at;
                Finding& finding = review.findings.emplace_back(
                    warningAbout(battle_.scenario, owners, "goal",
                                 fmt::format("{}: at ({:.1f}, {:.1f}) it meets {}", opening, at.x, at.y,
                                             route.blockage->cause)));
                finding.spot = at;
                if (!std::get<3>(key) && !route.points.empty()) {
                    finding.fix = fixGoal(owners, journey.question.to, route.points.back());
                }
            }
        }
    }

private:
    using Key = std::tuple<ObjectKind, ArchetypeId, ComponentId, std::optional<ComponentId>>;

    struct Journey {
        RouteQuestion question;
        std::vector<ObjectId> owners;
    };

    static Fix fixGoal(const ObjectSet& owners, const Point& goal, Vec3d nearest) {
        const Point place{roundToMillimetre(nearest.xy()),
                          goal.z ? std::optional(roundToMillimetre(nearest.z)) : std::nullopt};
        return {"Move the goal to open ground", [owners, goal, place](Draft& draft) {
                    for (const ObjectId owner : owners) {
                        const std::vector<Point> handles = handlesOf(draft.scenario, owner);
                        if (const auto found = std::ranges::find(handles, goal); found != handles.end()) {
                            moveHandle(draft.scenario, owner, found - handles.begin(), place);
                        }
                    }
                }};
    }

    const Navigator& navigatorFor(const Placement& agent) {
        std::unique_ptr<Navigator>& navigator = navigators_[{agent.archetype, routingScale(agent.scale)}];
        if (!navigator) {
            const Scenario& scenario = battle_.scenario;
            navigator = std::make_unique<Navigator>(
                world_, std::vector{navProfileOf(scenario, world_, scenario.archetypeOf(agent), agent.scale)},
                NavigatorOptions{.cache = battle_.graphs});
        }
        return *navigator;
    }

    const Battle& battle_;
    World world_;
    std::map<std::pair<ArchetypeId, double>, std::unique_ptr<Navigator>> navigators_;
    std::map<Key, Journey> journeys_;
};

/// The first of each archetype among those that an order goes to.
std::vector<const Placement*> samplesFor(const Order& order, const Scenario& scenario, const Review& review) {
    std::map<ArchetypeId, const Placement*> firsts;
    for (const int id : order.agents) {
        if (std::cmp_less(id, scenario.agents.size())) {
            firsts.try_emplace(scenario.agents[id].archetype, &scenario.agents[id]);
        }
    }
    for (const Placement& agent : scenario.agents) {
        if (order.squad == agent.squad || order.team == agent.team) {
            firsts.try_emplace(agent.archetype, &agent);
        }
    }
    for (std::size_t index = 0; index < review.waves.size(); ++index) {
        if (order.squad == scenario.spawners[index].squad || order.team == scenario.spawners[index].team) {
            for (const Placement& agent : review.waves[index]) {
                firsts.try_emplace(agent.archetype, &agent);
            }
        }
    }
    std::vector<const Placement*> samples;
    samples.reserve(firsts.size());
    for (const auto& [archetype, agent] : firsts) {
        samples.push_back(agent);
    }
    return samples;
}

/// A gate is drawn across its gateway, so its longest side is the most that it can let through.
double widthOfGate(const GateSpec& gate) {
    double longest = 0;
    for (std::size_t corner = 0; corner < gate.polygon.size(); ++corner) {
        longest =
            max(longest, length(gate.polygon[corner] - gate.polygon[(corner + 1) % gate.polygon.size()]));
    }
    return longest;
}

void reviewGates(const Scenario& scenario, Review& review) {
    if (scenario.map.gates.empty()) {
        return;
    }
    std::map<ArchetypeId, double> scales;
    for (const Placement& agent : scenario.agents) {
        scales[agent.archetype] = max(scales[agent.archetype], agent.scale);
    }
    for (const Spawner& spawner : scenario.spawners) {
        for (const SpawnedArchetype& share : spawner.archetypes) {
            if (share.weight > 0) {
                scales[share.archetype] = max(scales[share.archetype], 1.0);
            }
        }
    }
    const GateSpec& widest = *std::ranges::max_element(scenario.map.gates, {}, widthOfGate);
    for (const auto& [id, scale] : scales) {
        const Archetype& archetype = scenario.archetypes[indexOf(id)];
        if (const double width = 2 * archetype.collider.radius * scale;
            width > widthOfGate(widest) && archetype.moves() && !archetype.flies()) {
            review.findings.push_back(warningAbout(
                scenario, id, "collider.radius",
                fmt::format("at {:g} m across it is too wide for every gate; the widest, {}, is {:.3g} m",
                            width, cited(widest.name), widthOfGate(widest))));
        }
    }
}

} // namespace

void reviewRoutes(const Battle& battle, Review& review, const std::stop_token& stop) {
    const Scenario& scenario = battle.scenario;
    JourneyCheck journeys(battle);
    for (std::uint32_t index = 0; index < scenario.agents.size() && !stop.stop_requested(); ++index) {
        if (const Placement& agent = scenario.agents[index]; agent.goal) {
            journeys.add({ObjectKind::Agent, index}, agent, *agent.goal);
        }
    }
    for (std::uint32_t index = 0; index < review.waves.size() && !stop.stop_requested(); ++index) {
        for (const Placement& agent : review.waves[index]) {
            if (agent.goal) {
                journeys.add({ObjectKind::Spawner, index}, agent, *agent.goal);
            }
        }
    }
    for (std::uint32_t index = 0; index < scenario.orders.size() && !stop.stop_requested(); ++index) {
        if (const Order& order = scenario.orders[index]; order.goal) {
            for (const Placement* agent : samplesFor(order, scenario, review)) {
                for (const Vec2d waypoint : order.via) {
                    journeys.add({ObjectKind::Order, index}, *agent, {waypoint});
                }
                journeys.add({ObjectKind::Order, index}, *agent, *order.goal);
            }
        }
    }
    journeys.report(review, stop);
    reviewGates(scenario, review);
}

} // namespace muster
