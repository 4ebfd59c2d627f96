// Finds incidents by watching a run. It only looks, and needs nothing set up beforehand. docs/debugging.md
// says what counts as each kind.
#pragma once

#include "core/analysis/incident.h"
#include "core/sim/simulation.h"

#include <array>

namespace muster {

class IncidentFinder {
public:
    /// Call for consecutive ticks, starting at any.
    void observe(const Simulation& simulation);

    /// In order of time. Those that still go on end at the last tick observed.
    std::vector<Incident> incidents() const { return groupIncidents(parts_, tickRate_); }

    /// The living at the last tick observed, in id order.
    std::span<const AgentPose> poses() const { return poses_; }

private:
    static constexpr Tick never = INT32_MIN / 2;

    /// What is remembered of one agent.
    struct AgentHistory {
        AgentId agent{};
        Vec3d position;
        Vec2<float> step;

        /// It has neither left `anchor` nor come nearer than `nearest` to `goal` since these ticks.
        Vec3d goal;
        Vec3d anchor;
        float nearest = 0;
        Tick anchoredAt = 0;
        Tick gainedAt = 0;
        /// When it was first held up after `anchoredAt`.
        std::optional<Tick> heldAt;
        /// When it last came nearer than ever before; a new goal is no gain.
        Tick advancedAt = never;
        /// Radians that its course has turned since `gainedAt`, counter-clockwise.
        float winding = 0;

        /// It has stayed near `standingAt`, with this behaviour, since this tick.
        Behavior behavior{};
        Vec2d standingAt;
        Tick standingSince = 0;
        /// It has been found to rest at its goal, and has not set off since.
        bool arrived = false;

        /// The share of its recent steps that undid the one before.
        float shaking = 0;
        Tick shakingSince = 0;
        std::optional<Tick> buriedSince;
        std::optional<Tick> fallingSince;
        Vec3d foothold;
        /// Its latest part of each kind.
        EnumArray<IncidentKind, std::optional<std::uint32_t>> parts;
    };

    void matchHistories(const Simulation& simulation);
    void followProgress(AgentHistory& history, const AgentPose& pose) const;
    void followSteps(AgentHistory& history, const AgentPose& pose);
    void followFall(AgentHistory& history, const AgentPose& pose);
    void findUnreachable(const Simulation& simulation);
    void findShutOut(const Simulation& simulation);
    void findStuck();
    void findOverlaps();
    void report(AgentHistory& history, IncidentKind kind, Tick since, Vec3d position);

    bool isUnreachableNow(const AgentHistory& history) const;
    Tick ticksIn(double seconds) const { return static_cast<Tick>(std::ceil(seconds * tickRate_)); }
    const AgentHistory& historyOf(const AgentPose& pose) const { return histories_[&pose - poses_.data()]; }

    int tickRate_ = 1;
    Tick now_ = 0;
    std::vector<AgentPose> poses_;
    /// One for each pose.
    std::vector<AgentHistory> histories_;
    std::vector<AgentIncident> parts_;
};

} // namespace muster
