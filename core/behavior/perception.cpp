// When an agent looks round, and which kind of target it prefers: see target_search.h for how each is found.
#include "core/behavior/decision.h"
#include "core/behavior/line_of_fire.h"
#include "core/behavior/look_record.h"
#include "core/behavior/target_search.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

bool seeksFights(Task task) {
    return task != Task::Move && task != Task::Stop && task != Task::Withdraw;
}

/// What it is breaking through, if anything.
FootprintId pieceOf(const DecisionContext& self) {
    const Brain& brain = self.brain;
    const AgentView* structure = self.battle.agentIndex.find(brain.target);
    if (!brain.breaching || (structure == nullptr && brain.gate == GateId::None)) {
        return FootprintId::None;
    }
    return structure != nullptr ? structure->footprint : footprintIdOf(brain.gate);
}

void takeTarget(const DecisionContext& self, const AgentView* enemy, Contact contact) {
    Brain& brain = self.brain;
    if (!enemy) {
        brain.dropTarget();
        return;
    }
    const auto chases = [](Contact each) { return each == Contact::Seen || each == Contact::Blocked; };
    if (chases(contact) && !chases(brain.contact) && self.mobile) {
        self.report(BattleEventKind::Chased, enemy->id);
    }
    brain.target = enemy->entity;
    brain.gate = GateId::None;
    brain.breaching = false;
    brain.contact = contact;
    brain.pursues = speedOfFlight(self, *enemy) > 0;
    brain.targetClear = contact == Contact::Reported || !self.mobile ||
                        self.wayIsClear(placeToReach(self, faceOf(self.battle, *enemy, self.body.position)));
}

/// The shooter who has struck a guard, if its stance lets it do anything about that.
const AgentView* provokerOf(const DecisionContext& self, ecs::Entity struckBy) {
    const AgentView* enemy = self.battle.agentIndex.find(struckBy);
    if (enemy == nullptr || self.isFriend(enemy->team) || !self.mobile || !isLeashed(self.brain.task) ||
        self.brain.inFormation || self.brain.stance != CombatStance::Aggressive) {
        return nullptr;
    }
    return self.battle.rules.of(enemy->archetype).shoots() ? enemy : nullptr;
}

/// For one with no enemy to strike and no shooter to answer.
TargetReason findOtherWork(const DecisionContext& self, TargetSearch& search) {
    const Formation* formation = self.formation();
    if (takeBlocker(self, formation ? self.order().waypoints[formation->anchor.waypoint] : self.brain.point,
                    pieceOf(self))) {
        return TargetReason::InTheWay;
    }
    if (const AgentView* fighting = search.fightToJoin()) {
        takeTarget(self, fighting, Contact::Reported);
        return TargetReason::JoinsFight;
    }
    // One that is going somewhere passes a building by, or it would never take an open door.
    const bool isIdle =
        self.battle.rules.hasBreakables && (isLeashed(self.brain.task) || self.brain.task == Task::Hold);
    const AgentView* structure =
        isIdle ? search.structureThat([](const ArchetypeRules& each) { return each.drawsAttacks; }) : nullptr;
    takeTarget(self, structure, Contact::Seen);
    return structure != nullptr ? TargetReason::IdleStructure : TargetReason::NoneFound;
}

MUSTER_NOINLINE TargetReason chooseTarget(const DecisionContext& self, ecs::Entity struckBy) {
    const Rules& rules = self.battle.rules;
    TargetSearch search(self);
    const auto takes = [&](const AgentView* enemy, Contact contact = Contact::Seen) {
        if (enemy != nullptr) {
            takeTarget(self, enemy, contact);
        }
        return enemy != nullptr;
    };
    if (takes(search.targetInRange())) {
        return TargetReason::StillInRange;
    }
    if (takes(search.enemyToStrike())) {
        return TargetReason::BestInView;
    }
    if (takes(search.attacker(struckBy))) {
        return TargetReason::StruckIt;
    }
    const AgentView* provoker = provokerOf(self, struckBy);
    if (provoker != nullptr) {
        self.brain.provocation = rules.of(provoker->archetype).longestRange(0);
        if (takes(search.attacker(struckBy))) {
            return TargetReason::StruckIt;
        }
    }
    if (rules.hasArmedStructures &&
        takes(search.structureThat([](const ArchetypeRules& each) { return each.weapon.has_value(); }))) {
        return TargetReason::ArmedStructure;
    }
    if (takes(search.enemyBehindWall(), Contact::Blocked)) {
        return TargetReason::BehindWall;
    }
    if (const AgentView* hidden = search.targetOutOfSight()) {
        takeTarget(self, hidden,
                   hasLineOfFire(self.battle, self.body, *hidden) ? Contact::Seen : Contact::Blocked);
        return TargetReason::OutOfSight;
    }
    if (provoker != nullptr) {
        takeCover(self, *provoker);
        self.brain.dropTarget();
        return TargetReason::TakesCover;
    }
    return findOtherWork(self, search);
}

/// One that batters a gate or a structure turns on who strikes it from close by, and goes back to its order
/// afterwards. Returns whether it does.
bool turnOnAssailant(const DecisionContext& self, ecs::Entity struckBy) {
    // Metres beyond its range. It does not leave its work for one who shoots from afar.
    constexpr Fixed closeBy = 3;

    Brain& brain = self.brain;
    const AgentView* current = self.battle.agentIndex.find(brain.target);
    const bool batters = brain.gate != GateId::None || (current != nullptr && current->hasFootprint());
    if (brain.assigned || brain.stance == CombatStance::HoldFire || !self.archetype.senses.picksTargets ||
        !(batters || brain.breaching)) {
        return false;
    }
    const TargetSearch search(self);
    const AgentView* enemy = search.attacker(batters || current == nullptr ? struckBy : brain.target);
    if (enemy == nullptr || enemy->hasFootprint() ||
        self.gapTo(*enemy) > min(self.archetype.weapon->range, closeBy) + closeBy) {
        return false;
    }
    takeTarget(self, enemy, Contact::Seen);
    brain.breaching = true;
    return true;
}

