// Closing with a target and attacking it: wind-up, aim, swing, hit, follow-through and cooldown.
#include "core/behavior/decision.h"
#include "core/behavior/front_line.h"
#include "core/behavior/line_of_fire.h"
#include "core/math/trig.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

class Fighter {
public:
    explicit Fighter(const DecisionContext& self)
        : self_(self), brain_(self.brain), target_(targetOf(self, face_)) {
        if (target_) {
            offset_ = target_->position.xy() - self.body.position.xy();
            above_ = self.body.position.z - target_->position.z;
        }
        if (self.archetype.secondWeapon && target_ && brain_.phase == AttackPhase::None) {
            brain_.weapon = chooseWeapon();
        }
        weapon_ = &self.archetype.weaponIn(brain_.weapon);
        range_ = weapon_->rangeFrom(above_);
    }

    /// The decision is filled where the caller reads it: to copy one that was just written stalls the CPU.
    std::optional<Decision> act() {
        std::optional<Decision> decision;
        attack();
        if (keepsRank()) {
            return decision;
        }
        if (target_) {
            directAtTarget(decision.emplace(behavior()));
            allowTracking(*decision);
            if (decision->behavior == Behavior::Hold && self_.mobile && brain_.task == Task::Hold) {
                const Vec2x facing = decision->maneuver.facing;
                decision.emplace(holdGround(self_)).maneuver.facing = facing;
            }
        } else if (brain_.phase != AttackPhase::None) {
            // It finishes its swing at nothing.
            decision.emplace(behavior(), self_.body.position, true);
        }
        return decision;
    }

private:
    bool isTooNearFor(const Weapon& weapon) const {
        return weapon.minimumRange > 0 && isWithin(weapon.minimumRange);
    }

    /// Of two that reach, it takes the shorter. With neither, it takes the one that going nearer will serve.
    MUSTER_NOINLINE WeaponSlot chooseWeapon() const {
        const Weapon& first = self_.archetype.weaponIn(WeaponSlot::First);
        const Weapon& second = self_.archetype.weaponIn(WeaponSlot::Second);
        const auto reaches = [&](const Weapon& weapon) {
            return !isTooNearFor(weapon) && isWithin(weapon.rangeFrom(above_));
        };
        const bool takesSecond = reaches(first)
                                     ? reaches(second) && second.range < first.range
                                     : reaches(second) || (isTooNearFor(first) && !isTooNearFor(second));
        return takesSecond ? WeaponSlot::Second : WeaponSlot::First;
    }

    bool fightsInRanks() const {
        return brain_.inFormation && !weapon_->shoots() && !self_.formation()->anchor.ranksBroken;
    }

    /// It leaves a target that is far from its slot to those in front.
    bool keepsRank() const {
        return fightsInRanks() && target_ != nullptr && !target_->hasFootprint() &&
               brain_.phase == AttackPhase::None && !isWithin(range_) &&
               !isInReachOfSlot(self_.formation()->placeOf(brain_.place), self_.body, *weapon_, *target_);
    }

    /// A cooldown may be shorter than a tick, so several attacks can fall in one.
    void attack() {
        if (brain_.phase == AttackPhase::WindUp && (!target_ || self_.body.flags.has(AgentFlag::Thrown))) {
            brain_.breakOffWindUp();
        }
        advance();
        while (brain_.phase == AttackPhase::None && isReady()) {
            brain_.phaseEnd = std::max(brain_.nextAttack, FineTick::startOf(self_.now()));
            brain_.nextAttack = brain_.phaseEnd + weapon_->period;
            brain_.flanking.turns = 0;
            brain_.insists = false;
            enter(AttackPhase::WindUp);
            advance();
        }
    }

    bool isWithin(Fixed gap) const {
        if (self_.body.hasFootprint()) {
            return self_.gapTo(*target_) <= gap;
        }
        const bool nearEnough = wideSquare(offset_) <= wideSquare(gap + self_.body.radius + target_->radius);
        return nearEnough &&
               (heightGap(self_.body, *target_) == 0 || gapBetween(self_.body, *target_) <= gap);
    }

