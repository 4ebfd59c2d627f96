#include "core/sim/goal_judge.h"

#include "core/behavior/faces.h"
#include "core/behavior/line_of_fire.h"
#include "core/world/doorways.h"
#include "core/world/scene_queries.h"

namespace muster {
namespace {

/// A member this far beyond the outermost slot has been left behind.
constexpr Fixed formationTolerance = 2;
/// A route to a goal that cannot be reached may end this far from the nearest place.
constexpr Fixed nearestPlaceTolerance = 1;
/// A member this near its slot stands on it.
constexpr Fixed slotTolerance = 0.5;
/// An opening of half this width is no doorway to a crowd of any size.
constexpr Fixed widestCrowd = 16;

template <Number Real>
class GoalJudge {
public:
    GoalJudge(Run<Real>& run, ecs::Entity entity)
        : run_(run),
          agent_(BehavingAgent<Real>::of(run.state.registry.view(entity))),
          brain_(run.state.registry.view(entity).template find<Brain>()),
          order_(brain_ && brain_->inFormation ? &run.state.battle.orders.at(brain_->order) : nullptr),
          intent_(*agent_.intent),
          feet_(agent_.routeStart(run.world)) {}

    bool cannotReach() const {
        if (agent_.crossing) {
            return false;
        }
        if (agent_.behavior->current == Behavior::Chase) {
            // One who is stunned goes on chasing after it has become something with no weapon.
            return run_.rules().of(agent_.identity->archetype).weapon && cannotReachTarget();
        }
        if (order_) {
            // Its own goal is only its slot.
            return order_->formation->anchor.halted && order_->formation->anchor.cutOff;
        }
        if (!intent_.hasGoal() || !agent_.nav || agent_.hover ||
            agent_.navigationMode() == NavigationMode::Direct || agent_.motion->support == Support::Falling ||
            agent_.nav->route.goal != intent_.goal) {
            return false;
        }
        return agent_.nav->route.endsShort();
    }

    std::optional<Blocker> blocker() const {
        if (!intent_.hasGoal() || agent_.hover) {
            return std::nullopt;
        }
        const Route* route = agent_.nav ? &agent_.nav->route : nullptr;
        if (order_ && order_->formation->breach) {
            return named(order_->formation->breach, Blocker::Effect::BreaksThrough);
        }
        if (route != nullptr && route->breach && agent_.maneuver && agent_.maneuver->breaches) {
            return named(route->breach, Blocker::Effect::BreaksThrough);
        }
        const Vec3x goal = order_ ? order_->waypoints[order_->formation->anchor.waypoint] : intent_.goal;
        if (route != nullptr && cannotReach()) {
            return named(run_.navigator.blockerBetween(agent_.navAgent(), feet_, goal),
                         Blocker::Effect::ShutsOut);
        }
        const bool routed = agent_.navigationMode() != NavigationMode::Direct;
        return intent_.straight ? std::nullopt
                                : named(firstOnLine(run_.world, feet_, goal, agent_.body()),
                                        routed ? Blocker::Effect::GoesRound : Blocker::Effect::ShutsOut);
    }

    bool isThere() const {
        if (!intent_.hasGoal() || agent_.goalState->fresh || cannotReach()) {
            return false;
        }
        const auto acceptance = as<Fixed>(intent_.acceptanceRadius);
        if (!order_) {
            // Only a route's distance goes round walls.
            const bool routed = agent_.navigationMode() != NavigationMode::Direct && !agent_.hover;
            return (routed && as<Fixed>(agent_.crowd->distanceLeft) <= acceptance) ||
                   isInCrowdRound(intent_.goal, agent_.goalState->crowdRadius);
        }
        const Formation& formation = *order_->formation;
        const auto isWithin = [&](Vec3x point, Fixed distance) {
            return length(point.xy() - feet_.xy()) <= distance + acceptance;
        };
        const Vec3x slot = formation.placeOf(brain_->place);
        const bool onStorey = agent_.hover || abs(run_.world.place(slot.xy(), slot.z, agent_.body()).z -
                                                  feet_.z) < agent_.body().height;
        return formation.anchor.halted &&
               ((isWithin(slot, slotTolerance) && onStorey) ||
                (isWithin(formation.anchor.position, formation.anchor.radius + formationTolerance) &&
                 isInCrowdRound(formation.anchor.position, formation.anchor.radius)));
    }

private:
    std::optional<Blocker> named(Breach breach, Blocker::Effect effect) const {
        const Vec3d at = run_.world.origin() + as<double>(withHeight(breach.at, feet_.z));
        if (const GateId gate = gateOf(breach.blocker); indexOf(gate) < run_.scenario().map.gates.size()) {
            return Blocker{effect, std::nullopt, run_.scenario().map.gates[indexOf(gate)].name, at};
        }
        const std::optional<BehavingAgent<Real>> structure = run_.agent(structureOf(breach.blocker));
        if (!structure) {
            return std::nullopt;
        }
        return Blocker{effect, structure->identity->id,
                       run_.scenario().archetypes[indexOf(structure->identity->archetype)].name, at};
    }

