// A charge: the last second of a fast approach, and the collisions that use up its speed.
//
// Each collision is inelastic. The charger keeps no more speed than that leaves it, so how deep it rides into
// a crowd follows from the masses.
#include "core/behavior/decision.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

/// It starts this many seconds from its target, and gives up if it has hit nobody after twice that.
constexpr double runUpSeconds = 1;
/// With no collision for this many seconds, it has ridden through.
constexpr double followThroughSeconds = 0.6;
/// Metres. A collision counts a little early, before the move stops the two bodies against each other.
constexpr Fixed contactGap = 0.3;
/// The cosine of the widest angle off its course at which it hits someone, and does not only brush past.
constexpr Fixed hitCosine = 0.3;
/// Metres a second.
constexpr Fixed slowestHit = 1;

class Charger {
public:
    explicit Charger(const DecisionContext& self)
        : self_(self),
          battle_(self.battle),
          state_(*self.charge),
          rules_(self.archetype.charge.value()),
          velocity_(self.body.velocity),
          target_(battle_.agentIndex.find(self.brain.target)) {}

    std::optional<Decision> act() {
        if (!state_.isUnderWay() && mayStart()) {
            state_ = {towardTarget(), self_.archetype.chaseSpeed, inSeconds(2 * runUpSeconds), nobody};
        }
        if (!state_.isUnderWay()) {
            return std::nullopt;
        }
        if (state_.lastHit == nobody && target_ != nullptr && towardTarget() != Vec2x{}) {
            state_.direction = towardTarget();
        }
        if (canRide()) {
            rideDownEnemies();
        }
        if (!canRide() || self_.now() >= state_.endsAt || !self_.wayIsClear(ahead(self_.body.radius + 1))) {
            state_ = {};
            self_.brain.nextLook = self_.now();
            return std::nullopt;
        }
        Decision decision{Behavior::Charge, ahead(self_.archetype.brakingDistance + 2), true};
        decision.maneuver.throttle = min(state_.speed / self_.archetype.chaseSpeed, 1);
        decision.maneuver.ignored = target_ != nullptr ? target_->id : noAgent;
        decision.maneuver.rams = true;
        return decision;
    }

private:
    Tick inSeconds(double seconds) const { return self_.now() + battle_.rules.ticks(seconds); }
    Vec2x towardTarget() const { return unit(target_->position.xy() - self_.body.position.xy()); }
    Vec3x ahead(Fixed metres) const {
        return self_.body.position + withHeight(state_.direction * min(metres, farthestGoal), 0);
    }
    /// Once it has hit someone, the bodies in its way have been paid for, so their drag does not count again.
    Fixed speed() const { return state_.lastHit == nobody ? dot(velocity_, state_.direction) : state_.speed; }

    bool isFree() const {
        const Task task = self_.brain.task;
        return self_.mobile && !self_.body.flags.has(AgentFlag::Thrown) && self_.archetype.chaseSpeed > 0 &&
               task != Task::Hold && task != Task::Stop && task != Task::Move;
    }
    bool canRide() const { return isFree() && speed() >= rules_.minimumSpeed; }

    bool mayStart() const {
        const Brain& brain = self_.brain;
        if (!isFree() || target_ == nullptr || target_->hasFootprint() || brain.contact != Contact::Seen ||
            !brain.targetClear || brain.phase != AttackPhase::None || heightGap(self_.body, *target_) > 0) {
            return false;
        }
        const Fixed closing = dot(velocity_, towardTarget());
        const Fixed gap = self_.gapTo(*target_);
        return closing >= rules_.minimumSpeed && gap <= closing * as<Fixed>(runUpSeconds) &&
               closing - dot(target_->velocity, towardTarget()) >= slowestHit;
    }

