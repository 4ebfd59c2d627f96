// Choosing a target: the nearest enemy in view that few others are after, or else a fight to join.
#include "core/behavior/decision.h"
#include "core/behavior/line_of_fire.h"
#include "core/math/random.h"

namespace muster {
namespace {

/// A look gives up after this many enemies have turned out to be hidden.
constexpr std::size_t mostHidden = 4;
/// More pursuers than this make an enemy no less attractive.
constexpr int mostPursuers = 6;

bool seeksFights(Task task) {
    return task != Task::Move && task != Task::Stop && task != Task::Withdraw;
}

Vec3x placeToReach(const DecisionContext& self, const AgentView& target) {
    return target.hasFootprint() ? placeBefore(target, self.body) : target.position;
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

class TargetSearch {
public:
    explicit TargetSearch(const DecisionContext& self)
        : self_(self),
          senses_(self.archetype.senses),
          range_(self.archetype.weapon ? self.archetype.weapon->range : senses_.radius),
          holds_(!self.mobile || self.brain.task == Task::Hold || self.brain.task == Task::Steered),
          leashed_(isLeashed(self.brain.task) && self.mobile),
          current_(self.battle.agentIndex.find(self.brain.target)) {}

    /// It stays on a target that it can strike, but turns from a structure to whoever comes near.
    const AgentView* enemyToStrike() {
        if (current_ && !current_->hasFootprint() && self_.gapTo(*current_) <= range_ &&
            isOpenToAttack(*current_)) {
            return current_;
        }
        return bestThat(&AgentIndex::Team::all, holds_ ? min(senses_.radius, range_) : senses_.radius,
                        [&](const AgentView& enemy) { return isOpenToAttack(enemy) && canGetAt(enemy); });
    }

    /// For one that senses through walls: an enemy that it could walk round to.
    const AgentView* enemyBehindWall() {
        if (senses_.needsSight || holds_) {
            return nullptr;
        }
        return bestThat(&AgentIndex::Team::all, senses_.radius, [&](const AgentView& enemy) {
            return self_.nav == nullptr || self_.canReach(enemy.position);
        });
    }

    bool noticesEnemyWithin(Fixed radius) {
        return bestThat(&AgentIndex::Team::all, radius, [&](const AgentView& enemy) {
                   return !senses_.needsSight || hasLineOfSight(self_.battle, self_.body, enemy);
               }) != nullptr;
    }

    /// From any side, and from beyond its sight.
    const AgentView* attacker(ecs::Entity entity) const {
        const AgentView* enemy = self_.battle.agentIndex.find(entity);
        if (enemy == nullptr || self_.isFriend(enemy->team)) {
            return nullptr;
        }
        const AgentView face = faceOf(self_.battle, *enemy, self_.body.position);
        return hasRoomAt(*enemy, face) && couldEverStrike(face) && (!holds_ || self_.gapTo(face) <= range_) &&
                       isOpenToAttack(face) && canGetAt(face)
                   ? enemy
                   : nullptr;
    }

    /// Its target, if it has lost sight of that only by taking the way round, or is on its way to answer it.
    const AgentView* targetOutOfSight() const {
        const Brain& brain = self_.brain;
        const bool goesOn =
            current_ != nullptr && !holds_ && !brain.breaching && !current_->hasFootprint() &&
            brain.stance == CombatStance::Aggressive && brain.contact != Contact::Reported &&
            (brain.provocation > 0 || (!brain.targetClear && !self_.archetype.weapon->shoots()));
        return goesOn && couldEverStrike(*current_) && self_.canReach(current_->position) ? current_
                                                                                          : nullptr;
    }

    /// Any enemy in range that is not doomed. The choice is by lot, since all who turn away in one tick would
    /// pick the same nearest.
    const AgentView* enemyNotDoomed() const {
        // Enough of a choice, and a bound on the cost.
        constexpr int mostSeen = 32;
        const AgentIndex& agentIndex = self_.battle.agentIndex;
        const Fixed reach = range_ + self_.body.radius + agentIndex.largestRadius();
        const AgentView* found = nullptr;
        int seen = 0;
        for (const AgentIndex::Team& team : agentIndex.teams()) {
            if (!self_.isFriend(team.id)) {
                team.all.search(self_.body.position.xy(), reach, seenPerCell,
                                [&](const PlaceGrid::Entry& entry) {
                                    const AgentView& enemy = agentIndex.living()[entry.row];
                                    if (seen < mostSeen && !self_.battle.volleys.isDoomed(entry.row) &&
                                        self_.gapTo(enemy) <= range_ && isCandidate(enemy)) {
                                        found = self_.random.between(0, seen++) == 0 ? &enemy : found;
                                    }
                                    return seen < mostSeen ? reach : Fixed{};
                                });
            }
        }
        return found != nullptr && isOpenToAttack(*found) ? found : nullptr;
    }

    /// The nearest enemy structure in view, of the archetypes that `wanted` accepts.
    const AgentView* structureThat(const auto& wanted) const {
        const BattleContext& battle = self_.battle;
        const Fixed radius = holds_ ? min(senses_.radius, range_) : senses_.radius;
        const Vec3x feet = self_.body.position;
        std::vector<std::pair<Fixed, const AgentView*>> ranked;
        battle.world.footprints().forEachIn(
            Box2x{feet.xy(), feet.xy()}.grown(radius + self_.body.radius),
            [&](const SharedFootprint& footprint) {
                const AgentView* structure =
                    footprint->friends.has(self_.body.team) ? nullptr : battle.structureWith(footprint->id);
                if (structure != nullptr && wanted(battle.rules.of(structure->archetype))) {
                    const AgentView face = faceOf(battle, *structure, feet);
                    if (const Fixed gap = self_.gapTo(face); gap <= radius && hasRoomAt(*structure, face) &&
                                                             couldEverStrike(face) &&
                                                             (structure == current_ || inFieldOfView(face))) {
                        ranked.emplace_back(structure == current_ && gap <= range_ ? Fixed(-1) : gap,
                                            structure);
                    }
                }
            });
        std::ranges::sort(ranked);
        for (const auto& [gap, structure] : std::span(ranked).first(std::min(ranked.size(), mostHidden))) {
            if (const AgentView face = faceOf(battle, *structure, feet);
                isOpenToAttack(face) && canGetAt(face)) {
                return structure;
            }
        }
        return nullptr;
    }

    /// Only straight across open ground: a route each would cost too much, and might not exist.
    const AgentView* fightToJoin() {
        const Fixed radius = senses_.reinforceRadius;
        // A formation breaks ranks only once the fighting has halted it.
        const Formation* formation = self_.formation();
        if (holds_ || radius == 0 || self_.brain.stance == CombatStance::Defensive ||
            (formation && !formation->anchor.engaged)) {
            return nullptr;
        }
        const auto clear = [&](const AgentView& enemy) { return self_.wayIsClear(enemy.position); };
        joining_ = true;
        if (const AgentView* enemy = bestThat(&AgentIndex::Team::exposed, radius, clear)) {
            return enemy;
        }
        const bool carriesOn = current_ != nullptr && !current_->hasFootprint() &&
                               couldEverStrike(*current_) && self_.gapTo(*current_) <= radius;
        return carriesOn && clear(*current_) ? current_ : nullptr;
    }

private:
    /// A structure takes long to fall, and a horde that queued at a tower would bar its own way.
    bool hasRoomAt(const AgentView& enemy, const AgentView& face) const {
        // In its own radii: a little under two ranks.
        constexpr Fixed deepestQueue = 3;
        return !enemy.hasFootprint() || self_.gapTo(face) <= range_ ||
               queueAt(self_, enemy) < self_.body.radius * deepestQueue;
    }

    /// One that needs no sight of its target may lob a shot over what hides it.
    bool isOpenToAttack(const AgentView& enemy) const {
        return senses_.needsSight && !enemy.hasFootprint() ? hasLineOfSight(self_.battle, self_.body, enemy)
                                                           : hasLineOfFire(self_.battle, self_.body, enemy);
    }

    const AgentView* bestThat(PlaceGrid AgentIndex::Team::* grid, Fixed radius, const auto& accepts) {
        for (hiddenCount_ = 0; hiddenCount_ < mostHidden; ++hiddenCount_) {
            const AgentView* enemy = best(grid, radius);
            if (!enemy || accepts(*enemy)) {
                return enemy;
            }
            hidden_[hiddenCount_] = enemy;
        }
        return nullptr;
    }

    /// The lowest score wins: the gap, plus a share for each pursuer. One in range beats any that is not.
    const AgentView* best(PlaceGrid AgentIndex::Team::* grid, Fixed radius) const {
        const AgentIndex& agentIndex = self_.battle.agentIndex;
        const Fixed radii = self_.body.radius + agentIndex.largestRadius();
        const Fixed spreadOut = joining_ ? Fixed{} : senses_.spreadOut;
        const Fixed outOfRange = spreadOut * Fixed::fromInt(mostPursuers);
        const AgentView* found = nullptr;
        Fixed lowest = Fixed::largest();
        Fixed widestGap = radius;
        const auto widestGapBelow = [&](Fixed score) { return max(min(score, range_), score - outOfRange); };
        const auto consider = [&](const PlaceGrid::Entry& entry) {
            const AgentView& enemy = agentIndex.living()[entry.row];
            const int others =
                std::clamp(agentIndex.pursuersOf(entry.row) - (&enemy == current_ ? 1 : 0), 0, mostPursuers);
            const Fixed penalty = spreadOut * Fixed::fromInt(others);
            // Most are ruled out here, with no root taken and no view read.
            const Fixed furthest =
                min(widestGap, widestGapBelow(lowest - penalty)) + self_.body.radius + entry.radius;
            if (wideSquare(entry.position - self_.body.position.xy()) <=
                wideSquare(max(furthest, 0) + 0.001)) {
                const Fixed gap = self_.gapTo(enemy);
                const Fixed score = gap + penalty + (gap > range_ ? outOfRange : Fixed{});
                if (gap <= widestGap && score < lowest && isCandidate(enemy)) {
                    found = &enemy;
                    lowest = score;
                    widestGap = min(widestGap, widestGapBelow(score));
                }
            }
            return widestGap + radii;
        };
        for (const AgentIndex::Team& team : agentIndex.teams()) {
            if (!self_.isFriend(team.id)) {
                (team.*grid).search(self_.body.position.xy(), widestGap + radii, seenPerCell, consider);
            }
        }
        return found;
    }

    bool isCandidate(const AgentView& enemy) const {
        const auto hidden = std::span(hidden_).first(hiddenCount_);
        return couldEverStrike(enemy) && inFieldOfView(enemy) &&
               std::ranges::find(hidden, &enemy) == hidden.end();
    }

    bool inFieldOfView(const AgentView& enemy) const {
        constexpr Fixed allRound = -0.9999;
        return senses_.viewCosine < allRound || joining_ || &enemy == current_ ||
               self_.brain.task == Task::Sleep ||
               dot(self_.battle.headingOf(self_.body),
                   unit(enemy.position.xy() - self_.body.position.xy())) >= senses_.viewCosine;
    }

    /// For a flyer: the height gap that it will have once it has come down over that walker. The ground there
    /// is the walker's, unless it turns out to be the top of a tower.
    Fixed heightGapOver(const AgentView& enemy) const {
        const AgentView& body = self_.body;
        const bool isOver = wideSquare(enemy.position.xy() - body.position.xy()) <
                            wideSquare((body.radius + enemy.radius) * 2);
        const Fixed head = enemy.position.z + enemy.height;
        return isOver && !self_.battle.world.isClear(body.position, withHeight(body.position.xy(), head))
                   ? heightGap(body, enemy)
                   : min(heightGap(body, enemy), self_.archetype.hoverHeight - enemy.height);
    }

    /// Whether it could ever strike that enemy: a flyer may be too high, and any may be beyond the leash.
    bool couldEverStrike(const AgentView& enemy) const {
        const bool flies = self_.archetype.body.stance == Stance::Airborne;
        const bool enemyFlies = self_.battle.rules.of(enemy.archetype).body.stance == Stance::Airborne;
        const Fixed gap =
            flies && !enemyFlies && !holds_ ? heightGapOver(enemy) : heightGap(self_.body, enemy);
        if ((flies || enemyFlies) && gap > range_ * 0.8) {
            return false;
        }
        const Fixed tether = self_.leash() + range_ + self_.body.radius + enemy.radius;
        return !leashed_ || wideSquare(enemy.position.xy() - self_.brain.point.xy()) <= wideSquare(tether);
    }

    /// Otherwise an army would stand for ever beneath the archers on a wall. A shot needs no way there.
    bool canGetAt(const AgentView& enemy) const {
        if (self_.brain.stance == CombatStance::Defensive) {
            return self_.gapTo(enemy) <= range_ || self_.wayIsClear(placeToReach(self_, enemy));
        }
        return self_.archetype.weapon->shoots() || self_.gapTo(enemy) <= range_ ||
               self_.battle.rules.of(enemy.archetype).body.stance == Stance::Airborne ||
               self_.nav == nullptr || self_.canReach(placeToReach(self_, enemy));
    }

    const DecisionContext& self_;
    const Senses& senses_;
    Fixed range_;
    bool holds_;
    bool leashed_;
    const AgentView* current_;
    bool joining_ = false;
    std::array<const AgentView*, mostHidden> hidden_{};
    std::size_t hiddenCount_ = 0;
};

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
    const std::optional<Weapon>& weapon = self.battle.rules.of(enemy->archetype).weapon;
    return weapon && weapon->shoots() ? enemy : nullptr;
}

[[gnu::noinline]] void chooseTarget(const DecisionContext& self, ecs::Entity struckBy) {
    const Rules& rules = self.battle.rules;
    const Formation* formation = self.formation();
    TargetSearch search(self);
    const AgentView* enemy = search.enemyToStrike();
    enemy = enemy ? enemy : search.attacker(struckBy);
    const AgentView* provoker = enemy ? nullptr : provokerOf(self, struckBy);
    if (provoker != nullptr) {
        self.brain.provocation = rules.of(provoker->archetype).weapon->range;
        enemy = search.attacker(struckBy);
    }
    if (!enemy && rules.hasArmedStructures) {
        enemy = search.structureThat([](const ArchetypeRules& each) { return each.weapon.has_value(); });
    }
    if (enemy) {
        takeTarget(self, enemy, Contact::Seen);
    } else if (const AgentView* sensed = search.enemyBehindWall()) {
        takeTarget(self, sensed, Contact::Blocked);
    } else if (const AgentView* hidden = search.targetOutOfSight()) {
        takeTarget(self, hidden,
                   hasLineOfFire(self.battle, self.body, *hidden) ? Contact::Seen : Contact::Blocked);
    } else if (provoker != nullptr) {
        takeCover(self, *provoker);
        self.brain.dropTarget();
    } else if (takeBlocker(self,
                           formation ? self.order().waypoints[formation->anchor.waypoint] : self.brain.point,
                           pieceOf(self))) {
        return;
    } else if (const AgentView* fighting = search.fightToJoin()) {
        takeTarget(self, fighting, Contact::Reported);
    } else {
        // One that is going somewhere passes a building by, or it would never take an open door.
        const bool isIdle =
            rules.hasBreakables && (isLeashed(self.brain.task) || self.brain.task == Task::Hold);
        takeTarget(self,
                   isIdle ? search.structureThat([](const ArchetypeRules& each) { return each.drawsAttacks; })
                          : nullptr,
                   Contact::Seen);
    }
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
    return self.battle.volleys.isSurplus(self.battle.agentIndex.rowOf(self.body)) && !brain.insists &&
           brain.task != Task::Attack && !brain.assigned && !brain.breaching;
}

[[gnu::noinline]] void spareDoomed(const DecisionContext& self) {
    const AgentView* enemy = TargetSearch(self).enemyNotDoomed();
    self.brain.insists = enemy == nullptr;
    if (enemy != nullptr) {
        takeTarget(self, enemy, Contact::Seen);
    }
}

/// An ordered target is followed out of sight too, and struck wherever a blow or a shot can reach it.
[[gnu::noinline]] void watchOrderedTarget(const DecisionContext& self, ecs::Entity struckBy) {
    if (turnOnAssailant(self, struckBy)) {
        return;
    }
    Brain& brain = self.brain;
    const FootprintId piece = pieceOf(self);
    if (std::exchange(brain.breaching, false)) {
        brain.target = self.order().target;
        brain.gate = self.order().gate;
    }
    if (const std::optional<AgentView> target = targetOf(self)) {
        brain.contact = hasLineOfFire(self.battle, self.body, *target) ? Contact::Seen : Contact::Blocked;
        brain.targetClear = !self.mobile || self.wayIsClear(placeToReach(self, *target));
        brain.pursues = speedOfFlight(self, *target) > 0;
        if (!brain.assigned && (brain.contact == Contact::Blocked ||
                                (!brain.targetClear && self.gapTo(*target) > self.archetype.weapon->range))) {
            takeBlocker(self, routeGoalFor(self, *target), piece);
        }
    }
}

[[gnu::noinline]] bool staysAsleep(const DecisionContext& self, ecs::Entity struckBy) {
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
    if (brain.phase == AttackPhase::WindUp || brain.phase == AttackPhase::Swing) {
        if (wastesShot(self)) {
            spareDoomed(self);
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
    if (brain.task == Task::Attack || brain.assigned) {
        watchOrderedTarget(self, struckBy);
    } else if (!self.archetype.senses.picksTargets || brain.stance == CombatStance::HoldFire) {
        brain.dropTarget();
    } else if (seeksFights(brain.task)) {
        chooseTarget(self, struckBy);
    }
}

std::optional<AgentView> targetOf(const DecisionContext& self) {
    const GateId gate = self.brain.gate;
    if (gate == GateId::None) {
        const AgentView* enemy = self.battle.agentIndex.find(self.brain.target);
        if (enemy == nullptr) {
            return std::nullopt;
        }
        return enemy->hasFootprint() ? faceOf(self.battle, *enemy, self.body.position) : *enemy;
    }
    return self.battle.gates.has(gate) ? std::nullopt
                                       : std::optional(faceOfGate(self.battle, gate, self.body));
}

} // namespace muster
