#include "core/behavior/target_search.h"

#include "core/behavior/line_of_fire.h"
#include "core/math/random.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

/// The share of its range that may lie between it and an enemy in height, where one of them flies.
constexpr Fixed strikingShare = 0.8;

/// Whether a box, which is relative to the viewer, lies wholly outside its field of view.
bool isOutOfView(const Box2x& box, Vec2x heading, Fixed viewCosine) {
    // Metres, for rounding.
    constexpr Fixed margin = 0.5;
    const Fixed sine = sqrt(1 - viewCosine * viewCosine);
    const auto isBeyond = [&](Vec2x outward) {
        const Vec2x nearest{outward.x > 0 ? box.low.x : box.high.x, outward.y > 0 ? box.low.y : box.high.y};
        return narrowed(wideDot(nearest, outward)) > margin;
    };
    const bool pastLeft = isBeyond(rotated(heading, {-sine, viewCosine}));
    const bool pastRight = isBeyond(rotated(heading, {-sine, -viewCosine}));
    return viewCosine > 0 ? pastLeft || pastRight : pastLeft && pastRight;
}

/// Against the lowest of its enemies.
Fixed longestRangeOf(const DecisionContext& self) {
    Fixed lowest = self.body.position.z;
    for (const AgentIndex::Team& team : self.battle.agentIndex.teams()) {
        lowest = team.extent.lowest < lowest && !self.isFriend(team.id) ? team.extent.lowest : lowest;
    }
    return self.archetype.longestRange(self.body.position.z - lowest);
}

} // namespace

TargetSearch::TargetSearch(const DecisionContext& self)
    : self_(self),
      senses_(self.archetype.senses),
      range_(self.archetype.weapon ? longestRangeOf(self) : senses_.radius),
      holds_(!self.mobile || self.brain.task == Task::Hold || self.brain.task == Task::Steered),
      leashed_(isLeashed(self.brain.task) && self.mobile),
      current_(self.battle.agentIndex.find(self.brain.target)) {}

const AgentView* TargetSearch::bestThat(PlaceGrid AgentIndex::Team::* grid, Fixed radius,
                                        const auto& accepts) {
    for (hiddenCount_ = 0; hiddenCount_ < mostHidden; ++hiddenCount_) {
        const AgentView* enemy = best(grid, radius);
        if (!enemy || accepts(*enemy)) {
            return enemy;
        }
        hidden_[hiddenCount_] = enemy;
    }
    return nullptr;
}

const AgentView* TargetSearch::targetInRange() const {
    const bool stays =
        current_ != nullptr && !current_->hasFootprint() && isInRange(*current_) && isOpenToAttack(*current_);
    return stays ? current_ : nullptr;
}

const AgentView* TargetSearch::enemyToStrike() {
    return bestThat(&AgentIndex::Team::all, searchRadius(),
                    [&](const AgentView& enemy) { return isOpenToAttack(enemy) && canGetAt(enemy); });
}

CandidateRecord TargetSearch::appraise(const AgentView& enemy) const {
    const Fixed gap = self_.gapTo(enemy);
    const int rivals = rivalsFor(self_.battle.agentIndex.rowOf(enemy));
    return {.agent = enemy.id,
            .gap = gap.toDouble(),
            .pursuers = rivals,
            .penalty = (senses_.spreadOut * Fixed::fromInt(rivals)).toDouble(),
            .inRange = gap <= range_,
            .objection = objectionTo(enemy)};
}

Objection TargetSearch::objectionTo(const AgentView& enemy) const {
    if (const Fixed gap = self_.gapTo(enemy); gap > searchRadius()) {
        return gap > senses_.radius ? Objection::BeyondSight : Objection::BeyondRange;
    }
    if (!suitsRange(enemy)) {
        return self_.gapTo(enemy) <= self_.archetype.shortestRange() ? Objection::TooNear
                                                                     : Objection::BeyondRange;
    }
    if (!isInStrikingHeight(enemy)) {
        return Objection::TooHighOrLow;
    }
    if (!isWithinLeash(enemy)) {
        return Objection::BeyondLeash;
    }
    if (!inFieldOfView(enemy)) {
        return Objection::OutOfView;
    }
    if (!isOpenToAttack(enemy)) {
        return Objection::Hidden;
    }
    return canGetAt(enemy) ? Objection::None : Objection::NoWayThere;
}

MUSTER_ALWAYS_INLINE inline int TargetSearch::rivalsFor(std::uint32_t row) const {
    const AgentIndex& agentIndex = self_.battle.agentIndex;
    return std::clamp(self_.battle.tracker.pursuers()[row] - (&agentIndex.living()[row] == current_ ? 1 : 0),
                      0, mostPursuers);
}

