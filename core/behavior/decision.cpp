#include "core/behavior/decision.h"

#include "core/platform/compiler.h"

namespace muster {
namespace {

/// One that has been drawn far off its way without a blow gives up, and looks for nobody until it is well on
/// its way back. It still answers a blow.
MUSTER_NOINLINE void checkLure(const DecisionContext& self) {
    // It turns at this share of its leash, so that it stays within that. It then walks on for that many
    // seconds.
    constexpr Fixed turningShare = 0.9;
    constexpr double ignoresFor = 5;
    // Metres a second. One who stands and fights is no lure.
    constexpr Fixed fleeingSpeed = 1;

    Brain& brain = self.brain;
    const Vec2x feet = self.body.position.xy();
    const Vec2x onWay = brain.leftAt == brain.point.xy()
                            ? brain.leftAt
                            : Wall::between(brain.leftAt, brain.point.xy()).closestPoint(feet);
    const AgentView* target = self.battle.agentIndex.find(brain.target);
    if (wideSquare(feet - onWay) > wideSquare(self.leash() * turningShare) && target != nullptr &&
        dot(target->velocity, unit(target->position.xy() - feet)) > fleeingSpeed) {
        brain.dropTarget();
        brain.nextLook = self.now() + self.battle.rules.ticks(ignoresFor);
    }
}

/// The ground that it may chase over with no second thought.
struct Tether {
    Vec2x centre;
    Fixed radius;

    bool holds(Vec2x feet, Fixed margin = 0) const {
        return margin <= radius && wideSquare(feet - centre) <= wideSquare(radius - margin);
    }
};

/// Empty for one that may go anywhere.
std::optional<Tether> tetherOf(const DecisionContext& self) {
    const Brain& brain = self.brain;
    if (isLeashed(brain.task)) {
        return Tether{brain.point.xy(), max(self.leash(), self.archetype.postRadius)};
    }
    if (brain.task == Task::Attack || brain.breaching) {
        return std::nullopt;
    }
    return Tether{brain.leftAt, self.leash() * 0.5};
}

void checkLeash(const DecisionContext& self) {
    Brain& brain = self.brain;
    if (brain.assigned || !specOf(self.behavior).leashed) {
        brain.leftAt = self.body.position.xy();
    } else if (const auto tether = tetherOf(self); tether && !tether->holds(self.body.position.xy())) {
        if (isLeashed(brain.task)) {
            brain.setTask(Task::Withdraw, brain.point);
        } else {
            checkLure(self);
        }
    }
}

/// Cuts tracking short for all that a fight or a task does not know of.
void limitTracking(const DecisionContext& self, Decision& decision) {
    const Brain& brain = self.brain;
    Tick& until = decision.tracking.until;
    AgentFlags& interrupts = decision.tracking.interrupts;
    interrupts = interrupts.with(AgentFlag::Thrown)
                     .with(AgentFlag::Stunned)
                     .with(AgentFlag::WastesShot, !brain.insists)
                     .with(AgentFlag::Struck, brain.contact != Contact::Seen);
    until = brain.hasBlowPending() ? until : std::min(until, brain.nextLook);
    // Half a second. In that time it goes no further than its top speed takes it in a whole one.
    until = std::min(until, self.now() + self.battle.rules.scenario.sim.tickRate / 2);
    if (self.morale != nullptr) {
        until = std::min(until, nextMoraleCheck(self));
    }
    const auto nearsLeash = [&] {
        const std::optional<Tether> tether = tetherOf(self);
        return tether && !tether->holds(self.body.position.xy(), self.archetype.topSpeed);
    };
    if (self.charge != nullptr || self.healer != nullptr ||
        (specOf(decision.behavior).leashed && nearsLeash())) {
        until = 0;
    }
}

/// The first that has something to say decides.
std::optional<Decision> act(const DecisionContext& self) {
    std::optional<Decision> decision = fight(self);
    if (!decision && self.healer != nullptr) {
        decision = tendWounded(self);
    }
    if (!decision) {
        decision = doTask(self);
    }
    if (decision && decision->tracking.until > 0) {
        limitTracking(self, *decision);
    }
    return decision;
}

} // namespace

std::optional<Decision> think(const DecisionContext& self) {
    Brain& brain = self.brain;
    if (self.battle.state.outcome) {
        brain.setTask(Task::Stop, brain.point);
        brain.phase = AttackPhase::None;
    }
    brain.appearing = brain.appearing && self.now() < brain.phaseEnd.nearest();
    if (brain.appearing) {
        return Decision{Behavior::Appear};
    }
    if (self.modifiers != nullptr && self.modifiers->stunned) {
        if (brain.hasBlowPending()) {
            brain.breakOffWindUp();
        }
        return std::nullopt;
    }
    if (self.morale != nullptr) {
        if (std::optional<Decision> flight = flee(self)) {
            return flight;
        }
    }
    checkLeash(self);
    perceive(self);
    if (brain.task == Task::Steered) {
        if (!fight(self) && self.healer != nullptr) {
            tendWounded(self);
        }
        return std::nullopt;
    }
    if (self.charge != nullptr) {
        if (std::optional<Decision> ride = charge(self)) {
            return ride;
        }
    }
    return act(self);
}

} // namespace muster
