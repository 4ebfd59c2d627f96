// Choosing a target: the nearest enemy in view that few others are after, or else a fight to join.
#include "core/behavior/decision.h"
#include "core/behavior/line_of_fire.h"

namespace muster {
namespace {

/// A look gives up after this many enemies have turned out to be hidden.
constexpr std::size_t mostHidden = 4;
/// More pursuers than this make an enemy no less attractive.
constexpr int mostPursuers = 6;

bool seeksFights(Task task) {
    return task != Task::Move && task != Task::Stop && task != Task::Withdraw;
}

class TargetSearch {
public:
    explicit TargetSearch(const DecisionContext& self)
        : self_(self),
          senses_(self.archetype.senses),
          range_(self.archetype.weapon ? self.archetype.weapon->range : senses_.radius),
          holds_(!self.mobile || self.brain.task == Task::Hold),
          leashed_(isLeashed(self.brain.task) && self.mobile),
          current_(self.battle.agentIndex.find(self.brain.target)) {}

    /// It stays on a target that it can strike.
    const AgentView* enemyToStrike() {
        if (current_ && gapBetween(self_.body, *current_) <= range_ && isOpenToAttack(*current_)) {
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
        const bool answerable = enemy != nullptr && enemy->team != self_.body.team &&
                                couldEverStrike(*enemy) &&
                                (!holds_ || gapBetween(self_.body, *enemy) <= range_);
        return answerable && isOpenToAttack(*enemy) && canGetAt(*enemy) ? enemy : nullptr;
    }

    /// Only straight across open ground: a route each would cost too much, and might not exist.
    const AgentView* fightToJoin() {
        const Fixed radius = senses_.reinforceRadius;
        // A formation breaks ranks only once the fighting has halted it.
        const Formation* formation = self_.formation();
        if (holds_ || radius == 0 || (formation && !formation->anchor.engaged)) {
            return nullptr;
        }
        const auto clear = [&](const AgentView& enemy) { return self_.wayIsClear(enemy.position); };
        joining_ = true;
        if (const AgentView* enemy = bestThat(&AgentIndex::Team::exposed, radius, clear)) {
            return enemy;
        }
        const bool carriesOn =
            current_ != nullptr && couldEverStrike(*current_) && gapBetween(self_.body, *current_) <= radius;
        return carriesOn && clear(*current_) ? current_ : nullptr;
    }

private:
    /// One that needs no sight of its target may lob a shot over what hides it.
    bool isOpenToAttack(const AgentView& enemy) const {
        return senses_.needsSight ? hasLineOfSight(self_.battle, self_.body, enemy)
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
                const Fixed gap = gapBetween(self_.body, enemy);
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
            if (team.id != self_.body.team) {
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

    /// Whether it could ever strike that enemy: a flyer may be too high, and any may be beyond the leash.
    bool couldEverStrike(const AgentView& enemy) const {
        const bool aloft = self_.archetype.body.stance == Stance::Airborne ||
                           self_.battle.rules.of(enemy.archetype).body.stance == Stance::Airborne;
        if (aloft && heightGap(self_.body, enemy) > range_ * 0.8) {
            return false;
        }
        const Fixed tether = senses_.leash + range_ + self_.body.radius + enemy.radius;
        return !leashed_ || wideSquare(enemy.position.xy() - self_.brain.point.xy()) <= wideSquare(tether);
    }

    /// Otherwise an army would stand for ever beneath the archers on a wall. A shot needs no way there.
    bool canGetAt(const AgentView& enemy) const {
        return self_.archetype.weapon->shoots() || gapBetween(self_.body, enemy) <= range_ ||
               self_.battle.rules.of(enemy.archetype).body.stance == Stance::Airborne ||
               self_.nav == nullptr || self_.canReach(enemy.position);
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
    brain.contact = contact;
    brain.targetClear = contact == Contact::Reported || self.wayIsClear(enemy->position);
}

[[gnu::noinline]] void chooseTarget(const DecisionContext& self, ecs::Entity struckBy) {
    TargetSearch search(self);
    const AgentView* enemy = search.enemyToStrike();
    if (const AgentView* seen = enemy ? enemy : search.attacker(struckBy)) {
        takeTarget(self, seen, Contact::Seen);
    } else if (const AgentView* sensed = search.enemyBehindWall()) {
        takeTarget(self, sensed, Contact::Blocked);
    } else {
        takeTarget(self, search.fightToJoin(), Contact::Reported);
    }
}

/// An ordered target is followed out of sight too, and struck wherever a blow or a shot can reach it.
[[gnu::noinline]] void watchOrderedTarget(const DecisionContext& self) {
    if (const std::optional<AgentView> target = targetOf(self)) {
        const bool isGate = self.brain.gate != GateId::None;
        const Vec2x back = isGate ? unit(self.body.position.xy() - target->position.xy()) * 0.1 : Vec2x{};
        self.brain.contact =
            hasLineOfFire(self.battle, self.body, *target) ? Contact::Seen : Contact::Blocked;
        self.brain.targetClear = self.wayIsClear(target->position + withHeight(back, 0));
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
    const bool lost = brain.target != nobody && !self.battle.agentIndex.has(brain.target);
    if (lost && brain.phase == AttackPhase::WindUp) {
        brain.breakOffWindUp();
    }
    if (!self.vitals || !self.perceives || brain.phase == AttackPhase::WindUp ||
        brain.phase == AttackPhase::Swing) {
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
    if (brain.task == Task::Attack) {
        watchOrderedTarget(self);
    } else if (seeksFights(brain.task)) {
        chooseTarget(self, struckBy);
    }
}

std::optional<AgentView> targetOf(const DecisionContext& self) {
    const GateId gate = self.brain.gate;
    if (gate == GateId::None) {
        const AgentView* enemy = self.battle.agentIndex.find(self.brain.target);
        return enemy ? std::optional(*enemy) : std::nullopt;
    }
    if (self.battle.gates.has(gate)) {
        return std::nullopt;
    }
    AgentView face;
    const GateRules& profile = self.battle.rules.gates[indexOf(gate)];
    face.position = self.archetype.weapon->shoots() ? profile.aimPointFrom(self.body.position)
                                                    : profile.nearestTo(self.body.position);
    face.height = self.body.height;
    return face;
}

} // namespace muster