    void rideDownEnemies() {
        const Fixed reach = contactGap + speed() / Fixed::fromInt(battle_.rules.scenario.sim.tickRate);
        const auto isEnemy = [&](TeamId team) { return !self_.isFriend(team); };
        const Vec2x feet = self_.body.position.xy();
        // Each collision slows it for the next, so they count in the order in which it meets the bodies.
        std::vector<std::pair<std::int64_t, std::uint32_t>> met;
        battle_.forEachNear(
            feet, reach + self_.body.radius + battle_.agentIndex.largestRadius(), isEnemy,
            [&](const AgentView& enemy, std::uint32_t row) {
                if (enemy.entity != state_.lastHit && gapBetween(self_.body, enemy) <= reach &&
                    heightGap(self_.body, enemy) == 0 && !battle_.isThrown(enemy)) {
                    met.emplace_back(wideDot(enemy.position.xy() - feet, state_.direction), row);
                }
            });
        std::ranges::sort(met);
        for (const auto& [along, row] : met) {
            if (speed() >= rules_.minimumSpeed) {
                collideWith(battle_.agentIndex.living()[row], battle_.agentIndex.isRouting(row));
            }
        }
    }

    bool hasBraced(const AgentView& enemy, Vec2x normal) const {
        const std::optional<BraceRules>& brace = battle_.rules.of(enemy.archetype).brace;
        return brace && !enemy.flags.has(AgentFlag::Stunned) &&
               -dot(battle_.headingOf(enemy), normal) >= brace->arcCosine;
    }

    void collideWith(const AgentView& enemy, bool isRouting) {
        const Vec2x normal = unit(enemy.position.xy() - self_.body.position.xy());
        const Fixed closing = dot(state_.direction * speed() - enemy.velocity, normal);
        if (dot(normal, state_.direction) < hitCosine || closing < slowestHit) {
            return;
        }
        const bool braced = !isRouting && hasBraced(enemy, normal);
        const Fixed mass = battle_.massOf(self_.body);
        const std::int64_t theirs = battle_.massOf(enemy).raw();
        const Fixed lost = braced ? speed() : closing * Fraction::of(theirs, theirs + mass.raw());
        // Masses are in units of 100 kg, and damage is for each 1,000 kg m/s.
        const Fixed momentum = Fixed::saturated(std::int64_t{lost.raw()} * mass.raw() / Fixed::one / 10);
        if (braced) {
            const MilliPoints damage = battle_.rules.of(enemy.archetype).brace.value().damage;
            self_.output.collisions.push_back(
                {BlowKind::Brace, &enemy, &self_.body, {.base = damage, .momentum = momentum}});
        } else {
            self_.output.collisions.push_back(
                {BlowKind::Charge,
                 &self_.body,
                 &enemy,
                 {.base = rules_.damage, .power = self_.power(), .momentum = momentum},
                 throwOf(normal, closing - lost)});
        }
        self_.output.events.push_back({self_.body.id, BattleEventKind::Charged, enemy.id, self_.body.position,
                                       toMilliPoints(momentum.toDouble())});
        state_ = {state_.direction, max(speed() - lost, 0), inSeconds(followThroughSeconds), enemy.entity};
    }

    /// Aside as well as away, or the victim would stay in front of the charger and be pushed along.
    Vec3x throwOf(Vec2x normal, Fixed gained) const {
        constexpr Fixed liftShare = 0.4;
        const Vec2x right = rightOf(state_.direction);
        const Vec2x aside = dot(normal, right) >= 0 ? right : -right;
        return withHeight(unit(normal + aside) * gained, gained * liftShare);
    }

    /// Metres, which keeps the point within fixed point.
    static constexpr Fixed farthestGoal = 100;

    const DecisionContext& self_;
    const BattleContext& battle_;
    ChargeState& state_;
    const ChargeRules& rules_;
    Vec2x velocity_;
    const AgentView* target_;
};

} // namespace

MUSTER_NOINLINE std::optional<Decision> charge(const DecisionContext& self) {
    return Charger(self).act();
}

} // namespace muster
