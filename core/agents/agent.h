// An agent's fragments, reached without a look-up.
#pragma once

#include "core/agents/fragments.h"
#include "core/agents/settings.h"
#include "core/agents/update_rate.h"
#include "core/ecs/query.h"

namespace muster {

/// Points at one row of a chunk. Fragments that the agent lacks are null.
template <Number Real>
struct Agent {
    const MoveSettings<Real>* settings = nullptr;
    Identity* identity = nullptr;
    const AgentBody<Real>* physique = nullptr;
    Pose<Real>* pose = nullptr;
    Motion<Real>* motion = nullptr;
    CrowdState<Real>* crowd = nullptr;
    Goal* goal = nullptr;
    UpdateRate* updateRate = nullptr;
    NavState* nav = nullptr;
    Wheels<Real>* wheels = nullptr;
    const Hover<Real>* hover = nullptr;
    Launched<Real>* launched = nullptr;
    const Slowed<Real>* slowed = nullptr;
    PlayerInput<Real>* input = nullptr;
    const Focus* focus = nullptr;
    bool pinned = false;

    /// The agent `rows` further down the chunk.
    Agent operator+(std::size_t rows) const {
        const auto optional = [rows](auto* first) { return first ? first + rows : nullptr; };
        return {settings,         identity + rows,  physique + rows, pose + rows,
                motion + rows,    crowd + rows,     goal + rows,     optional(updateRate),
                optional(nav),    optional(wheels), optional(hover), optional(launched),
                optional(slowed), optional(input),  optional(focus), pinned};
    }

    Body body(Stance stance = Stance::Walking) const {
        return {as<Fixed>(physique->radius), as<Fixed>(physique->height), settings->stepHeight,
                settings->steepestGrade, stance};
    }

    bool takesOrders() const { return !pinned && input == nullptr && goal->behavior != Behavior::Die; }
    /// Whether nothing of its own could make its next move differ from its last, which changed nothing.
    bool settled() const {
        return goal->settled && launched == nullptr && input == nullptr && !tracksGoal(goal->behavior) &&
               (focus == nullptr || focus->facing == Vec2x{} || as<Real>(focus->facing) == pose->heading);
    }
    Vec3x feet() const { return as<Fixed>(pose->position); }

    NavigationMode navigationMode() const {
        if (goal->straight) {
            return NavigationMode::Direct;
        }
        return goal->behavior == Behavior::Idle && nav ? NavigationMode::FlowField : settings->navigation;
    }

    /// Routes lie on the ground, so a flyer's starts beneath it.
    Vec3x routeStart(const World& world) const {
        const std::optional<Ground> ground =
            hover ? world.ground(feet(), body(Stance::Airborne)) : std::nullopt;
        return ground ? withHeight(feet().xy(), ground->height) : feet();
    }
};

template <Number Real>
using AgentQuery =
    ecs::Query<ecs::Shared<MoveSettings<Real>>, Identity, const AgentBody<Real>, Pose<Real>, Motion<Real>,
               CrowdState<Real>, Goal, ecs::Optional<UpdateRate>, ecs::Optional<NavState>,
               ecs::Optional<Wheels<Real>>, ecs::Optional<const Hover<Real>>, ecs::Optional<Launched<Real>>,
               ecs::Optional<const Slowed<Real>>, ecs::Optional<PlayerInput<Real>>,
               ecs::Optional<const Focus>>;

template <Number Real>
Agent<Real> firstAgentOf(const typename AgentQuery<Real>::Chunk& chunk) {
    return {&chunk.template get<ecs::Shared<MoveSettings<Real>>>(),
            chunk.template get<Identity>().data(),
            chunk.template get<AgentBody<Real>>().data(),
            chunk.template get<Pose<Real>>().data(),
            chunk.template get<Motion<Real>>().data(),
            chunk.template get<CrowdState<Real>>().data(),
            chunk.template get<Goal>().data(),
            chunk.template get<UpdateRate>().data(),
            chunk.template get<NavState>().data(),
            chunk.template get<Wheels<Real>>().data(),
            chunk.template get<Hover<Real>>().data(),
            chunk.template get<Launched<Real>>().data(),
            chunk.template get<Slowed<Real>>().data(),
            chunk.template get<PlayerInput<Real>>().data(),
            chunk.template get<Focus>().data(),
            chunk.template has<Pinned>()};
}

template <Number Real>
Agent<Real> agentOf(ecs::EntityView view) {
    return {&view.get<ecs::Shared<MoveSettings<Real>>>(),
            view.find<Identity>(),
            view.find<AgentBody<Real>>(),
            view.find<Pose<Real>>(),
            view.find<Motion<Real>>(),
            view.find<CrowdState<Real>>(),
            view.find<Goal>(),
            view.find<UpdateRate>(),
            view.find<NavState>(),
            view.find<Wheels<Real>>(),
            view.find<Hover<Real>>(),
            view.find<Launched<Real>>(),
            view.find<Slowed<Real>>(),
            view.find<PlayerInput<Real>>(),
            view.find<Focus>(),
            view.has<Pinned>()};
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
