// The map's walls and gates as triangles.
#pragma once

#include "core/scenario/teams.h"
#include "core/world/world.h"
#include "editor_ui/viewport/geometry.h"

#include <map>

namespace muster::editor {

/// The height of the ground in a gateway, where it is lowest. A gate's corners may lie in the towers beside
/// it.
float floorOfGateway(const World& world, const Solid& gate);

/// Cut off at `cutHeight` with their lids on. An open gate leaves a sill. One that is open for an alliance
/// also leaves a lintel, and is marked in that team's colour.
LitMesh wallsOf(const World& world, const GateSet& open, const std::map<GateId, TeamId>& openFor,
                std::span<const TeamSpec> teams, float cutHeight);

} // namespace muster::editor
