// The fight's part of `muster explain`.
#pragma once

#include "app/cli/output.h"
#include "core/analysis/fight_explanation.h"

namespace muster::cli {

void printFight(const FightExplanation& fight);

/// One object. `record` is empty at tick 0.
void writeFight(JsonWriter& out, const FightExplanation& fight, const std::optional<AgentRecord>& record,
                const FightLog& log);

} // namespace muster::cli
