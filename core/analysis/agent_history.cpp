#include "core/analysis/agent_history.h"

#include "core/math/trig.h"

#include <utility>

namespace muster {
namespace {

/// One that follows a target or a formation has no fixed goal to measure progress by.
bool travels(const AgentSample& sample) {
    return sample.hasGoal && sample.state != MoveState::Arrived &&
           !isMoving(specOf(sample.behavior).goalKind) && !sample.isFalling &&
           sample.behavior != Behavior::Appear && !sample.isPassive;
}

bool isLongerThan(Vec2<float> level, float metres, float rise = 0) {
    return dot(level, level) + rise * rise > metres * metres;
}

} // namespace

void AgentHistory::follow(const AgentSample& sample, Tick now, int tickRate) {
    if (agent != sample.id) {
        *this = {};
        agent = sample.id;
        position = anchor = foothold = sample.position;
        standingAt = sample.position.xy();
        anchoredAt = gainedAt = standingSince = now;
    }
    followProgress(sample, now);
    followSteps(sample, now, static_cast<float>(tickRate));
    if (!sample.isFalling) {
        fallingSince = never;
        foothold = sample.position;
    } else if (fallingSince == never) {
        fallingSince = now;
    }
}

void AgentHistory::followProgress(const AgentSample& sample, Tick now) {
    // Less than this is shuffling, not progress.
    constexpr float gainMetres = 0.3F;
    constexpr float leashMetres = 1.5F;
    // A route that is new, or has grown by a detour, starts the measuring again.
    constexpr float detourMetres = 10;

    const bool restart = !travels(sample) || sample.goal != goal ||
                         (sample.distanceLeft > nearest + detourMetres && std::abs(winding) < 1);
    const bool gained = !restart && sample.distanceLeft < nearest - gainMetres;
    if (restart || gained || nearest == 0) {
        goal = sample.goal;
        nearest = sample.distanceLeft;
        gainedAt = now;
        advancedAt = gained ? now : advancedAt;
        winding = 0;
    }
    const Vec3<float> strayed = sample.position - anchor;
    if (gainedAt == now || isLongerThan(strayed.xy(), leashMetres + 2 * sample.radius, strayed.z)) {
        anchor = sample.position;
        anchoredAt = now;
        heldAt = never;
    } else if (heldAt == never && sample.isHeldUp) {
        heldAt = now;
    }
    if (isLongerThan(sample.position.xy() - standingAt, leashMetres) || sample.behavior != behavior) {
        behavior = sample.behavior;
        standingAt = sample.position.xy();
        standingSince = now;
    }
    arrived = arrived && sample.state == MoveState::Arrived;
}

void AgentHistory::followSteps(const AgentSample& sample, Tick now, float tickRate) {
    constexpr float shakeMetres = 0.01F;
    constexpr float shakeMemorySeconds = 1;
    // Below this share it is calm. The share is then dropped, or it would decay into the slow denormal range.
    constexpr float calmShare = 0.1F;
    constexpr float forgottenShare = 1e-4F;

    const Vec2<float> before =
        std::exchange(step, sample.position.xy() - std::exchange(position, sample.position).xy());
    const bool strides = isLongerThan(step, shakeMetres) && isLongerThan(before, shakeMetres);
    const bool reverses = strides && dot(step, before) < 0;

    shakingSince = shaking < calmShare && !reverses ? now : shakingSince;
    if (reverses || shaking > forgottenShare) {
        shaking += ((reverses ? 1.0F : 0.0F) - shaking) / (shakeMemorySeconds * tickRate);
    }
    // An agent that is jostled in a crowd also turns, but slowly and unevenly, which is no orbit. A turn is
    // not worth measuring while it gains ground.
    if (gainedAt + static_cast<Tick>(tickRate) / 4 < now) {
        const bool cruises = strides && !reverses && isLongerThan(step * tickRate, sample.wantedSpeed / 3);
        winding = cruises ? winding + angleOf(seenFrom(before, step)) : 0;
    }
}

bool AgentHistory::shakes() const {
    constexpr float shakeShare = 0.6F;
    return shaking > shakeShare;
}

bool AgentHistory::orbits() const {
    constexpr float turns = 2;
    return std::abs(winding) > turns * 2 * pi<float>;
}

bool AgentHistory::hasFallenFar() const {
    constexpr float metres = 3;
    return fallingSince != never && foothold.z - position.z > metres;
}

} // namespace muster
