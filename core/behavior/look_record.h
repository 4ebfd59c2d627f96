// Telling the fight probe how an agent chose its target.
#pragma once

#include "core/behavior/decision.h"

#include <functional>

namespace muster {

/// Appraises the nearest enemies, calls `choose`, and logs both. The probe must be on this agent.
void recordLook(const DecisionContext& self, const std::function<TargetReason()>& choose);

} // namespace muster