/// Whether it is free to choose its target, and aims at one who will die anyway.
bool wastesShot(const DecisionContext& self) {
    const Brain& brain = self.brain;
    return self.body.flags.has(AgentFlag::WastesShot) && !brain.insists && brain.task != Task::Attack &&
           !brain.assigned && !brain.breaching;
}

MUSTER_NOINLINE TargetReason spareDoomed(const DecisionContext& self) {
    const AgentView* enemy = TargetSearch(self).enemyNotDoomed();
    self.brain.insists = enemy == nullptr;
    if (enemy != nullptr) {
        takeTarget(self, enemy, Contact::Seen);
    }
    return enemy != nullptr ? TargetReason::NotDoomed : TargetReason::StillInRange;
}

/// An ordered target is followed out of sight too, and struck wherever a blow or a shot can reach it.
MUSTER_NOINLINE TargetReason watchOrderedTarget(const DecisionContext& self, ecs::Entity struckBy) {
    if (turnOnAssailant(self, struckBy)) {
        return TargetReason::StruckIt;
    }
    Brain& brain = self.brain;
    const FootprintId piece = pieceOf(self);
    if (std::exchange(brain.breaching, false)) {
        brain.target = self.order().target;
        brain.gate = self.order().gate;
    }
    AgentView face;
    if (const AgentView* target = targetOf(self, face)) {
        brain.contact = hasLineOfFire(self.battle, self.body, *target) ? Contact::Seen : Contact::Blocked;
        brain.targetClear = !self.mobile || self.wayIsClear(placeToReach(self, *target));
        brain.pursues = speedOfFlight(self, *target) > 0;
        if (!brain.assigned && (brain.contact == Contact::Blocked ||
                                (!brain.targetClear && self.gapTo(*target) > self.archetype.weapon->range))) {
            takeBlocker(self, routeGoalFor(self, *target), piece);
        }
    }
    if (brain.breaching) {
        return TargetReason::InTheWay;
    }
    return brain.assigned ? TargetReason::Assigned : TargetReason::Ordered;
}

TargetReason updateTarget(const DecisionContext& self, ecs::Entity struckBy) {
    Brain& brain = self.brain;
    if (brain.task == Task::Attack || brain.assigned) {
        return watchOrderedTarget(self, struckBy);
    }
    if (!self.archetype.senses.picksTargets || brain.stance == CombatStance::HoldFire) {
        brain.dropTarget();
        return self.archetype.senses.picksTargets ? TargetReason::HoldsFire : TargetReason::PicksNoTargets;
    }
    return seeksFights(brain.task) ? chooseTarget(self, struckBy) : TargetReason::IgnoresEnemies;
}

/// Calls `choose`, which gives the agent a target and returns why.
void lookRound(const DecisionContext& self, const auto& choose) {
    if (self.battle.isProbing(self.body.id)) [[unlikely]] {
        recordLook(self, choose);
    } else {
        choose();
    }
}

MUSTER_NOINLINE bool staysAsleep(const DecisionContext& self, ecs::Entity struckBy) {
    if (struckBy == nobody && !TargetSearch(self).noticesEnemyWithin(self.archetype.sleeping->wakeRadius)) {
        return true;
    }
    self.brain.task = Task::Guard;
    self.report(BattleEventKind::Woke);
    return false;
}

} // namespace

void perceive(const DecisionContext& self) {
    Brain& brain = self.brain;
    const bool lost = (brain.target != nobody && !self.battle.agentIndex.has(brain.target)) ||
                      (brain.breaching && self.battle.gates.has(brain.gate));
    if (lost && brain.phase == AttackPhase::WindUp) {
        brain.breakOffWindUp();
    }
    if (brain.hasBlowPending()) {
        if (wastesShot(self)) {
            lookRound(self, [&] { return spareDoomed(self); });
        }
        return;
    }
    if (!self.battle.rules.hasFighters || !self.perceives) {
        return;
    }
    const bool surprised = self.vitals->struckBy != nobody && brain.contact != Contact::Seen;
    if (self.now() < brain.nextLook && !lost && !surprised) {
        return;
    }
    // The first wait is random, which spreads the looks of an army over the ticks.
    const Tick interval = self.archetype.senses.interval;
    brain.nextLook = self.now() + (brain.nextLook == 0 ? self.random.between(1, interval) : interval);
    const ecs::Entity struckBy = std::exchange(self.vitals->struckBy, nobody);
    if ((brain.task == Task::Sleep && staysAsleep(self, struckBy)) || !self.archetype.weapon) {
        return;
    }
    if (brain.assigned && lost) {
        brain.dropTarget();
    }
    lookRound(self, [&] { return updateTarget(self, struckBy); });
}

const AgentView* targetOf(const DecisionContext& self, AgentView& face) {
    const GateId gate = self.brain.gate;
    if (gate != GateId::None) {
        return self.battle.gates.has(gate) ? nullptr : &(face = faceOfGate(self.battle, gate, self.body));
    }
    const AgentView* enemy = self.battle.agentIndex.find(self.brain.target);
    return enemy != nullptr && enemy->hasFootprint()
               ? &(face = faceOf(self.battle, *enemy, self.body.position))
               : enemy;
}

} // namespace muster
