// What is drawn of one tick, rounded so that it packs to about a byte for each agent.
//
// A frame is for looking only: no hash or explanation comes from it. Recordings hold frames, so the names and
// units here are a stored format.
#pragma once

#include "core/base/prefetch.h"
#include "core/behavior/attack_phase.h"
#include "core/behavior/behavior.h"
#include "core/behavior/report.h"
#include "core/sim/agent_pose.h"
#include "core/world/link.h"

#include <map>

namespace muster {

/// Three coordinates in 1/64 m, which is off by 8 mm at most.
template <std::signed_integral Int>
struct DrawnVector {
    static constexpr int unitsPerMetre = 64;

    Int x = 0;
    Int y = 0;
    Int z = 0;

    Vec3d metres() const { return Vec3d{1.0 * x, 1.0 * y, 1.0 * z} * (1.0 / unitsPerMetre); }
    bool operator==(const DrawnVector&) const = default;

    static constexpr void describeState(auto& field) {
        field(&DrawnVector::x, "x");
        field(&DrawnVector::y, "y");
        field(&DrawnVector::z, "z");
    }
};

/// What changes every second or so.
struct DrawnLook {
    static constexpr int fullHealth = UINT16_MAX;
    static constexpr int fullProgress = 31;
    static constexpr int fullTilt = 32;

    /// Rounded so that only the dead have none, and only the unhurt have all.
    std::uint16_t health = fullHealth;
    Behavior behavior{};
    AttackPhase phase{};
    /// Through a phase that is too long for `phaseSteps`.
    std::uint8_t progress = 0;
    bool stunned = false;
    std::int8_t tiltX = 0;
    std::int8_t tiltY = 0;
    /// A short phase is given by its length and by the scene's `phaseClock` at its end, so that the
    /// look stays the same all through it.
    std::uint8_t phaseSteps = 0;
    std::uint8_t phaseEnd = 0;

    bool operator==(const DrawnLook&) const = default;

    static constexpr void describeState(auto& field) {
        field(&DrawnLook::health, "health");
        field(&DrawnLook::behavior, "behavior");
        field(&DrawnLook::phase, "phase");
        field(&DrawnLook::progress, "progress");
        field(&DrawnLook::stunned, "stunned");
        field(&DrawnLook::tiltX, "tiltX");
        field(&DrawnLook::tiltY, "tiltY");
        field(&DrawnLook::phaseSteps, "phaseSteps");
        field(&DrawnLook::phaseEnd, "phaseEnd");
    }
};

/// What only a command changes.
struct DrawnBody {
    ArchetypeId archetype{};
    TeamId team{};
    float radius = 0;
    float height = 0;
    /// From a structure's centre to the middle of its front, since a long wall would show a rounded yaw.
    /// These two are zero for any other agent.
    Vec2<float> halfLength;
    float halfWidth = 0;

    bool operator==(const DrawnBody&) const = default;

    static constexpr void describeState(auto& field) {
        field(&DrawnBody::archetype, "archetype");
        field(&DrawnBody::team, "team");
        field(&DrawnBody::radius, "radius");
        field(&DrawnBody::height, "height");
        field(&DrawnBody::halfLength, "halfLength");
        field(&DrawnBody::halfWidth, "halfWidth");
    }
};

/// It has a cache line to itself, since its neighbours may be captured on other threads.
struct alignas(cacheLineBytes) DrawnAgent {
    static constexpr int fullTurn = 256;

    AgentId id{};
    /// From the frame's origin.
    DrawnVector<std::int32_t> position;
    /// How far it moves in a tick.
    DrawnVector<std::int16_t> step;
    std::uint8_t yaw = 0;
    DrawnLook look;
    DrawnBody body;

    bool isAlive() const { return look.health > 0; }
};

/// A projectile's whole arc, which is the same in every frame that has it and so is stored once.
struct DrawnFlight {
    Vec3<float> from;
    Vec3<float> to;
    /// Its height above the middle of the straight line.
    float peak = 0;
    /// Seconds since tick 0.
    double leaves = 0;
    double lands = 0;
    ArchetypeId archetype{};
    TeamId team{};
    bool bursts = false;

    bool operator==(const DrawnFlight&) const = default;

    static constexpr void describeState(auto& field) {
        field(&DrawnFlight::from, "from");
        field(&DrawnFlight::to, "to");
        field(&DrawnFlight::peak, "peak");
        field(&DrawnFlight::leaves, "leaves");
        field(&DrawnFlight::lands, "lands");
        field(&DrawnFlight::archetype, "archetype");
        field(&DrawnFlight::team, "team");
        field(&DrawnFlight::bursts, "bursts");
    }
};

/// All of a frame but its agents.
struct DrawnScene {
    Tick tick = 0;
    int tickRate = 1;
    /// The map's centre.
    Vec3d origin;
    std::vector<DrawnFlight> flights;
    /// Those that are open to all.
    GateSet openGates;
    /// Those that are open to one alliance alone, each with a team of that alliance.
    std::map<GateId, TeamId> gatesOpenFor;
    /// The share that is left of each gate that is damaged.
    std::map<GateId, float> gateHealth;
    std::map<LinkId, LinkCourse> links{};
    /// Counts the run's steps, of which a slow tick has several, and wraps.
    std::uint8_t phaseClock = 0;

    static constexpr void describeState(auto& field) {
        field(&DrawnScene::tick, "tick");
        field(&DrawnScene::tickRate, "tickRate");
        field(&DrawnScene::origin, "origin");
        field(&DrawnScene::flights, "flights");
        field(&DrawnScene::openGates, "openGates");
        field(&DrawnScene::gatesOpenFor, "gatesOpenFor");
        field(&DrawnScene::gateHealth, "gateHealth");
        field(&DrawnScene::links, "links");
        field(&DrawnScene::phaseClock, "phaseClock");
    }
};

struct DrawnFrame {
    DrawnScene scene;
    /// The living and the dying, in id order.
    std::vector<DrawnAgent> agents;

    /// What a frame does not hold keeps its default.
    AgentPose poseOf(const DrawnAgent& agent) const;
    std::vector<ProjectileReport> projectiles() const;
    /// Null if it is not in the frame.
    const DrawnAgent* find(AgentId id) const;
};

} // namespace muster
