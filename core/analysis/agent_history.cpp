#include "core/analysis/agent_history.h"

#include "core/math/trig.h"

#include <utility>

namespace muster {
namespace {

/// One that follows a target or a formation has no fixed goal to measure progress by.
bool travels(const AgentSample& sample) {
    return sample.hasGoal && sample.state != MoveState::Arrived &&
           !isMoving(specOf(sample.behavior).goalKind) && !sample.isFalling &&
           sample.behavior != Behavior::Appear && !sample.isPassive && !sample.isAtLink;
}

bool isLongerThan(Vec2<float> level, float metres, float rise = 0) {
    return dot(level, level) + rise * rise > metres * metres;
}

/// In radians. Most turns of one tick are so slight that two terms of the series are as exact as `angleOf`.
float turnBetween(Vec2<float> before, Vec2<float> after) {
    constexpr float slight = 0.15F;
    const Vec2<float> turn = seenFrom(before, after);
    if (std::abs(turn.y) >= turn.x * slight) {
        return angleOf(turn);
    }
    const float tangent = turn.y / turn.x;
    return tangent - tangent * tangent * tangent * (1.0F / 3);
}

} // namespace

void ProgressHistory::follow(const AgentSample& sample, StepHistory& steps, Tick now, float tickRate) {
    // Less than this is shuffling, not progress. Slow ground asks for less of both.
    const float pace = std::min(sample.groundSpeed, 1.0F);
    const float gainMetres = 0.3F * pace;
    constexpr float leashMetres = 1.5F;
    // One that gains less in this time only settles into a jam, and so shows no way through it.
    const float advanceMetres = 1.5F * pace;
    constexpr float advanceSeconds = 3;
    // A route that is new, or has grown by a detour, starts the measuring again.
    constexpr float detourMetres = 10;

    if (agent != sample.id) {
        *this = {};
        agent = sample.id;
        anchor = sample.position;
        standingAt = sample.position.xy();
        anchoredAt = gainedAt = standingSince = now;
    }
    const bool restart =
        !travels(sample) || sample.goal != goal ||
        (sample.distanceLeft > nearest + detourMetres && std::abs(steps.winding.value_or(0)) < 1);
    const bool gained = !restart && sample.distanceLeft < nearest - gainMetres;
    const bool arrives = std::exchange(travelled, travels(sample)) && sample.state == MoveState::Arrived;
    if (restart || gained || nearest == 0) {
        goal = sample.goal;
        nearest = sample.distanceLeft;
        gainedAt = now;
    }
    const bool advances = gained && pacedFrom - nearest > advanceMetres;
    advancedAt = advances || arrives ? now : advancedAt;
    if (restart || advances || static_cast<float>(now - pacedSince) > advanceSeconds * tickRate) {
        pacedFrom = nearest;
        pacedSince = now;
    }
    steps.winding = gainedAt == now ? std::nullopt : std::optional(steps.winding.value_or(0));
    steps.wantedStep = sample.wantedSpeed > 0 ? sample.wantedSpeed / tickRate : steps.wantedStep;
    const Vec3<float> strayed = sample.position - anchor;
    if (gainedAt == now || isLongerThan(strayed.xy(), leashMetres + 2 * sample.radius, strayed.z)) {
        anchor = sample.position;
        anchoredAt = now;
        heldAt = neverTick;
    } else if (heldAt == neverTick && sample.isHeldUp) {
        heldAt = std::clamp(steps.movedAt + 1, anchoredAt, now);
    }
    if (isLongerThan(sample.position.xy() - standingAt, leashMetres) || sample.behavior != behavior) {
        behavior = sample.behavior;
        standingAt = sample.position.xy();
        standingSince = now;
    }
    arrived = arrived && sample.state == MoveState::Arrived;
}

void StepHistory::follow(const AgentPlace& place, Tick now, float tickRate) {
    constexpr float shakeMetres = 0.01F;
    constexpr float shakeMemorySeconds = 1;
    // Below this share it is calm. The share is then dropped, or it would decay into the slow denormal range.
    constexpr float calmShare = 0.1F;
    constexpr float forgottenShare = 1e-4F;

    if (agent != place.id) {
        *this = {};
        agent = place.id;
        position = foothold = place.position;
    }
    const Vec2<float> before =
        std::exchange(step, place.position.xy() - std::exchange(position, place.position).xy());
    const bool strides = isLongerThan(step, shakeMetres) && isLongerThan(before, shakeMetres);
    const bool reverses = strides && dot(step, before) < 0;

    shakingSince = shaking < calmShare && !reverses ? now : shakingSince;
    if (reverses || shaking > forgottenShare) {
        shaking += ((reverses ? 1.0F : 0.0F) - shaking) / (shakeMemorySeconds * tickRate);
    }
    movedAt = isLongerThan(step, wantedStep / 4) ? now : movedAt;
    if (winding) {
        // An agent that is jostled in a crowd also turns, but slowly and unevenly, which is no orbit.
        const bool cruises = strides && !reverses && isLongerThan(step * 3, wantedStep);
        winding = cruises ? *winding + turnBetween(before, step) : 0;
    }
    if (!place.isFalling) {
        fallingSince = neverTick;
        foothold = place.position;
    } else if (fallingSince == neverTick) {
        fallingSince = now;
    }
}

bool StepHistory::shakes() const {
    constexpr float shakeShare = 0.6F;
    return shaking > shakeShare;
}

bool StepHistory::orbits() const {
    constexpr float turns = 2;
    return std::abs(winding.value_or(0)) > turns * 2 * pi<float>;
}

bool StepHistory::hasFallenFar() const {
    constexpr float metres = 3;
    return fallingSince != neverTick && foothold.z - position.z > metres;
}

MUSTER_FLATTEN std::vector<std::uint32_t>
followAll(std::span<StepHistory> histories, std::span<const AgentPlace> places, Tick now, int tickRate) {
    for (const AgentPlace& place : places.first(std::min(historyLookAhead, places.size()))) {
        prefetchLine(&histories[place.index]);
    }
    std::vector<std::uint32_t> troubled;
    for (std::size_t ahead = historyLookAhead; const AgentPlace& place : places) {
        prefetchLine(&histories[places[std::min(ahead++, places.size() - 1)].index]);
        StepHistory& steps = histories[place.index];
        steps.follow(place, now, static_cast<float>(tickRate));
        if (steps.shakes() || steps.orbits() || steps.hasFallenFar()) {
            troubled.push_back(place.index);
        }
    }
    return troubled;
}

} // namespace muster