    NavAgent walker() const { return {agent_.nav->profile, agent_.identity->team}; }

    /// With neither a wall nor a doorway between it and that point.
    bool isInCrowdRound(Vec3x point, Fixed crowdRadius) const {
        if (agent_.hover) {
            const Vec3x middle = agent_.feet() + Vec3x{0, 0, agent_.body().height * 0.5};
            return run_.world.isClear(middle, withHeight(point.xy(), middle.z));
        }
        const PlannedPath way = wayTo(point);
        return way.reached && way.crossings.empty() &&
               !passesDoorway(run_.world, way.points, agent_.body(), min(crowdRadius * 2, widestCrowd));
    }

    /// One that plans no routes has only the straight line, and gets nowhere if that is barred.
    PlannedPath wayTo(Vec3x point) const {
        if (agent_.nav) {
            return run_.navigator.path(walker(), feet_, point);
        }
        Body line = agent_.body(Stance::IgnoringLedges);
        line.radius = 0;
        const bool clear = run_.world.inSight(feet_, point, line);
        return {clear, {feet_, clear ? point : feet_}};
    }

    /// Whether there is no place that it can get to from which it could strike.
    bool cannotReachTarget() const {
        const std::optional<BehavingAgent<Real>> chased = run_.agent(agent_.maneuver->ignored);
        // A gate has no body. It is the point before it that the chase leads to.
        const auto targetFrom = [&](Vec3x feet) {
            AgentView target = viewAt(chased ? *chased : agent_, intent_.goal);
            target.radius = chased ? target.radius : Fixed{};
            if (chased &&
                run_.world.footprints().find(footprintIdOf(target.id), chased->feet().xy()) != nullptr) {
                target.position = chased->feet();
                target.footprint = footprintIdOf(target.id);
            }
            return faceOf(run_.battleContext(), target, feet);
        };
        const auto isInRangeFrom = [&](Vec3x feet, Fixed tolerance = 0) {
            return gapBetween(viewAt(agent_, feet), targetFrom(feet)) - tolerance <=
                   run_.rules().of(agent_.identity->archetype).weapon->range;
        };
        if (agent_.hover) {
            return !isInRangeFrom(withHeight(intent_.goal.xy(), agent_.feet().z));
        }
        const Vec3x beneath = chased && chased->hover ? chased->routeStart(run_.world) : intent_.goal;
        if (intent_.straight || (agent_.nav && run_.navigator.connects(agent_.navAgent(), feet_, beneath))) {
            return !isInRangeFrom(beneath);
        }
        const PlannedPath way = wayTo(beneath);
        const Vec3x end = way.points.empty() ? feet_ : way.points.back();
        return !isInRangeFrom(end, nearestPlaceTolerance) ||
               (brain_->contact == Contact::Blocked &&
                !hasLineOfFire(run_.battleContext(), viewAt(agent_, end), targetFrom(end)));
    }

    static AgentView viewAt(const Agent<Real>& agent, Vec3x feet) {
        const Body body = agent.body();
        return {.position = feet,
                .velocity = {},
                .radius = body.radius,
                .height = body.height,
                .entity = nobody,
                .id = agent.identity->id,
                .archetype = agent.identity->archetype};
    }

    Run<Real>& run_;
    BehavingAgent<Real> agent_;
    const Brain* brain_;
    /// Null unless it is in a formation.
    const ActiveOrder* order_;
    const Intent<Real>& intent_;
    Vec3x feet_;
};

} // namespace

template <Number Real>
bool cannotReachGoal(Run<Real>& run, AgentId id) {
    const std::optional<ecs::Entity> entity = run.state.find(id);
    return entity && !run.state.registry.view(*entity).template has<Dead>() &&
           GoalJudge(run, *entity).cannotReach();
}

template <Number Real>
bool isAtGoal(Run<Real>& run, AgentId id) {
    const std::optional<ecs::Entity> entity = run.state.find(id);
    return entity && !run.state.registry.view(*entity).template has<Dead>() &&
           GoalJudge(run, *entity).isThere();
}

template <Number Real>
std::optional<Blocker> findBlocker(Run<Real>& run, ecs::Entity entity) {
    const bool matters =
        !run.world.footprints().empty() && !run.state.registry.view(entity).template has<Dead>();
    return matters ? GoalJudge(run, entity).blocker() : std::nullopt;
}

template std::optional<Blocker> findBlocker(Run<float>&, ecs::Entity);
template std::optional<Blocker> findBlocker(Run<Fixed>&, ecs::Entity);
template bool cannotReachGoal(Run<float>&, AgentId);
template bool cannotReachGoal(Run<Fixed>&, AgentId);
template bool isAtGoal(Run<float>&, AgentId);
template bool isAtGoal(Run<Fixed>&, AgentId);

} // namespace muster
