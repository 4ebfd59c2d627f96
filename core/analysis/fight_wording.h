// The words for what an agent decides, and for the records of the fight probe.
#pragma once

#include "core/behavior/agent_record.h"
#include "core/behavior/fight_probe.h"

namespace muster {

/// The names that scripts see.
std::string_view keyOf(TargetReason reason);
std::string_view keyOf(Objection objection);
std::string_view keyOf(BlowKind kind);

/// Clauses, with no capital or full stop.
std::string_view clauseOf(TargetReason reason);
std::string_view clauseOf(Objection objection);
/// "chases agent 8 by the flank"
std::string describeActivity(const BehaviorRecord& decision);
/// "its order is to attack-move to (20.0, 5.0), in formation". It must have a task.
std::string describeTask(const BehaviorRecord& decision);
/// "agent 8", or: the gate "north". Empty if it has no target.
std::string describeTarget(const BehaviorRecord& decision);

/// "16 HP", "0.25 HP"
std::string describeHitPoints(double hitPoints);
/// "20 − 4 armor = 16 HP, which leaves 84 HP", or why it did no harm.
std::string describeBlow(const BlowRecord& blow);
/// "agent 8", or "a blast command".
std::string describeAttacker(const BlowRecord& blow);
std::string describeVictim(const BlowRecord& blow);

} // namespace muster
