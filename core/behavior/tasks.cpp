// What an agent does when it has nothing to fight: keep its post, or carry out its order.
#include "core/agents/nav_profile.h"
#include "core/behavior/decision.h"
#include "core/math/trig.h"

namespace muster {
namespace {

bool isAt(const DecisionContext& self, Behavior behavior, Vec3x point) {
    return self.arrived && self.behavior == behavior && self.goal == point;
}

bool isWithin(const DecisionContext& self, Vec3x point, Fixed distance) {
    return wideSquare(point.xy() - self.body.position.xy()) <= wideSquare(distance);
}

/// It settles where it is, and that becomes its post.
[[gnu::noinline]] void finishOrder(const DecisionContext& self) {
    self.brain.setTask(Task::Guard, self.body.position);
    self.brain.taskDue = 0;
    self.output.finished.push_back(self.body.entity);
}

/// A random point about its post, projected onto ground that it can walk to.
[[gnu::noinline]] Vec3x wanderPoint(const DecisionContext& self, const Wandering& wandering) {
    constexpr int draws = 4;
    const BattleContext& battle = self.battle;
    const Vec3x post = self.brain.point;
    const Body body = battle.bodyOf(self.body);
    for (int draw = 0; draw < draws; ++draw) {
        const Vec2x direction = directionAt(self.random.between(-pi<Fixed>, pi<Fixed>));
        const Vec2x wanted =
            post.xy() + direction * self.random.between(wandering.nearest, wandering.furthest);
        const Vec3x placed = battle.world.place(battle.world.bounds().nearestTo(wanted), post.z, body);
        const Vec3x point =
            projectOntoGround(battle.world, placed, storeyHeight, body, battle.rules.scenario.sim.math);
        if (self.canReach(point)) {
            return point;
        }
    }
    return post;
}

std::optional<Decision> wander(const DecisionContext& self) {
    Brain& brain = self.brain;
    if (self.behavior == Behavior::Patrol && !self.arrived) {
        return std::nullopt;
    }
    brain.task = Task::Guard;
    brain.taskDue = 0;
    return self.behavior == Behavior::Patrol ? std::nullopt : std::optional(Decision{});
}

/// After a while at its post with nothing to do, it sleeps or goes for a walk.
std::optional<Decision> passTime(const DecisionContext& self) {
    Brain& brain = self.brain;
    const ArchetypeRules& profile = self.archetype;
    const bool wanders = profile.wandering && self.mobile;
    if (!wanders && !profile.sleeping) {
        return std::nullopt;
    }
    if (brain.taskDue == 0) {
        brain.taskDue = self.now() + (wanders ? profile.wandering->wait : profile.sleeping->after);
    }
    if (self.now() < brain.taskDue) {
        return std::nullopt;
    }
    brain.taskDue = 0;
    brain.task = wanders ? Task::Wander : Task::Sleep;
    if (!wanders) {
        return Decision{Behavior::Sleep};
    }
    self.report(BattleEventKind::Patrolled);
    return Decision{Behavior::Patrol, wanderPoint(self, *profile.wandering)};
}

std::optional<Decision> guard(const DecisionContext& self) {
    const Behavior before = self.behavior;
    if (before == Behavior::Idle || before == Behavior::Travel || before == Behavior::Patrol) {
        return passTime(self);
    }
    self.brain.taskDue = 0;
    if (!self.mobile || isWithin(self, self.brain.point, self.archetype.postRadius)) {
        return Decision{};
    }
    self.brain.task = Task::Return;
    return Decision{Behavior::Return, self.brain.point};
}

/// The "just finished" signal has made it idle once it is back.
std::optional<Decision> goBack(const DecisionContext& self) {
    Brain& brain = self.brain;
    if (self.behavior != Behavior::Idle) {
        return Decision{Behavior::Return, brain.point};
    }
    const bool follows = self.hasGoal;
    brain.setTask(follows ? Task::Follow : Task::Guard, follows ? self.goal : brain.point);
    return std::nullopt;
}

/// A crowd turns for the next waypoint as it nears this one, and does not first gather on it.
std::optional<Decision> travel(const DecisionContext& self) {
    Brain& brain = self.brain;
    const bool loops = brain.task == Task::Patrol;
    const Behavior behavior = loops ? Behavior::Patrol : Behavior::Travel;
    const bool there = isAt(self, behavior, brain.point);
    const bool near = isWithin(self, brain.point, self.goalState.crowdRadius + self.body.radius + 0.5) &&
                      abs(brain.point.z - self.body.position.z) < self.body.height;
    if (there || near) {
        const std::size_t count = brain.order == ActiveOrderId::None ? 1 : self.order().waypoints.size();
        if (loops || brain.place + 1 < count) {
            brain.place = static_cast<std::uint32_t>((brain.place + 1) % count);
            brain.point = self.order().waypoints[brain.place];
        } else if (there) {
            finishOrder(self);
            return std::nullopt;
        }
    }
    return Decision{behavior, brain.point};
}

/// It makes for where its slot will be in a moment, at the speed that gets it there in that time. While the
/// slot is out of reach, as at a gate, it takes the route that the formation does.
Decision keepSlot(const DecisionContext& self, const Formation& formation) {
    const Fixed lead = max(
        Fixed::fromInt(self.moveTicks * 2) / Fixed::fromInt(self.battle.rules.scenario.sim.tickRate), 0.5);
    Brain& brain = self.brain;
    const FormationAnchor& anchor = formation.anchor;
    const Vec3x slot = formation.placeOf(brain.place);
    const Vec3x ahead = slot + withHeight(anchor.velocity * lead, 0);
    if (self.now() >= brain.taskDue) {
        brain.taskDue = self.now() + self.battle.rules.ticks(0.3);
        brain.slotClear = self.wayIsClear(ahead);
    }
    Decision decision{Behavior::Formation, ahead, brain.slotClear};
    decision.maneuver.facing = anchor.heading;
    if (brain.slotClear) {
        const Fixed speed = length(ahead.xy() - self.body.position.xy()) / lead;
        decision.maneuver.throttle = clamp(speed / self.archetype.speed, 0.1, 1);
    } else if (!anchor.halted || !isWithin(self, anchor.position, anchor.radius + 2)) {
        decision.point = self.order().waypoints[anchor.waypoint];
        decision.maneuver.goalStays = true;
        const bool outruns =
            dot(self.body.position.xy() - anchor.position.xy(), anchor.heading) > anchor.radius;
        decision.maneuver.throttle = outruns && !anchor.halted ? Fixed(0.3) : Fixed(1);
    }
    // A formation that has arrived guards its slots.
    if (anchor.formed) {
        brain.task = Task::Guard;
        brain.point = slot;
    }
    return decision;
}

} // namespace

std::optional<Decision> doTask(const DecisionContext& self) {
    if (const Formation* formation = self.formation()) {
        return keepSlot(self, *formation);
    }
    switch (self.brain.task) {
    case Task::Guard:
        return guard(self);
    case Task::Sleep:
        return Decision{Behavior::Sleep};
    case Task::Wander:
        return wander(self);
    case Task::Return:
    case Task::Withdraw:
        return goBack(self);
    case Task::Follow:
        return Decision{Behavior::Idle, self.brain.point};
    case Task::Move:
    case Task::AttackMove:
    case Task::Patrol:
        return travel(self);
    case Task::Attack:
        // The piece that it was breaking has fallen, and its next look takes it back to its order.
        if (self.brain.breaching) {
            return std::nullopt;
        }
        finishOrder(self);
        return Decision{};
    case Task::Hold:
        return Decision{Behavior::Hold};
    case Task::Steered:
        return std::nullopt;
    case Task::Stop:
        break;
    }
    return Decision{Behavior::Stop};
}

} // namespace muster
