#include "core/behavior/morale.h"

#include "core/behavior/decision.h"
#include "core/math/trig.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

constexpr double moraleCheckSeconds = 0.5;
/// The enemies' strength over the friends'. Worse odds frighten no more.
constexpr Fixed worstOdds = 4;

struct Surroundings {
    int friends = 1;
    int enemies = 0;
    /// The sums of their full health, so that a giant is not outnumbered by a few men.
    MilliPoints friendStrength = 0;
    MilliPoints enemyStrength = 0;
    /// The sum of the ways from the enemies that one who flees keeps away from. Empty if there are none.
    std::optional<Vec2x> away;
};

/// Only those who can fight count.
Surroundings surroundingsOf(const DecisionContext& self, const MoraleRules& rules) {
    // More make no difference, and the sums stay within fixed point.
    constexpr int mostCounted = 10'000;
    const BattleContext& battle = self.battle;
    const Vec2x feet = self.body.position.xy();
    const bool routing = self.morale->routing;
    Surroundings found;
    found.friendStrength = self.archetype.toughness.maximum;
    int threats = 0;
    battle.forEachNear(
        feet, routing ? rules.radius * fleeingRadii : rules.radius, [](TeamId /*team*/) { return true; },
        [&](const AgentView& other, std::uint32_t row) {
            if (&other == &self.body || !battle.rules.of(other.archetype).weapon ||
                battle.agentIndex.isRouting(row)) {
                return;
            }
            const Vec2x offset = feet - other.position.xy();
            const int isNear = wideSquare(offset) <= wideSquare(rules.radius) ? 1 : 0;
            const MilliPoints strength = battle.rules.of(other.archetype).toughness.maximum * isNear;
            if (self.isFriend(other.team)) {
                found.friendStrength += strength;
                found.friends = std::min(found.friends + isNear, mostCounted);
            } else if (heightGap(self.body, other) <= self.body.height && ++threats <= mostCounted) {
                found.enemies += isNear;
                found.enemyStrength += strength;
                found.away = found.away.value_or(Vec2x{}) + (routing ? unit(offset) : Vec2x{});
            }
        });
    return found;
}

/// What the time since its last check has cost it.
Fixed moraleLost(const MoraleState& state, const MoraleRules& rules, Fixed health, Fixed odds,
                 Fixed seconds) {
    return rules.wounds * max(state.health - health, 0) +
           rules.deaths * Fraction::of(state.deathsSeen, std::int64_t{state.deathsSeen} + state.friends) +
           rules.outnumbered * max(odds - 1, 0) * seconds;
}

/// The open way that is nearest to straight away. One that is cornered stays where it is.
Vec3x findRefuge(const DecisionContext& self, Vec2x away) {
    constexpr std::array<Fixed, 2> distances{10, 3};
    constexpr std::array turns{0, 1, -1, 2, -2, 3, -3};
    constexpr Fixed turn = pi<Fixed> / 6;
    const World& world = self.battle.world;
    for (const Fixed distance : distances) {
        for (const int times : turns) {
            const Vec2x wanted =
                self.body.position.xy() + rotated(away, directionAt(turn * Fixed::fromInt(times))) * distance;
            if (world.bounds().contains(wanted)) {
                const Vec3x place = world.place(wanted, self.body.position.z, self.battle.bodyOf(self.body));
                if (self.wayIsClear(place)) {
                    return place;
                }
            }
        }
    }
    return self.body.position;
}

/// From those near it, or else from the one who has just hit it from afar.
void chooseRefuge(const DecisionContext& self, std::optional<Vec2x> away) {
    const AgentView* shooter = self.battle.agentIndex.find(std::exchange(self.vitals->struckBy, nobody));
    if (!away && shooter != nullptr) {
        away = self.body.position.xy() - shooter->position.xy();
    }
    if (away) {
        self.morale->refuge =
            findRefuge(self, *away != Vec2x{} ? unit(*away) : -self.battle.headingOf(self.body));
    }
}

