// One agent as others see it while they think.
#pragma once

#include "core/behavior/agent_flags.h"
#include "core/ecs/entity.h"
#include "core/math/vec.h"
#include "core/platform/compiler.h"
#include "core/world/footprint_id.h"

namespace muster {

/// Only what is asked in every tick, since the index costs what it copies. `BattleContext` finds the rest.
struct AgentView {
    Vec3x position;
    Vec2x velocity;
    Fixed radius;
    /// To the top of its capsule, as that is tilted.
    Fixed height;
    /// For a structure or a gate, whose radius and height are only rough: see faces.h.
    FootprintId footprint = FootprintId::None;
    ecs::Entity entity;
    AgentId id = noAgent;
    ArchetypeId archetype{};
    TeamId team{};
    AgentFlags flags{};

    bool hasFootprint() const { return footprint != FootprintId::None; }

    Vec3x eye() const { return withHeight(position.xy(), position.z + height * 0.875); }
    Vec3x centre() const { return withHeight(position.xy(), position.z + height * 0.5); }
};

/// How far one body is above or below the other. Zero if they are level anywhere.
inline Fixed heightGap(const AgentView& a, const AgentView& b) {
    return max(max(a.position.z - (b.position.z + b.height), b.position.z - (a.position.z + a.height)), 0);
}

/// Surface to surface.
MUSTER_ALWAYS_INLINE inline Fixed gapBetween(const AgentView& a, const AgentView& b) {
    const Fixed level = max(length(b.position.xy() - a.position.xy()) - a.radius - b.radius, 0);
    const Fixed rise = heightGap(a, b);
    return rise == 0 ? level : hypotenuse(level, rise);
}

} // namespace muster
