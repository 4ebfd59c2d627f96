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
        dot(self.battle.velocityOf(*target), unit(target->position.xy() - feet)) > fleeingSpeed) {
        brain.dropTarget();
        brain.nextLook = self.now() + self.battle.rules.ticks(ignoresFor);
    }
}

void checkLeash(const DecisionContext& self) {
    Brain& brain = self.brain;
    if (brain.assigned || !specOf(self.behavior).leashed) {
        brain.leftAt = self.body.position.xy();
    } else if (isLeashed(brain.task)) {
        if (wideSquare(self.body.position.xy() - brain.point.xy()) >
            wideSquare(max(self.leash(), self.archetype.postRadius))) {
            brain.setTask(Task::Withdraw, brain.point);
        }
    } else if (brain.task != Task::Attack && !brain.breaching &&
               wideSquare(self.body.position.xy() - brain.leftAt) > wideSquare(self.leash() * 0.5)) {
        checkLure(self);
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
