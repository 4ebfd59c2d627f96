// What the incident finder remembers of one agent, and how each tick's sample changes that.
#pragma once

#include "core/base/enums.h"
#include "core/scenario/expectation.h"
#include "core/sim/agent_sample.h"

#include <optional>

namespace muster {

struct AgentHistory {
    static constexpr Tick never = INT32_MIN / 2;

    AgentId agent = noAgent;
    Vec3<float> position;
    Vec2<float> step;

    /// It has neither left `anchor` nor come nearer than `nearest` to `goal` since these ticks.
    Vec3x goal;
    Vec3<float> anchor;
    float nearest = 0;
    Tick anchoredAt = 0;
    Tick gainedAt = 0;
    /// When it was first held up after `anchoredAt`.
    Tick heldAt = never;
    /// When it last came nearer than ever before; a new goal is no gain.
    Tick advancedAt = never;
    /// Radians that its course has turned since `gainedAt`, counter-clockwise.
    float winding = 0;

    /// It has stayed near `standingAt`, with this behaviour, since this tick.
    Vec2<float> standingAt;
    Tick standingSince = 0;
    Behavior behavior{};
    /// It has been found to rest at its goal, and has not set off since.
    bool arrived = false;

    /// The share of its recent steps that undid the one before.
    float shaking = 0;
    Tick shakingSince = 0;
    Tick fallingSince = never;
    Vec3<float> foothold;
    /// The first and the last of the surveys in a row that found it deep inside another.
    Tick buriedSince = never;
    Tick buriedAt = never;

    /// Starts afresh if the sample is of another agent.
    void follow(const AgentSample& sample, Tick now, int tickRate);

    bool shakes() const;
    bool orbits() const;
    bool hasFallenFar() const;

private:
    void followProgress(const AgentSample& sample, Tick now);
    void followSteps(const AgentSample& sample, Tick now, float tickRate);
};

} // namespace muster
