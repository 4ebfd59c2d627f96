// The core's enums by their numbers in muster.h, which stay fixed however the core's are ordered.
#pragma once

#include "core/behavior/attack_phase.h"
#include "core/behavior/behavior.h"
#include "core/behavior/report.h"
#include "core/movement/move_event.h"
#include "core/scenario/placement.h"

#include <muster/muster.h>

namespace muster::api {

muster_behavior toC(Behavior behavior);
muster_attack_phase toC(AttackPhase phase);
muster_control toC(Control control);
muster_event_kind toC(MoveEventKind kind);
muster_event_kind toC(BattleEventKind kind);

} // namespace muster::api
