// What the inspector shows of one agent's tick: what it decided, and then how it moved.
#pragma once

#include "core/agents/modifiers.h"
#include "core/behavior/attack_phase.h"
#include "core/behavior/behavior.h"
#include "core/behavior/fragments.h"
#include "core/movement/move_record.h"

namespace muster {

/// The last command with a note that touched an agent.
struct NoteRecord {
    /// The command's name, such as "blast".
    std::string_view command;
    std::string text;
    /// Zero in the tick of the command.
    double secondsAgo = 0;
};

struct NamedNumber {
    std::string name;
    double value = 0;
};

struct MoraleRecord {
    /// From 0 to 1.
    double level = 1;
    double rallyAt = 0;
    /// Those who fight near it. It counts as a friend.
    int friends = 0;
    int enemies = 0;
};

struct BehaviorRecord {
    Behavior behavior{};
    AttackPhase phase{};
    std::optional<AgentId> target;
    /// It is going round those who keep it from that target.
    bool flanking = false;
    /// Something solid stands between its weapon and that target.
    bool noLineOfFire = false;
    /// That target is only in the way of its route.
    bool breaching = false;
    /// It strikes on the move at one who runs away.
    bool pursuing = false;
    /// It has a target, and leaves that to the ranks in front.
    bool keepsRank = false;
    /// It goes past its leash for one who has shot it.
    bool provoked = false;
    /// Empty for one that is unarmed.
    std::optional<CombatStance> stance;
    /// The name of the gate that it attacks.
    std::optional<std::string> gate;
    /// The kind of order that it follows.
    std::string_view order;
    /// Empty for one that decides nothing for itself.
    std::optional<Task> task;
    /// Where that task leads, or its post.
    Vec3d taskPoint;
    bool inFormation = false;
    /// Seconds until it may start another attack.
    double cooldownLeft = 0;
    WeaponSlot weapon{};
    /// What its collisions have left it. Empty unless it is charging.
    std::optional<double> chargeSpeed;
    std::optional<MoraleRecord> morale;
    /// Empty for one that is unhurt, in a run with no fighters.
    std::optional<double> health;
    double maxHealth = 0;
    std::optional<Modifiers> modifiers;
    std::optional<NoteRecord> note;
    /// The scenario's variables.
    std::vector<NamedNumber> variables;
};

struct AgentRecord : MoveRecord {
    /// Filled in even for an agent that makes no move.
    BehaviorRecord decision;
};

} // namespace muster