const AgentView* TargetSearch::enemyBehindWall() {
    if (senses_.needsSight || holds_) {
        return nullptr;
    }
    return bestThat(&AgentIndex::Team::all, senses_.radius, [&](const AgentView& enemy) {
        return self_.nav == nullptr || self_.canReach(enemy.position);
    });
}

bool TargetSearch::noticesEnemyWithin(Fixed radius) {
    return bestThat(&AgentIndex::Team::all, radius, [&](const AgentView& enemy) {
               return !senses_.needsSight || hasLineOfSight(self_.battle, self_.body, enemy);
           }) != nullptr;
}

const AgentView* TargetSearch::attacker(ecs::Entity entity) const {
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

const AgentView* TargetSearch::targetOutOfSight() const {
    const Brain& brain = self_.brain;
    const bool goesOn = current_ != nullptr && !holds_ && !brain.breaching && !current_->hasFootprint() &&
                        brain.stance == CombatStance::Aggressive && brain.contact != Contact::Reported &&
                        (brain.provocation > 0 || (!brain.targetClear && !self_.archetype.weapon->shoots()));
    return goesOn && couldEverStrike(*current_) && self_.canReach(current_->position) ? current_ : nullptr;
}

const AgentView* TargetSearch::enemyNotDoomed() const {
    // Enough of a choice, and a bound on the cost.
    constexpr int mostSeen = 32;
    const AgentIndex& agentIndex = self_.battle.agentIndex;
    const Fixed reach = range_ + self_.body.radius + agentIndex.largestRadius();
    const AgentView* found = nullptr;
    int seen = 0;
    for (const AgentIndex::Team& team : agentIndex.teams()) {
        if (!self_.isFriend(team.id)) {
            team.all.search(self_.body.position.xy(), reach, seenPerCell, [&](const PlaceEntry& entry) {
                const AgentView& enemy = agentIndex.living()[entry.row()];
                if (seen < mostSeen && !self_.battle.volleys.isDoomed(entry.row()) && isInRange(enemy) &&
                    isCandidate(enemy)) {
                    found = self_.random.between(0, seen++) == 0 ? &enemy : found;
                }
                return seen < mostSeen ? reach : Fixed{};
            });
        }
    }
    return found != nullptr && isOpenToAttack(*found) ? found : nullptr;
}

const AgentView* TargetSearch::structureThat(const std::function<bool(const ArchetypeRules&)>& wanted) const {
    const BattleContext& battle = self_.battle;
    const Fixed radius = searchRadius();
    const Vec3x feet = self_.body.position;
    std::vector<std::pair<Fixed, const AgentView*>> ranked;
    battle.world.footprints().forEachIn(
        Box2x{feet.xy(), feet.xy()}.grown(radius + self_.body.radius), [&](const SharedFootprint& footprint) {
            const AgentView* structure =
                footprint->friends.has(self_.body.team) ? nullptr : battle.structureWith(footprint->id);
            if (structure != nullptr && wanted(battle.rules.of(structure->archetype))) {
                const AgentView face = faceOf(battle, *structure, feet);
                if (const Fixed gap = self_.gapTo(face); gap <= radius && hasRoomAt(*structure, face) &&
                                                         couldEverStrike(face) &&
                                                         (structure == current_ || inFieldOfView(face))) {
                    ranked.emplace_back(structure == current_ && gap <= range_ ? Fixed(-1) : gap, structure);
                }
            }
        });
    std::ranges::sort(ranked);
    for (const auto& [gap, structure] : std::span(ranked).first(std::min(ranked.size(), mostHidden))) {
        if (const AgentView face = faceOf(battle, *structure, feet); isOpenToAttack(face) && canGetAt(face)) {
            return structure;
        }
    }
    return nullptr;
}

const AgentView* TargetSearch::fightToJoin() {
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
    const bool carriesOn = current_ != nullptr && !current_->hasFootprint() && couldEverStrike(*current_) &&
                           self_.gapTo(*current_) <= radius;
    return carriesOn && clear(*current_) ? current_ : nullptr;
}

bool TargetSearch::hasRoomAt(const AgentView& enemy, const AgentView& face) const {
    // In its own radii: a little under two ranks.
    constexpr Fixed deepestQueue = 3;
    return !enemy.hasFootprint() || self_.gapTo(face) <= range_ ||
           queueAt(self_, enemy) < self_.body.radius * deepestQueue;
}

bool TargetSearch::isOpenToAttack(const AgentView& enemy) const {
    return senses_.needsSight && !enemy.hasFootprint() ? hasLineOfSight(self_.battle, self_.body, enemy)
                                                       : hasLineOfFire(self_.battle, self_.body, enemy);
}

/// The best enemy so far, and how near another has to be to beat that.
class TargetSearch::Ranking {
public:
    Ranking(const TargetSearch& search, Fixed widestGap)
        : search_(search),
          views_(search.self_.battle.agentIndex.living().data()),
          feet_(search.self_.body.position.xy()),
          radii_(search.self_.body.radius + search.self_.battle.agentIndex.largestRadius()),
          spreadOut_(search.joining_ ? Fixed{} : search.senses_.spreadOut),
          widestGap_(widestGap),
          heading_(search.seesAllRound() ? Vec2x{} : search.self_.battle.headingOf(search.self_.body)) {
        furthest_.fill(widestGap + search.self_.body.radius + roundingMargin);
    }

    const AgentView* best() const { return best_; }
    Fixed reach() const { return widestGap_ + radii_; }

    // With these two it is a filter for `PlaceGrid::search`.
    bool rulesOut(const Box2x& box) const {
        const Vec2x post = search_.self_.brain.point.xy();
        return (search_.leashed_ &&
                wideSquare(box.nearestTo(post) - post) >
                    wideSquare(search_.tether() + search_.self_.battle.agentIndex.largestRadius())) ||
               (heading_ != Vec2x{} &&
                isOutOfView({box.low - feet_, box.high - feet_}, heading_, search_.senses_.viewCosine));
    }
    std::uint64_t sift(std::span<const PlaceEntry> entries, Vec2x centre, Fixed /*reach*/) const {
        return mayBeInReach(entries, centre, furthest_);
    }

    /// Most are ruled out with no root taken and no view read.
    MUSTER_ALWAYS_INLINE void offer(const PlaceEntry& entry) {
        const std::int64_t furthest = std::int64_t{furthest_[entry.pursuers()].raw()} + entry.radius.raw();
        // Its own target has been scored already.
        if (const AgentView& enemy = views_[entry.row()];
            squaredDistance(entry.position, feet_) <= furthest * furthest && &enemy != search_.current_) {
            score(enemy, static_cast<int>(entry.pursuers()));
        }
    }

    MUSTER_NOINLINE MUSTER_FLATTEN void score(const AgentView& enemy, int rivals) {
        const Fixed range = search_.range_;
        const Fixed outOfRange = spreadOut_ * Fixed::fromInt(mostPursuers);
        const Fixed gap = search_.self_.gapTo(enemy);
        const Fixed score = gap + spreadOut_ * Fixed::fromInt(rivals) + (gap > range ? outOfRange : Fixed{});
        if (gap > widestGap_ || score >= lowest_ || !search_.isCandidate(enemy)) {
            return;
        }
        best_ = &enemy;
        lowest_ = score;
        const auto widestGapBelow = [&](Fixed limit) {
            return min(widestGap_, max(min(limit, range), limit - outOfRange));
        };
        widestGap_ = widestGapBelow(score);
        for (Fixed left = score; Fixed & furthest : furthest_) {
            furthest = widestGapBelow(left) + search_.self_.body.radius + roundingMargin;
            left -= spreadOut_;
        }
    }

private:
    static constexpr Fixed roundingMargin = 0.001;

    const TargetSearch& search_;
    const AgentView* views_;
    Vec2x feet_;
    Fixed radii_;
    Fixed spreadOut_;
    Fixed widestGap_;
    /// Zero if it sees all round.
    Vec2x heading_;
    const AgentView* best_ = nullptr;
    Fixed lowest_ = Fixed::largest();
    /// From its centre to the surface of one that could still win, by how many are after that one.
    ReachByPursuers furthest_;
};

MUSTER_FLATTEN const AgentView* TargetSearch::best(PlaceGrid AgentIndex::Team::* grid, Fixed radius) const {
    const AgentIndex& agentIndex = self_.battle.agentIndex;
    const Vec2x feet = self_.body.position.xy();
    // A long sight must not make it go through all those whom it would turn down.
    const Fixed tethered = leashed_ ? addLengths(length(feet - self_.brain.point.xy()),
                                                 tether() + self_.body.radius + agentIndex.largestRadius())
                                    : radius;
    Ranking ranking(*this, min(radius, tethered));
    const auto offer = [&ranking](const PlaceEntry& entry) {
        ranking.offer(entry);
        return ranking.reach();
    };
    // Its target is nearly always among the best still, which rules most of the others out.
    if (current_ != nullptr && !current_->hasFootprint() && !self_.isFriend(current_->team) &&
        (!joining_ || current_->flags.has(AgentFlag::Exposed))) {
        ranking.score(*current_, rivalsFor(agentIndex.rowOf(*current_)));
    }
    for (const AgentIndex::Team& team : agentIndex.teams()) {
        if (!self_.isFriend(team.id) && mayEverStrike(team)) {
            (team.*grid).search(feet, ranking.reach(), seenPerCell, offer, ranking);
        }
    }
    return ranking.best();
}

/// False if all of them are too high or too low.
bool TargetSearch::mayEverStrike(const AgentIndex::Team& team) const {
    const AgentView& body = self_.body;
    const bool flies = self_.archetype.body.stance == Stance::Airborne;
    const Fixed gap = max(team.extent.lowest - (body.position.z + body.height),
                          body.position.z - (team.extent.highest + team.extent.tallest));
    const bool comesDown = flies && !team.flies && !holds_;
    return !(flies || team.flies) || (comesDown ? min(gap, self_.archetype.hoverHeight - team.extent.tallest)
                                                : gap) <= range_ * strikingShare;
}

bool TargetSearch::seesAllRound() const {
    constexpr Fixed allRound = -0.9999;
    return senses_.viewCosine < allRound || joining_ || self_.brain.task == Task::Sleep;
}

/// From its post to the surface of an enemy that it can strike without leaving its leash.
Fixed TargetSearch::tether() const {
    return self_.leash() + range_ + self_.body.radius;
}

bool TargetSearch::isInRange(const AgentView& enemy) const {
    const Fixed gap = self_.gapTo(enemy);
    const Fixed least = self_.archetype.shortestRange();
    return gap <= self_.archetype.longestRange(self_.body.position.z - enemy.position.z) &&
           (least == 0 || gap > least);
}

bool TargetSearch::suitsRange(const AgentView& enemy) const {
    const ArchetypeRules& own = self_.archetype;
    if (!own.weapon || (own.shortestRange() == 0 && range_ == own.longestRange(0))) {
        return true;
    }
    return isInRange(enemy) || (!holds_ && self_.gapTo(enemy) > own.shortestRange());
}

bool TargetSearch::isCandidate(const AgentView& enemy) const {
    const auto hidden = std::span(hidden_).first(hiddenCount_);
    return couldEverStrike(enemy) && suitsRange(enemy) && inFieldOfView(enemy) &&
           std::ranges::find(hidden, &enemy) == hidden.end();
}

bool TargetSearch::inFieldOfView(const AgentView& enemy) const {
    return seesAllRound() || &enemy == current_ ||
           dot(self_.battle.headingOf(self_.body), unit(enemy.position.xy() - self_.body.position.xy())) >=
               senses_.viewCosine;
}

Fixed TargetSearch::heightGapOver(const AgentView& enemy) const {
    const AgentView& body = self_.body;
    const bool isOver =
        wideSquare(enemy.position.xy() - body.position.xy()) < wideSquare((body.radius + enemy.radius) * 2);
    const Fixed head = enemy.position.z + enemy.height;
    return isOver && !self_.battle.world.isClear(body.position, withHeight(body.position.xy(), head))
               ? heightGap(body, enemy)
               : min(heightGap(body, enemy), self_.archetype.hoverHeight - enemy.height);
}

bool TargetSearch::isInStrikingHeight(const AgentView& enemy) const {
    const bool flies = self_.archetype.body.stance == Stance::Airborne;
    const bool enemyFlies = self_.battle.rules.of(enemy.archetype).body.stance == Stance::Airborne;
    const Fixed gap = flies && !enemyFlies && !holds_ ? heightGapOver(enemy) : heightGap(self_.body, enemy);
    return !(flies || enemyFlies) || gap <= range_ * strikingShare;
}

bool TargetSearch::isWithinLeash(const AgentView& enemy) const {
    return !leashed_ ||
           wideSquare(enemy.position.xy() - self_.brain.point.xy()) <= wideSquare(tether() + enemy.radius);
}

bool TargetSearch::canGetAt(const AgentView& enemy) const {
    if (self_.brain.stance == CombatStance::Defensive) {
        return self_.gapTo(enemy) <= range_ || self_.wayIsClear(placeToReach(self_, enemy));
    }
    return self_.archetype.weapon->shoots() || self_.gapTo(enemy) <= range_ ||
           self_.battle.rules.of(enemy.archetype).body.stance == Stance::Airborne || self_.nav == nullptr ||
           self_.canReach(placeToReach(self_, enemy));
}

} // namespace muster
