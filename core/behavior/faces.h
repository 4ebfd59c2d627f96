// Ranges are measured to a footprint. So a structure or a gate that is fought stands in as a *face*: a body
// of no width, on the point of it that is nearest its attacker.
#pragma once

#include "core/behavior/battle_context.h"

namespace muster {

/// `body` itself, unless it is a structure.
AgentView faceOf(const BattleContext& battle, const AgentView& body, Vec3x toward);

/// A shooter aims in from the corners, which towers may hide.
AgentView faceOfGate(const BattleContext& battle, GateId gate, const AgentView& attacker);

/// The point of a footprint that is nearest to `point`.
Vec3x nearestOn(const Footprint& footprint, Vec3x point);

/// Where `attacker` would stand to touch the face.
Vec3x placeBefore(const AgentView& face, const AgentView& attacker);

/// Surface to surface, from any agent to a body or a face.
inline Fixed gapTo(const BattleContext& battle, const AgentView& from, const AgentView& to) {
    return from.hasFootprint()
               ? gapBetween(faceOf(battle, from, withHeight(to.position.xy(), from.position.z)), to)
               : gapBetween(from, to);
}

} // namespace muster
