#include "core/behavior/decision.h"

namespace muster {
namespace {

bool keepsPost(Task task) {
    return task == Task::Guard || task == Task::Wander || task == Task::Return;
}

void checkLeash(const DecisionContext& self) {
    Brain& brain = self.brain;
    const Fixed leash = max(self.profile.senses.leash, self.profile.postRadius);
    const bool pursuing = self.goal.behavior == Behavior::Chase || self.goal.behavior == Behavior::Reinforce;
    if (pursuing && keepsPost(brain.task) &&
        wideSquare(self.body.position.xy() - brain.point.xy()) > wideSquare(leash)) {
        brain.assume(Task::Withdraw, brain.point);
    }
}

std::optional<Intent> fightOrDoTask(const DecisionContext& self) {
    std::optional<Intent> intent = fight(self);
    if (!intent) {
        intent = doTask(self);
    }
    return intent;
}

} // namespace

std::optional<Intent> think(const DecisionContext& self) {
    Brain& brain = self.brain;
    if (self.field.state.outcome) {
        brain.assume(Task::Stop, brain.point);
        brain.phase = AttackPhase::None;
    }
    brain.appearing = brain.appearing && self.now() < brain.phaseEnd.nearest();
    if (brain.appearing) {
        return Intent{Behavior::Appear};
    }
    checkLeash(self);
    perceive(self);
    return fightOrDoTask(self);
}

} // namespace muster
