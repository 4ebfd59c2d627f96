#include "core/behavior/decision.h"

namespace muster {
namespace {

void checkLeash(const DecisionContext& self) {
    Brain& brain = self.brain;
    const Fixed leash = max(self.archetype.senses.leash, self.archetype.postRadius);
    if (isLeashed(brain.task) && !brain.assigned && specOf(self.behavior).leashed &&
        wideSquare(self.body.position.xy() - brain.point.xy()) > wideSquare(leash)) {
        brain.setTask(Task::Withdraw, brain.point);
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
    if (self.battle.state.outcome) {
        brain.setTask(Task::Stop, brain.point);
        brain.phase = AttackPhase::None;
    }
    brain.appearing = brain.appearing && self.now() < brain.phaseEnd.nearest();
    if (brain.appearing) {
        return Decision{Behavior::Appear};
    }
    if (self.modifiers != nullptr && self.modifiers->stunned) {
        if (brain.phase == AttackPhase::WindUp || brain.phase == AttackPhase::Swing) {
            brain.breakOffWindUp();
        }
        return std::nullopt;
    }
    checkLeash(self);
    perceive(self);
    if (brain.task == Task::Steered) {
        fight(self);
        return std::nullopt;
    }
    return fightOrDoTask(self);
}

} // namespace muster