    bool isReady() const {
        return target_ != nullptr && brain_.contact == Contact::Seen &&
               self_.now() >= brain_.nextAttack.nearest() && !self_.body.flags.has(AgentFlag::Thrown) &&
               isWithin(range_) && !isTooNearFor(*weapon_);
    }

    /// A phase starts at the moment when the last one ended.
    void enter(AttackPhase phase) {
        brain_.phase = phase;
        brain_.phaseEnd = brain_.phaseEnd + weapon_->lengthOf(phase);
    }

    /// A phase may take no time, so several can end in one tick.
    void advance() {
        while (brain_.phase != AttackPhase::None && self_.now() >= brain_.phaseEnd.nearest()) {
            if (brain_.phase == AttackPhase::WindUp) {
                aim();
            } else if (brain_.phase == AttackPhase::Swing) {
                strike();
                enter(AttackPhase::FollowThrough);
            } else {
                brain_.phase = AttackPhase::None;
            }
        }
    }

    MUSTER_NOINLINE void aim() {
        const bool steady = weapon_->accuracy == 1 || self_.random.between(Fixed{}, 1) < weapon_->accuracy;
        if (steady && isWithin(range_ + weapon_->aimTolerance)) {
            enter(AttackPhase::Swing);
            return;
        }
        enter(AttackPhase::AimFailed);
        brain_.nextAttack = brain_.phaseEnd;
        self_.report(BattleEventKind::AimFailed, target_->id);
        noteFailure(steady ? BlowKind::Evaded : BlowKind::Fumbled);
    }

    /// Only for the attacker's probe, since brains think on many threads.
    void noteFailure(BlowKind kind) const {
        if (self_.battle.isProbing(self_.body.id)) {
            self_.battle.probe->note({.kind = kind, .attacker = self_.body.id, .victim = target_->id});
        }
    }

    MUSTER_NOINLINE void strike() {
        if (!target_) {
            return;
        }
        const AgentView& body = self_.body;
        // A gate may have shut, or the target stepped behind a wall, since it last looked.
        const std::optional<Trajectory> trajectory = findTrajectory(self_.battle, *weapon_, body, *target_);
        if (!trajectory) {
            brain_.contact = Contact::Blocked;
            noteFailure(BlowKind::Blocked);
            return;
        }
        Blow blow{.attacker = body.entity,
                  .target = target_->entity,
                  .attackerId = body.id,
                  .trajectory = *trajectory,
                  .position = trajectory->from,
                  .aimHeight = trajectory->to.z - target_->position.z,
                  .power = self_.power(),
                  .leaves = brain_.phaseEnd,
                  .lands = brain_.phaseEnd,
                  .archetype = body.archetype,
                  .gate = brain_.gate,
                  .team = body.team,
                  .weapon = brain_.weapon};
        if (weapon_->shoots()) {
            shoot(blow);
        }
        self_.output.blows.push_back(blow);
        self_.vitals->exposedUntil = self_.battle.exposureEnd();
        self_.report(BattleEventKind::Struck, target_->id);
    }

    /// It aims at where the target will be if that keeps its velocity.
    void shoot(Blow& blow) const {
        constexpr Fixed longestLead = 10;
        // A target may have been moved across the map since the aim.
        constexpr Fixed widestStray = 4000;
        Trajectory& trajectory = blow.trajectory;
        const Fixed distance = length(trajectory.to - trajectory.from);
        const FineTick flight = flightTime(*weapon_, trajectory.from, trajectory.to);
        const Fixed seconds = Fixed::saturated(flight.raw() / self_.battle.rules.scenario.sim.tickRate);
        blow.lands = blow.leaves + flight;
        Vec2x aside = !target_->hasFootprint() ? target_->velocity * min(seconds, longestLead) : Vec2x{};
        if (weapon_->spread > 0) {
            const Fixed strays =
                min(distance, widestStray) * weapon_->spread * sqrt(self_.random.between(Fixed{}, 1));
            aside += directionAt(self_.random.between(-pi<Fixed>, pi<Fixed>)) * strays;
        }
        trajectory.to += withHeight(aside, 0);
    }

