// Naming an agent that has no id yet, on the way between peers.
//
// A game is told the id that a new agent will have, and may use it at once. But other peers place agents too,
// so once its commands are merged with theirs, the id is another's. So a command that leaves the queue names
// such an agent by counting back through the placements before it, and gets the true id when it joins a queue
// again.
#pragma once

#include "core/sim/command.h"

namespace muster {

/// `next` is the id that the first placement among the commands would take.
void nameNewAgentsByPlace(std::span<Command> commands, AgentId next);
void nameNewAgentsById(std::span<Command> commands, AgentId next);

} // namespace muster