void checkMorale(const DecisionContext& self, const MoraleRules& rules) {
    MoraleState& state = *self.morale;
    const int tickRate = self.battle.rules.scenario.sim.tickRate;
    // One that was stunned, or has only just come, has not been afraid for all that time.
    const Fixed seconds =
        Fixed::fromInt(std::clamp(self.now() - state.checkedAt, 0, tickRate)) / Fixed::fromInt(tickRate);
    const Fixed health = self.archetype.toughness.shareOf(self.vitals->health);
    const Surroundings around = surroundingsOf(self, rules);
    state.friends = static_cast<std::uint16_t>(around.friends);
    state.enemies = static_cast<std::uint16_t>(around.enemies);
    const Fixed odds =
        worstOdds * Fraction::of(around.enemyStrength, around.friendStrength * worstOdds.floor());
    const Fixed lost = moraleLost(state, rules, health, odds, seconds);
    const Fixed regained = lost == 0 && around.enemies == 0 ? rules.recovery * seconds : Fixed{};
    state.level = clamp(state.level - lost + regained, 0, 1);
    state.health = health;
    state.deathsSeen = 0;
    state.checkedAt = self.now();
    const bool wasRouting = state.routing;
    if (wasRouting ? state.level >= rules.rallyAt : state.level == 0) {
        state.routing = !state.routing;
        state.refuge = self.body.position;
        self.brain.nextLook = self.now();
        self.report(state.routing ? BattleEventKind::Routed : BattleEventKind::Rallied);
    }
    if (state.routing) {
        // One that has only now routed looks further than it just did.
        chooseRefuge(self, wasRouting ? around.away : surroundingsOf(self, rules).away);
    }
}

/// It keeps its task for when it has rallied, but no formation waits for it.
void leaveFight(const DecisionContext& self) {
    Brain& brain = self.brain;
    if (brain.inFormation) {
        const Task task = brain.task == Task::Patrol ? Task::AttackMove : brain.task;
        brain.setTask(task, brain.busy() ? self.order().waypoints.back() : brain.point);
    }
    if (brain.task != Task::Attack) {
        brain.dropTarget();
    }
    brain.phase = AttackPhase::None;
    if (self.charge != nullptr) {
        *self.charge = {};
    }
}

/// The id spreads an army's checks over the ticks.
Tick moraleCheckFrom(const DecisionContext& self, Tick first) {
    const auto interval = static_cast<std::uint32_t>(self.battle.rules.ticks(moraleCheckSeconds));
    const std::uint32_t past = (static_cast<std::uint32_t>(first) + indexOf(self.body.id)) % interval;
    return first + static_cast<Tick>((interval - past) % interval);
}

} // namespace

MUSTER_NOINLINE Tick nextMoraleCheck(const DecisionContext& self) {
    return moraleCheckFrom(self, self.now() + 1);
}

MUSTER_NOINLINE std::optional<Decision> flee(const DecisionContext& self) {
    MoraleState& state = *self.morale;
    // What cannot run, or is told by a game where to go, fights on.
    if (!self.mobile || self.brain.task == Task::Steered || self.battle.state.outcome) {
        state.routing = false;
        return std::nullopt;
    }
    if (moraleCheckFrom(self, self.now()) == self.now()) {
        checkMorale(self, self.archetype.morale.value());
    }
    if (!state.routing) {
        return std::nullopt;
    }
    leaveFight(self);
    return Decision{Behavior::Rout, state.refuge, true};
}

void witnessDeaths(const BattleContext& battle) {
    for (const LocalBattleEvent& event : battle.state.events) {
        if (event.kind != BattleEventKind::Died) {
            continue;
        }
        const TeamId team = battle.registry.view(battle.agents.at(event.agent)).get<Identity>().team;
        battle.forEachNear(
            event.position.xy(), battle.rules.moraleRadius,
            [&](TeamId other) { return battle.alliances.areFriends(team, other); },
            [&](const AgentView& witness, std::uint32_t /*row*/) {
                const std::optional<MoraleRules>& rules = battle.rules.of(witness.archetype).morale;
                if (rules &&
                    wideSquare(witness.position.xy() - event.position.xy()) <= wideSquare(rules->radius)) {
                    ++battle.registry.view(witness.entity).get<MoraleState>().deathsSeen;
                }
            });
    }
}

} // namespace muster
