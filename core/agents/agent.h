// The parts of an agent that a move reads or writes, reached without a look-up.
#pragma once

#include "core/agents/fragments.h"
#include "core/agents/goal_fragments.h"
#include "core/agents/modifiers.h"
#include "core/agents/route_fragments.h"
#include "core/agents/settings.h"
#include "core/agents/structure.h"
#include "core/agents/update_rate.h"
#include "core/base/assert.h"
#include "core/ecs/query.h"
#include "core/ecs/row.h"
#include "core/platform/compiler.h"

namespace muster {

/// Points at one row of a chunk. A member added here is loaded, stepped, copied for the probe and saved.
template <Number Real>
struct Agent {
    ecs::PartPointer<ecs::Shared<MoveSettings<Real>>> settings;
    ecs::PartPointer<ecs::PerChunk<ChunkRest>> chunkRest;
    ecs::PartPointer<Identity> identity;
    ecs::PartPointer<const AgentBody<Real>> collider;
    ecs::PartPointer<Pose<Real>> pose;
    ecs::PartPointer<Motion<Real>> motion;
    ecs::PartPointer<CrowdState<Real>> crowd;
    ecs::PartPointer<Intent<Real>> intent;
    ecs::PartPointer<GoalState> goalState;
    ecs::PartPointer<ecs::Optional<const Maneuver>> maneuver;
    ecs::PartPointer<ecs::Optional<UpdateRate>> updateRate;
    ecs::PartPointer<ecs::Optional<NavState>> nav;
    ecs::PartPointer<ecs::Optional<Wheels<Real>>> wheels;
    ecs::PartPointer<ecs::Optional<const Hover<Real>>> hover;
    ecs::PartPointer<ecs::Optional<Launched<Real>>> launched;
    ecs::PartPointer<ecs::Optional<Crossing>> crossing;
    ecs::PartPointer<ecs::Optional<const Modifiers>> modifiers;
    ecs::PartPointer<ecs::Optional<PlayerInput<Real>>> input;
    ecs::PartPointer<ecs::Optional<const Pinned>> pinned;

    /// The agent `rows` further down the chunk.
    MUSTER_ALWAYS_INLINE Agent operator+(std::size_t rows) const { return ecs::advanceRow(*this, rows); }

    Body body(Stance stance = Stance::Walking) const {
        return {as<Fixed>(collider->radius),
                as<Fixed>(collider->height),
                settings->stepHeight,
                settings->steepestGrade,
                stance,
                identity->team};
    }

    /// Whether nothing of its own could make its next move differ from its last, which changed nothing.
    bool settled() const {
        return goalState->settled && !launched && !input && !isMoving(intent->goalKind) &&
               (maneuver == nullptr || maneuver->facing == Vec2x{} ||
                unit(as<Real>(maneuver->facing)) == pose->heading);
    }
    Vec3x feet() const { return as<Fixed>(pose->position); }

    bool isStunned() const { return modifiers != nullptr && modifiers->stunned; }
    bool goalMoves() const {
        return isMoving(intent->goalKind) && (maneuver == nullptr || !maneuver->goalStays);
    }

    NavigationMode navigationMode() const {
        if (intent->straight || !nav) {
            return NavigationMode::Direct;
        }
        return intent->byField ? NavigationMode::FlowField : settings->navigation;
    }

    /// Only for an agent that plans routes.
    NavAgent navAgent() const { return {nav->profile, identity->team, nav->route.breaches}; }

    /// Routes lie on the ground, so a flyer's starts beneath it.
    Vec3x routeStart(const World& world) const {
        const std::optional<Ground> ground =
            hover ? world.ground(feet(), body(Stance::Airborne)) : std::nullopt;
        return ground ? withHeight(feet().xy(), ground->height) : feet();
    }
};

template <Number Real>
Agent<Real> agentOf(ecs::EntityView view) {
    return ecs::rowOf<Agent<Real>>(view);
}

/// Every agent but the structures, which are walls to the rest and not neighbours.
template <Number Real>
using AgentQuery = ecs::Query<Intent<Real>, ecs::None<Structure>>;

/// Those that are free to follow a route.
using RoutedQuery =
    ecs::Query<NavState, const GoalState, const ecs::PerChunk<ChunkRest>, ecs::None<Pinned, Crossing>>;

template <Number Real>
Agent<Real> firstAgentOf(const typename AgentQuery<Real>::Chunk& chunk) {
    return agentOf<Real>(chunk.front());
}

template <Number Real>
void forEachAgent(ecs::Registry& registry, const auto& visit) {
    for (const auto chunk : AgentQuery<Real>(registry)) {
        const Agent<Real> first = firstAgentOf<Real>(chunk);
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            visit(first + row);
        }
    }
}

} // namespace muster