    /// Between blows it stands within this. A second weapon that reaches further than the first is only used
    /// on the way in.
    Fixed coolingGap() const {
        return min(range_, self_.archetype.weapon->rangeFrom(above_)) + weapon_->aimTolerance;
    }

    Behavior behavior() const {
        if (brain_.phase != AttackPhase::None) {
            return brain_.phase == AttackPhase::AimFailed ? Behavior::AimFailed : Behavior::Attack;
        }
        if (!self_.mobile || brain_.task == Task::Hold) {
            return Behavior::Hold;
        }
        const bool cooling = self_.now() < brain_.nextAttack.nearest() && brain_.contact == Contact::Seen;
        if (cooling && isWithin(coolingGap()) && !isTooNearFor(*weapon_)) {
            return Behavior::Cooldown;
        }
        return brain_.contact == Contact::Reported ? Behavior::Reinforce : Behavior::Chase;
    }

    /// It matches its target's speed at arm's length, and neither brakes for it nor stops to strike.
    MUSTER_NOINLINE void keepUp(Decision& decision) const {
        // The share of its range at which it runs, and the metres a second that it adds for each metre more.
        constexpr Fixed gapShare = 0.4;
        constexpr Fixed closingRate = 3;
        // Metres past which the gap makes no difference.
        constexpr Fixed farGap = 100;

        const Fixed flight = speedOfFlight(self_, *target_);
        brain_.pursues = flight > 0;
        if (brain_.pursues) {
            const Fixed speed =
                flight + (min(self_.gapTo(*target_), farGap) - min(range_, farGap) * gapShare) * closingRate;
            decision.keepsUp = true;
            decision.maneuver.throttle =
                speed < self_.archetype.chaseSpeed ? max(speed, 0) / self_.archetype.chaseSpeed : Fixed(1);
            decision.maneuver.standoff = -(range_ + self_.archetype.brakingDistance);
        }
    }

    /// Its pace stops it at a share of its first weapon's range on level ground, which may not be the range
    /// in use.
    MUSTER_NOINLINE void allowForRange(Decision& decision) const {
        const Fixed usual = self_.archetype.weapon->range;
        if (decision.behavior == Behavior::Chase && isTooNearFor(*weapon_)) {
            decision.straight = true;
            decision.maneuver.detour = -unit(offset_);
            decision.maneuver.standoff = -usual;
        } else if (range_ < usual) {
            decision.maneuver.standoff -= decision.behavior == Behavior::Chase
                                              ? usual
                                              : (usual - range_) * as<Fixed>(cooldownRangeShare);
        } else if (brain_.weapon == WeaponSlot::First && brain_.contact != Contact::Blocked) {
            decision.maneuver.standoff += (range_ - usual) * as<Fixed>(cooldownRangeShare);
        }
    }

    /// The level gap says little of one that is far above or below, so it goes on until it is in range.
    /// Having stopped, it sets off again as soon as it is not right over or under it.
    void allowForHeight(Decision& decision) const {
        if (decision.maneuver.standoff > 0 && heightGap(self_.body, *target_) > 0) {
            const bool lags = self_.arrived && wideSquare(offset_) > wideSquare(self_.body.radius);
            decision.maneuver.standoff = lags ? -range_ : (self_.body.radius - range_) * 0.5;
        }
    }

