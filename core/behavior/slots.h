// Which member of a formation takes which slot.
//
// The aim is the least sum of squared distances. That does not depend on where the formation stands, and no
// two members that keep to it can meet on the way. So those who come through a gate first get the far slots,
// and in an about-turn the rear rank becomes the front.
#pragma once

#include "core/behavior/agent_index.h"
#include "core/behavior/battle_state.h"

namespace muster {

struct Member {
    const AgentView* body = nullptr;
    Brain* brain = nullptr;
};

/// There must be some.
const AgentView& widestOf(std::span<const Member> members);

Fixed spacingOf(const Formation& formation, std::span<const Member> members);

/// Lays out a slot for each member about the anchor, and deals them rank by rank.
void dealSlots(Formation& formation, std::span<Member> members);

/// Lets pairs trade slots where that brings them nearer. A large formation tries other pairs in each `round`.
void tradeSlots(const Formation& formation, std::span<Member> members, Tick round);

} // namespace muster
