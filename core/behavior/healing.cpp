// A healer's work: finding the friend who needs it most, and treating that one.
#include "core/behavior/decision.h"
#include "core/behavior/line_of_fire.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

bool mayLeavePlace(const DecisionContext& self) {
    const Task task = self.brain.task;
    return self.mobile && !self.brain.inFormation &&
           (isLeashed(task) || task == Task::Follow || task == Task::AttackMove || task == Task::Patrol);
}

Fixed healthShareOf(const BattleContext& battle, const AgentView& agent) {
    const MilliPoints health = battle.agentIndex.healthOf(battle.agentIndex.rowOf(agent));
    return battle.rules.of(agent.archetype).toughness.shareOf(health);
}

bool canTreat(const DecisionContext& self, const HealingRules& rules, const AgentView& patient) {
    return self.gapTo(patient) <= rules.range && hasLineOfSight(self.battle, self.body, patient);
}

/// The lowest share of health wins, allowing for the walk, so that healers do not all make for one.
const AgentView* findPatient(const DecisionContext& self, const HealingRules& rules) {
    // The share of health that the whole search radius counts as.
    constexpr Fixed walkPenalty = 0.5;
    const bool walks = mayLeavePlace(self);
    const Fixed radius = walks ? rules.searchRadius : rules.range;
    const auto isWithinLeash = [&](const AgentView& other) {
        return !isLeashed(self.brain.task) || wideSquare(other.position.xy() - self.brain.point.xy()) <=
                                                  wideSquare(self.leash() + rules.range);
    };
    const AgentView* best = nullptr;
    Fixed lowest = Fixed::largest();
    self.battle.forEachNear(
        self.body.position.xy(), radius + self.body.radius + self.battle.agentIndex.largestRadius(),
        [&](TeamId team) { return self.isFriend(team); },
        [&](const AgentView& other, std::uint32_t /*row*/) {
            const Fixed share = healthShareOf(self.battle, other);
            if (share >= min(lowest, 1) || &other == &self.body) {
                return;
            }
            const Fixed gap = self.gapTo(other);
            const Fixed score = share + walkPenalty * (min(gap, radius) / rules.searchRadius);
            if (gap <= radius && score < lowest &&
                (canTreat(self, rules, other) ||
                 (walks && isWithinLeash(other) && self.wayIsClear(other.position)))) {
                best = &other;
                lowest = score;
            }
        });
    return best;
}

} // namespace

MUSTER_NOINLINE std::optional<Decision> tendWounded(const DecisionContext& self) {
    constexpr double lookSeconds = 0.5;
    const HealingRules& rules = self.archetype.healing.value();
    HealerState& state = *self.healer;
    const AgentView* patient = self.battle.agentIndex.find(state.patient);
    const bool isDone =
        patient == nullptr || !self.isFriend(patient->team) || healthShareOf(self.battle, *patient) == 1;
    if (self.battle.state.outcome) {
        return std::nullopt;
    }
    if (self.now() >= state.nextLook || (isDone && state.patient != nobody)) {
        state.nextLook = self.now() + self.battle.rules.ticks(lookSeconds);
        patient = findPatient(self, rules);
        state.patient = patient != nullptr ? patient->entity : nobody;
    }
    if (patient == nullptr) {
        return std::nullopt;
    }
    // A cooldown may be shorter than a tick.
    while (self.now() >= state.nextTreatment.nearest() && !self.body.flags.has(AgentFlag::Thrown) &&
           canTreat(self, rules, *patient)) {
        state.nextTreatment = std::max(state.nextTreatment, FineTick::startOf(self.now())) + rules.period;
        self.output.treatments.push_back({&self.body, patient, rules.amount});
    }
    if (!mayLeavePlace(self)) {
        return std::nullopt;
    }
    Decision decision{Behavior::Heal, patient->position, true};
    decision.maneuver.standoff = self.body.radius + patient->radius;
    decision.maneuver.ignored = patient->id;
    decision.maneuver.facing = patient->position.xy() - self.body.position.xy();
    return decision;
}

} // namespace muster
