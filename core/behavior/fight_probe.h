// What the fighting code notes of one agent while a probe is set: how it chose its targets, and each blow.
//
// A move can be worked out again on a copy, but a choice or a blow changes the state as it is made. So this
// probe listens to the real tick, and costs the others one test of a null pointer.
#pragma once

#include "core/math/fixed.h"
#include "core/math/ids.h"
#include "core/scenario/hit_points.h"

#include <optional>
#include <string>
#include <vector>

namespace muster {

/// The rule that gave an agent its target, or left it with none.
enum class TargetReason : std::uint8_t {
    Ordered,
    /// By a game's command.
    Assigned,
    StillInRange,
    BestInView,
    StruckIt,
    ArmedStructure,
    BehindWall,
    OutOfSight,
    InTheWay,
    JoinsFight,
    IdleStructure,
    /// Its last target will die without its shot.
    NotDoomed,
    NoneFound,
    TakesCover,
    HoldsFire,
    PicksNoTargets,
    /// Its task is to move, stop or withdraw.
    IgnoresEnemies,
};

/// The first test of a target search that an enemy fails.
enum class Objection : std::uint8_t {
    None,
    BeyondSight,
    /// For one that may not leave its place.
    BeyondRange,
    TooNear,
    TooHighOrLow,
    BeyondLeash,
    OutOfView,
    Hidden,
    NoWayThere,
};

struct CandidateRecord {
    AgentId agent{};
    /// Metres between the two bodies.
    double gap = 0;
    /// The others who are after it, and the metres that they add to that gap.
    int pursuers = 0;
    double penalty = 0;
    bool inRange = false;
    Objection objection{};
};

/// One look round for a target.
struct LookRecord {
    Tick tick = 0;
    TargetReason reason{};
    /// Empty for a gate too.
    std::optional<AgentId> target;
    /// The nearest enemies and the one that it chose, nearest first. No structure is among them.
    std::vector<CandidateRecord> candidates;
};

/// From a weapon's damage to what its victim is dealt.
struct DamageSteps {
    MilliPoints base = 0;
    /// The attacker's damage modifier.
    Fixed power = 1;
    /// What a blast's falloff leaves.
    Fixed share = 1;
    /// Of a charge, in thousands of kg m/s.
    Fixed momentum = 1;
    /// Against the victim's tags.
    Fixed bonus = 1;
    /// For a blow from the flank, and one from the rear.
    Fixed flank = 1;
    Fixed rear = 1;
    /// What the victim's cover lets through.
    Fixed cover = 1;
    MilliPoints beforeArmor = 0;
    MilliPoints armor = 0;
    MilliPoints dealt = 0;
};

enum class BlowKind : std::uint8_t {
    Weapon,
    Charge,
    /// What a charger takes from one who has braced.
    Brace,
    BlastCommand,
    DamageCommand,
    HealCommand,
    Treatment,
    // The rest did no harm.
    /// It failed its roll for accuracy.
    Fumbled,
    /// Its target had left its range by the end of the wind-up.
    Evaded,
    /// Something solid had come between them.
    Blocked,
    /// It came down on nobody.
    Missed,
};

constexpr bool isHit(BlowKind kind) {
    return kind < BlowKind::HealCommand;
}

constexpr bool isHealing(BlowKind kind) {
    return kind == BlowKind::HealCommand || kind == BlowKind::Treatment;
}

struct BlowRecord {
    Tick tick = 0;
    BlowKind kind{};
    /// `noAgent` for a command with no instigator, and for a victim that is a gate or is gone.
    AgentId attacker = noAgent;
    AgentId victim = noAgent;
    /// The name of the gate that it hit.
    std::string gate{};
    DamageSteps damage{};
    /// The victim's.
    MilliPoints healthBefore = 0;
    MilliPoints healthAfter = 0;
    /// Its victim died, and of that tick's blows this one has the credit.
    bool kills = false;
};

/// Both lists are in the order in which things happened.
struct FightLog {
    std::vector<LookRecord> looks;
    /// Those that the agent dealt, and those that it took.
    std::vector<BlowRecord> blows;
};

struct FightProbe {
    AgentId agent{};
    /// What records are dated with. At a low tick rate it is not the battle's own count of steps.
    Tick tick = 0;
    FightLog& log;

    /// Keeps it if the agent is a party to it.
    void note(BlowRecord blow) const {
        if (blow.attacker == agent || blow.victim == agent) {
            blow.tick = tick;
            log.blows.push_back(std::move(blow));
        }
    }
};

} // namespace muster
