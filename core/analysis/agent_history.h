// What the incident finder remembers of one agent: its steps, from every tick, and its progress, from each
// survey.
#pragma once

#include "core/base/prefetch.h"
#include "core/sim/agent_sample.h"

#include <optional>
#include <vector>

namespace muster {

/// Agents come in the order of storage, so their histories lie scattered, and each is fetched this many rows
/// early. A CPU drops what is asked for all at once.
inline constexpr std::size_t historyLookAhead = 32;

inline constexpr Tick neverTick = INT32_MIN / 2;

struct alignas(cacheLineBytes) StepHistory {
    AgentId agent = noAgent;
    Vec3<float> position;
    Vec2<float> step;

    /// The share of its recent steps that undid the one before.
    float shaking = 0;
    Tick shakingSince = 0;
    /// The step that it wanted at the last survey, and the last tick in which it took a quarter of that.
    float wantedStep = 0;
    Tick movedAt = 0;
    /// Radians that its course has turned since it last gained ground, counter-clockwise. Empty while it
    /// gains.
    std::optional<float> winding;
    Tick fallingSince = neverTick;
    Vec3<float> foothold;

    /// Starts afresh if the place is another agent's.
    void follow(const AgentPlace& place, Tick now, float tickRate);

    bool shakes() const;
    bool orbits() const;
    bool hasFallenFar() const;
};

/// `histories` are by an agent's index. Returns the indices of those that shake, orbit or have fallen far.
std::vector<std::uint32_t> followAll(std::span<StepHistory> histories, std::span<const AgentPlace> places,
                                     Tick now, int tickRate);

struct ProgressHistory {
    AgentId agent = noAgent;

    /// It has neither left `anchor` nor come nearer than `nearest` to `goal` since these ticks.
    Vec3x goal;
    Vec3<float> anchor;
    float nearest = 0;
    Tick anchoredAt = 0;
    Tick gainedAt = 0;
    /// When it was first held up after `anchoredAt`.
    Tick heldAt = neverTick;
    /// When it last gained new ground at a walking pace, or arrived; a new goal is no gain.
    Tick advancedAt = neverTick;
    /// That pace is measured from this distance, which was its nearest at this tick.
    float pacedFrom = 0;
    Tick pacedSince = 0;

    /// It has stayed near `standingAt`, with this behaviour, since this tick.
    Vec2<float> standingAt;
    Tick standingSince = 0;
    Behavior behavior{};
    /// It has been found to rest at its goal, and has not set off since.
    bool arrived = false;
    /// It was on its way at the last survey.
    bool travelled = false;

    /// The first and the last of the whole seconds in a row that found it deep inside another.
    Tick buriedSince = neverTick;
    Tick buriedAt = neverTick;

    /// Starts afresh if the sample is another agent's. It tells `steps` what to measure.
    void follow(const AgentSample& sample, StepHistory& steps, Tick now, float tickRate);
};

} // namespace muster
