#include "core/behavior/decision.h"

namespace muster {
namespace {

void checkLeash(const DecisionContext& self) {
    Brain& brain = self.brain;
    const Fixed leash = max(self.profile.senses.leash, self.profile.postRadius);
    if (isLeashed(brain.task) && specOf(self.behavior).leashed &&
        wideSquare(self.body.position.xy() - brain.point.xy()) > wideSquare(leash)) {
        brain.assume(Task::Withdraw, brain.point);
    }
}

std::optional<Decision> fightOrDoTask(const DecisionContext& self) {
    std::optional<Decision> decision = fight(self);
    if (!decision) {
        decision = doTask(self);
    }
    return decision;
}

} // namespace

std::optional<Decision> think(const DecisionContext& self) {
    Brain& brain = self.brain;
    if (self.field.state.outcome) {
        brain.assume(Task::Stop, brain.point);
        brain.phase = AttackPhase::None;
    }
    brain.appearing = brain.appearing && self.now() < brain.phaseEnd.nearest();
    if (brain.appearing) {
        return Decision{Behavior::Appear};
    }
    checkLeash(self);
    perceive(self);
    return fightOrDoTask(self);
}

} // namespace muster