    void directAtTarget(Decision& decision) const {
        const Behavior behavior = decision.behavior;
        // Between two blows it does not set off for a ladder.
        const auto takesLink = [&] { return self_.nav != nullptr && self_.nav->route.link != LinkWay::None; };
        decision.straight = brain_.targetClear || brain_.phase != AttackPhase::None ||
                            (behavior == Behavior::Cooldown && (target_->hasFootprint() || takesLink()));
        decision.maneuver.standoff = self_.body.radius + target_->radius;
        decision.maneuver.ignored = target_->id;
        if (behavior == Behavior::Chase && brain_.contact == Contact::Blocked) {
            // Being in range is of no use, so it walks on until it has a line of fire.
            decision.maneuver.standoff = -range_;
            decision.maneuver.detour =
                weapon_->shoots() && !decision.straight ? flank(self_, *target_) : Vec2x{};
        } else if (behavior == Behavior::Chase && decision.straight) {
            decision.maneuver.detour =
                fightsInRanks() && !target_->hasFootprint() ? Vec2x{} : flank(self_, *target_);
        } else if (behavior != Behavior::Chase && behavior != Behavior::Reinforce) {
            decision.maneuver.facing = offset_;
        }
        if (behavior == Behavior::Chase) {
            allowForHeight(decision);
        }
        if (range_ != self_.archetype.weapon->range || weapon_->minimumRange > 0) {
            allowForRange(decision);
        }
        if (brain_.pursues && decision.straight && behavior != Behavior::Hold) {
            keepUp(decision);
        }
        if (behavior != Behavior::Hold) {
            decision.point = decision.straight ? target_->position : routeGoalFor(self_, *target_);
            decision.maneuver.goalStays = !decision.straight && structureOf(target_->footprint) != noAgent &&
                                          brain_.task == Task::Attack;
        }
    }

    /// Says when its phase or cooldown ends, and at what distance `behavior` or `isReady` would change. It
    /// says nothing where more than the level distance to a body's centre has a part in that.
    void allowTracking(Decision& decision) const {
        const bool faces = decision.behavior != Behavior::Chase && decision.behavior != Behavior::Reinforce;
        if (!decision.straight || !decision.point || target_->hasFootprint() || brain_.pursues) {
            return;
        }
        if (brain_.phase != AttackPhase::None) {
            decision.tracking = {brain_.phaseEnd.nearest(), Fixed::largest(), faces};
            return;
        }
        if (brain_.contact == Contact::Blocked || !brain_.targetClear || self_.archetype.secondWeapon ||
            weapon_->minimumRange > 0 || weapon_->heightBonus > 0 || heightGap(self_.body, *target_) > 0 ||
            fightsInRanks()) {
            return;
        }
        const bool cools = self_.now() < brain_.nextAttack.nearest();
        const Fixed edge = (cools ? coolingGap() : range_) + self_.body.radius + target_->radius;
        Tracking& tracking = decision.tracking;
        tracking = {cools ? brain_.nextAttack.nearest() : std::numeric_limits<Tick>::max(),
                    decision.behavior == Behavior::Reinforce ? Fixed{} : edge, faces};
        if (decision.behavior != Behavior::Chase) {
            return;
        }
        // It keeps the direction of a detour until its next look for one.
        if (self_.now() < brain_.flanking.due) {
            tracking.until = std::min(tracking.until, brain_.flanking.due);
        } else {
            tracking.interrupts = tracking.interrupts.with(AgentFlag::Waiting);
        }
    }

    const DecisionContext& self_;
    Brain& brain_;
    AgentView face_;
    /// Null if it has none.
    const AgentView* target_;
    Vec2x offset_;
    /// How far its feet are above its target's.
    Fixed above_;
    const Weapon* weapon_ = nullptr;
    /// Of that weapon, from that height.
    Fixed range_;
};

} // namespace

Fixed speedOfFlight(const DecisionContext& self, const AgentView& target) {
    // Metres a second. From one who is slower, a chaser can stop and still land its blow.
    constexpr Fixed slowest = 2;
    if (!self.mobile || self.archetype.weapon->shoots() || target.hasFootprint() ||
        self.archetype.chaseSpeed == 0 || wideSquare(target.velocity) <= wideSquare(slowest)) {
        return 0;
    }
    const Fixed speed = dot(target.velocity, unit(target.position.xy() - self.body.position.xy()));
    return speed > slowest ? speed : Fixed{};
}

std::optional<Decision> fight(const DecisionContext& self) {
    const Brain& brain = self.brain;
    const bool engaged =
        brain.target != nobody || brain.gate != GateId::None || brain.phase != AttackPhase::None;
    return engaged && self.archetype.weapon ? Fighter(self).act() : std::nullopt;
}

} // namespace muster
