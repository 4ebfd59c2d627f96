// Commands, which are a run's only input. Points are in world coordinates.
//
// Each has a `name` for the JSON form, the `stage` of a tick that applies it, and a `describe` that lists its
// fields as a scenario's structs do. The check, the JSON form and the binary form all follow from those.
//
// Recordings store a command by its place in `Command`, and a field by its place in `describe`. So add both
// at the end, and give a new field a default that keeps the old meaning.
#pragma once

#include "core/sim/commands/combat.h"
#include "core/sim/commands/map.h"
#include "core/sim/commands/movement.h"
#include "core/sim/commands/population.h"
#include "core/sim/commands/run.h"

#include <variant>

namespace muster {

using Command =
    std::variant<MoveCommand, ReturnCommand, StopCommand, LaunchCommand, SlowCommand, InputCommand,
                 DriveCommand, PossessCommand, GateCommand, OrderCommand, PlaceCommand, RemoveCommand,
                 SpawnCommand, DespawnCommand, ViewerCommand, ChecksumCommand, DamageCommand, HealCommand,
                 BlastCommand, StunCommand, ModifyCommand, TeleportCommand, ScaleCommand, TeamCommand,
                 BecomeCommand, PuppetCommand, FieldCommand, AllianceCommand, SteerCommand, TargetCommand,
                 SetCommand, StanceCommand, AddLinkCommand, RemoveLinkCommand>;

} // namespace muster
