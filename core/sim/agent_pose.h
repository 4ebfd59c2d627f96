// One agent as a viewer sees it, in world coordinates.
#pragma once

#include "core/agents/label.h"
#include "core/agents/states.h"
#include "core/behavior/attack_phase.h"
#include "core/behavior/behavior.h"
#include "core/behavior/fragments.h"
#include "core/math/ids.h"
#include "core/math/trig.h"
#include "core/math/vec.h"
#include "core/scenario/placement.h"

#include <memory>
#include <optional>

namespace muster {

/// The least that is needed to draw an agent.
struct AgentTransform {
    Vec3d position;
    Vec2<float> heading;
    /// The level part of its unit up vector.
    Vec2<float> tilt;
    AgentId id{};
};

struct AgentPose {
    AgentId id{};
    ArchetypeId archetype{};
    TeamId team{};
    MoveState state{};
    /// Of its feet.
    Vec3d position;
    Vec3<float> velocity;
    Vec2<float> heading;
    Vec3<float> up;
    float radius = 0;
    float height = 0;
    /// Of a structure's footprint, along its heading and across that. Zero for any other agent.
    Vec2<float> halfSize;
    /// From 0, free, to 1, crushed.
    float pressure = 0;
    std::optional<Vec3d> goal;
    /// Its logic level of detail, which is 0 where the scenario has none.
    std::uint8_t logicLevel = 0;

    Behavior behavior{};
    AttackPhase phase{};
    /// From 0 to 1: how far it is through its attack phase, or through appearing or dying.
    float progress = 0;
    /// The share of its maximum that is left.
    float health = 1;
    std::optional<AgentId> target;

    Rank rank{};
    Support support{};
    float wantedSpeed = 0;
    /// Along its route.
    float distanceLeft = 0;

    /// Its archetype's place in `LiveArchetypes::tuned`.
    ArchetypeId variant{};
    Control control{};
    bool stunned = false;
    AgentTag tag = AgentTag::None;
    float scale = 1;
    double hitPoints = 0;
    /// It is 1 for one that has none.
    float morale = 1;
    WeaponSlot weapon{};
    /// Null if the scenario declares none.
    std::shared_ptr<const Variables> variables;

    bool isStructure() const { return halfSize.x > 0; }
    /// 0 faces +X, and it grows counter-clockwise.
    double yawDegrees() const { return toDegrees(std::atan2(double{heading.y}, double{heading.x})); }
};

} // namespace muster
