// The behaviours, and the intent that each gives to movement. CONTRIBUTING.md shows how to add one.
//
// A behaviour is what an agent is doing in this tick. Its `Task` is the longer job that it goes back to after
// a fight. Movement knows neither: it sees only the `Intent`.
#pragma once

#include "core/agents/states.h"
#include "core/scenario/archetype.h"

namespace muster {

enum class Behavior : std::uint8_t {
    Idle,
    Travel,
    Return,
    Stop,
    Appear,
    Sleep,
    Patrol,
    Hold,
    Die,
    Formation,
    Reinforce,
    Chase,
    /// The wind-up, the swing and the follow-through.
    Attack,
    Cooldown,
    AimFailed,
    /// By a game's own AI.
    Steered,
    /// Back to the place that it holds, after making way.
    Regain,
    Charge,
    Heal,
    Rout,
};

struct BehaviorSpec {
    /// As saves store it.
    std::string_view name{};
    /// As the editor and `muster explain` show it, if that differs.
    std::string_view label = name;
    /// What its goal is, if it is given one.
    GoalKind goalKind = GoalKind::Point;
    /// Why the agent stands where it is. Empty if it goes to its goal.
    std::string_view standsBecause{};
    Rank standingRank = Rank::Resting;
    /// It follows a flow field, whatever its archetype's navigation mode.
    bool byField = false;
    /// It leads away from the agent's post, so the leash cuts it short.
    bool leashed = false;
    /// Any crowd shows it, so an explanation need not mention it.
    bool ordinary = false;
};

constexpr BehaviorSpec specOf(Behavior behavior) {
    switch (behavior) {
    case Behavior::Idle:
        return {.name = "idle", .byField = true, .ordinary = true};
    case Behavior::Travel:
        return {.name = "travel", .ordinary = true};
    case Behavior::Return:
        return {.name = "return", .goalKind = GoalKind::Post, .ordinary = true};
    case Behavior::Stop:
        return {.name = "stop", .standsBecause = "it was told to stop", .ordinary = true};
    case Behavior::Appear:
        return {.name = "appear", .standsBecause = "it is still appearing", .standingRank = Rank::Unyielding};
    case Behavior::Sleep:
        return {.name = "sleep", .standsBecause = "it is asleep"};
    case Behavior::Patrol:
        return {.name = "patrol"};
    case Behavior::Hold:
        return {.name = "hold", .standsBecause = "it holds its ground", .standingRank = Rank::Holding};
    case Behavior::Die:
        return {.name = "die", .standsBecause = "it is dying", .standingRank = Rank::Unyielding};
    case Behavior::Formation:
        return {.name = "formation", .goalKind = GoalKind::Slot};
    case Behavior::Reinforce:
        return {.name = "reinforce", .goalKind = GoalKind::Target, .leashed = true};
    case Behavior::Chase:
        return {.name = "chase", .goalKind = GoalKind::Target, .leashed = true};
    case Behavior::Attack:
        return {.name = "attack",
                .goalKind = GoalKind::Target,
                .standsBecause = "it is attacking",
                .standingRank = Rank::Holding};
    case Behavior::Cooldown:
        return {.name = "cooldown",
                .label = "attack cooldown",
                .goalKind = GoalKind::Target,
                .standingRank = Rank::Holding};
    case Behavior::AimFailed:
        return {.name = "aimFailed",
                .label = "failed aim",
                .goalKind = GoalKind::Target,
                .standsBecause = "its aim has failed",
                .standingRank = Rank::Holding};
    case Behavior::Steered:
        return {.name = "steered", .goalKind = GoalKind::Slot};
    case Behavior::Regain:
        return {.name = "regain", .label = "back to its place", .goalKind = GoalKind::Slot};
    case Behavior::Charge:
        return {.name = "charge", .goalKind = GoalKind::Slot};
    case Behavior::Heal:
        return {.name = "heal", .goalKind = GoalKind::Target};
    case Behavior::Rout:
        return {.name = "rout", .goalKind = GoalKind::Slot};
    }
    return {};
}

constexpr std::string_view enumName(Behavior behavior) {
    return specOf(behavior).name;
}

/// How fast a behaviour goes, as a multiple of the archetype's speed, and how many metres from its goal count
/// as there.
struct Pace {
    double speedFactor = 1;
    double acceptanceRadius = 0;
};

/// Shares of a weapon's range. A fighter stops well inside, so that a small push does not put it out of
/// range.
inline constexpr double chaseRangeShare = 0.5;
inline constexpr double cooldownRangeShare = 0.8;

inline Pace paceOf(Behavior behavior, const Archetype& archetype) {
    // Metres. Tight enough for straight ranks, and loose enough that a jostle does not set it walking.
    constexpr double slotRadius = 0.15;
    const auto authored = [](const auto& fields) {
        return Pace{fields.speedMultiplier, fields.acceptanceRadius};
    };
    const auto closingTo = [&](double share) {
        const double range = archetype.attack.value_or(Attack{}).range;
        return Pace{archetype.chase.speedMultiplier,
                    min(archetype.chase.acceptanceRadius.value_or(range), range * share)};
    };
    const Pace usual{1, archetype.move.acceptanceRadius};
    switch (behavior) {
    case Behavior::Idle:
        return authored(archetype.idle);
    case Behavior::Return:
        return authored(archetype.returning);
    case Behavior::Reinforce:
        return authored(archetype.reinforce);
    case Behavior::Patrol:
        return authored(archetype.patrol.value_or(Patrol{.speedMultiplier = 1}));
    case Behavior::Chase:
        return closingTo(chaseRangeShare);
    case Behavior::Cooldown:
        return closingTo(cooldownRangeShare);
    case Behavior::Charge:
        return {archetype.chase.speedMultiplier, 0};
    case Behavior::Heal:
        return {1, archetype.heal.value_or(Heal{}).range * cooldownRangeShare};
    case Behavior::Rout:
        return {archetype.morale.value_or(Morale{}).speedMultiplier, usual.acceptanceRadius};
    case Behavior::Formation:
    case Behavior::Regain:
        // A vehicle or an aircraft cannot step sideways onto its slot.
        return archetype.move.model == MoveModel::Creature ? Pace{1, slotRadius} : usual;
    case Behavior::Travel:
    case Behavior::Stop:
    case Behavior::Appear:
    case Behavior::Sleep:
    case Behavior::Hold:
    case Behavior::Die:
    case Behavior::Attack:
    case Behavior::AimFailed:
    case Behavior::Steered:
        break;
    }
    return usual;
}

} // namespace muster
