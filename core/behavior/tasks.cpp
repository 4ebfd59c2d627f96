// What an agent does when it has nothing to fight: keep its post, or carry out its order.
#include "core/agents/ground_points.h"
#include "core/agents/nav_profile.h"
#include "core/behavior/decision.h"
#include "core/behavior/line_of_fire.h"
#include "core/behavior/post_order.h"
#include "core/math/trig.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

bool isAt(const DecisionContext& self, Behavior behavior, Vec3x point) {
    return self.arrived && self.behavior == behavior && self.goal == point;
}

bool isWithin(const DecisionContext& self, Vec3x point, Fixed distance) {
    return wideSquare(point.xy() - self.body.position.xy()) <= wideSquare(distance);
}

/// It settles where it is, and that becomes its post.
MUSTER_NOINLINE void finishOrder(const DecisionContext& self) {
    self.brain.setTask(Task::Guard, self.body.position);
    self.brain.taskDue = 0;
    self.output.finished.push_back(self.body.entity);
}

/// A random point about its post, on ground that it can walk straight to. The way to one behind a
/// wall could lead round the whole town.
MUSTER_NOINLINE Vec3x wanderPoint(const DecisionContext& self, const Wandering& wandering) {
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
        if (self.wayIsClear(point)) {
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
    const ArchetypeRules& archetype = self.archetype;
    const bool wanders = archetype.wandering && self.mobile;
    if (!wanders && !archetype.sleeping) {
        return std::nullopt;
    }
    if (brain.taskDue == 0) {
        brain.taskDue = self.now() + (wanders ? archetype.wandering->wait : archetype.sleeping->after);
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
    return Decision{Behavior::Patrol, wanderPoint(self, *archetype.wandering)};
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

/// The `JustReturned` signal has made it idle once it is back.
std::optional<Decision> goBack(const DecisionContext& self) {
    Brain& brain = self.brain;
    if (self.behavior != Behavior::Idle) {
        return Decision{Behavior::Return, brain.point};
    }
    const bool follows = self.hasGoal;
    brain.setTask(follows ? Task::Follow : Task::Guard, follows ? self.goal : brain.point);
    return std::nullopt;
}

bool hasNextWaypoint(const DecisionContext& self) {
    const Brain& brain = self.brain;
    return brain.order != ActiveOrderId::None &&
           (brain.task == Task::Patrol || brain.place + 1 < self.order().waypoints.size());
}

bool passesWaypoint(const DecisionContext& self) {
    // Metres beyond its own radius.
    constexpr Fixed margin = 0.5;
    const Brain& brain = self.brain;
    if (!hasNextWaypoint(self)) {
        return false;
    }
    const Fixed touching = self.body.radius + margin;
    if (!isWithin(self, brain.point, touching + self.order().groupRadius)) {
        return false;
    }
    return self.archetype.body.stance == Stance::Airborne ||
           (abs(brain.point.z - self.body.position.z) < self.body.height &&
            (isWithin(self, brain.point, touching) || self.wayIsClear(brain.point)));
}

/// A crowd turns for the next waypoint as it nears this one, and does not first gather on it.
std::optional<Decision> travel(const DecisionContext& self) {
    Brain& brain = self.brain;
    const bool loops = brain.task == Task::Patrol;
    const Behavior behavior = loops ? Behavior::Patrol : Behavior::Travel;
    const bool there = isAt(self, behavior, brain.point);
    if (there || passesWaypoint(self)) {
        if (hasNextWaypoint(self)) {
            brain.place = static_cast<std::uint32_t>((brain.place + 1) % self.order().waypoints.size());
            brain.point = self.order().waypoints[brain.place];
        } else if (there) {
            finishOrder(self);
            return std::nullopt;
        }
    }
    Decision decision{behavior, brain.point};
    if (!hasNextWaypoint(self)) {
        decision.tracking = {.until = std::numeric_limits<Tick>::max(),
                             .interrupts = AgentFlags{}.with(AgentFlag::Arrived)};
    }
    return decision;
}

/// It makes for where its slot will be in a moment, at the speed that gets it there in that time. While the
/// slot is out of reach, as at a gate, it takes the route that the formation does.
MUSTER_NOINLINE Decision keepSlot(const DecisionContext& self, const Formation& formation) {
    const Fixed lead = max(
        Fixed::fromInt(self.moveTicks * 2) / Fixed::fromInt(self.battle.rules.scenario.sim.tickRate), 0.5);
    Brain& brain = self.brain;
    const FormationAnchor& anchor = formation.anchor;
    const Vec3x slot = formation.placeOf(brain.place);
    const Vec3x ahead = slot + withHeight(anchor.velocity * lead, 0);
    if (self.now() >= brain.taskDue) {
        brain.taskDue = self.now() + self.battle.rules.ticks(Formation::slotCheckSeconds);
        brain.slotClear =
            self.wayIsClear(ahead) &&
            (self.nav == nullptr || !self.battle.navigator.linkMayBeQuicker(
                                        {self.nav->profile, self.body.team}, self.body.position, ahead));
    }
    Decision decision{Behavior::Formation, ahead, brain.slotClear};
    decision.maneuver.facing = anchor.heading;
    if (brain.slotClear) {
        const Fixed speed = length(ahead.xy() - self.body.position.xy()) / lead;
        decision.maneuver.throttle = clamp(speed / self.battle.speedOf(self.body), 0.1, 1);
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

bool isPosted(const DecisionContext& self) {
    return self.brain.order != ActiveOrderId::None && holdsPost(self.order());
}

} // namespace

MUSTER_NOINLINE Decision holdGround(const DecisionContext& self) {
    // Metres off its place at which it sets off. On a wall it must leave room for others to pass.
    const Fixed tolerance = isPosted(self) ? Fixed(0.25) : Fixed(0.5);
    const Vec3x place = self.brain.point;
    const bool isOff = self.behavior == Behavior::Regain
                           ? !self.arrived && !self.body.flags.has(AgentFlag::Waiting)
                           : !isWithin(self, place, tolerance);
    if (!isOff || !self.mobile || self.archetype.turnsWide) {
        Decision decision{Behavior::Hold};
        decision.maneuver.facing = isPosted(self) ? PostOrder(self.order()).outward() : Vec2x{};
        return decision;
    }
    // One that cannot get back holds where it is.
    if (!self.wayIsClear(place)) {
        self.brain.point = self.body.position;
        return {Behavior::Hold};
    }
    return {Behavior::Regain, place, true};
}

void takeCover(const DecisionContext& self, const AgentView& shooter) {
    constexpr int ways = 8;
    constexpr std::array<Fixed, 3> distances{2, 5, 10};
    // Metres beyond the shooter's range, and the most that it walks for that at once.
    constexpr Fixed margin = 2;
    constexpr Fixed furthest = 20;

    const BattleContext& battle = self.battle;
    const Vec2x away = unit(self.body.position.xy() - shooter.position.xy());
    AgentView there = self.body;
    const auto canGo = [&](Vec2x offset) {
        there.position = battle.world.place(battle.world.bounds().nearestTo(self.body.position.xy() + offset),
                                            self.body.position.z, battle.bodyOf(self.body));
        // Its move there follows a route if it plans them, so a clear line is not enough.
        return self.wayIsClear(there.position) && (self.nav == nullptr || self.hasRouteTo(there.position));
    };
    for (const Fixed distance : distances) {
        for (int way = 0; way < ways; ++way) {
            if (canGo(rotated(away, directionAt(pi<Fixed> * Fixed::fromInt(2 * way - ways) /
                                                Fixed::fromInt(ways))) *
                      -distance) &&
                !hasLineOfFire(battle, shooter, there)) {
                self.brain.setTask(Task::Move, there.position);
                return;
            }
        }
    }
    if (canGo(away * clamp(battle.rules.of(shooter.archetype).longestRange(0) - self.gapTo(shooter) + margin,
                           margin, furthest))) {
        self.brain.setTask(Task::Move, there.position);
    }
}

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
        return holdGround(self);
    case Task::Steered:
        return std::nullopt;
    case Task::Stop:
        break;
    }
    return Decision{Behavior::Stop};
}

} // namespace muster
