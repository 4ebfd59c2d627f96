#include "core/movement/scalar/aircraft.h"

#include "core/movement/scalar/turning.h"

namespace muster {
namespace {

/// Turning toward a goal inside the turning circle would orbit it for ever, so the aircraft flies straight on
/// until the goal has come outside.
template <Number Real>
bool isGoalInsideTurn(const Block<Real>& block, int lane) {
    const Real radius = block.settingsOf(lane).turnRadius;
    if (!block.flags.has(lane, MoveFlag::EndInSight) || block.distanceLeft[lane] > radius * 2) {
        return false;
    }
    const Vec2<Real> end = seenFrom(block.heading[lane], block.direction[lane]) * block.distanceLeft[lane];
    return distanceFromTurnCentre(end, radius) < radius - block.acceptanceRadius[lane] * Real(0.5);
}

/// Among others at the goal there is no room for another circuit, so it hovers in sideways.
template <Number Real>
bool taxis(const Block<Real>& block, int lane) {
    const Real approach = block.settingsOf(lane).turnRadius * 2 + block.crowdRadius[lane];
    return block.flags.has(lane, MoveFlag::HasNeighbors) && block.goalKind[lane] != GoalKind::None &&
           block.distanceLeft[lane] < approach;
}

template <Number Real>
Vec2<Real> taxiVelocity(const Block<Real>& block, int lane) {
    // The share of its top speed at which it goes sideways. Higher, it skates; lower, a flock is slow to
    // gather.
    constexpr auto sidewaysSpeed = Real(0.35);
    // It gains the rest over the last fifth of the cosine to its nose, which is within 37 degrees.
    constexpr Real noseGain = 5;

    const Vec2<Real> solved = block.solvedVelocity[lane];
    const Real alignment = saturate(dot(unit(solved), block.heading[lane]) * noseGain - (noseGain - 1));
    return limitLength(solved, block.topSpeed[lane] * lerp(sidewaysSpeed, 1, alignment));
}

template <Number Real>
void steerOneAircraft(Block<Real>& block, int lane, MoveRecord* record) {
    // It aims at where it wants to be in this many seconds, and at least this many metres ahead. Nearer, it
    // weaves; further, it cuts corners.
    constexpr auto lookAheadSeconds = Real(0.25);
    constexpr auto shortestLookAhead = Real(0.5);

    const Real turnRadius = block.settingsOf(lane).turnRadius;
    const Vec2<Real> heading = block.heading[lane];
    const Vec2<Real> wanted = block.wantedVelocity[lane];
    const Real speed = length(wanted);
    const bool taxiing = taxis(block, lane);
    if (speed > Real(stillSpeed)) {
        const bool makingRoom = !taxiing && isGoalInsideTurn(block, lane);
        const Real furthest = block.flags.has(lane, MoveFlag::Player) ? turnRadius : block.distanceLeft[lane];
        const Real lookAhead = min(furthest, max(speed * lookAheadSeconds, shortestLookAhead));
        block.curvature[lane] =
            makingRoom ? 0 : pursuitCurvature(seenFrom(heading, wanted / speed), lookAhead, turnRadius);
        if (record != nullptr) {
            record->yaw.makingRoom = makingRoom;
        }
    }
    // In flight its wanted speed goes along its nose, and the solver's dodge is added as it is.
    block.flightVelocity.set(lane, taxiing
                                       ? taxiVelocity(block, lane)
                                       : limitLength(heading * speed + (block.solvedVelocity[lane] - wanted),
                                                     block.topSpeed[lane]));
}

/// It turns by the distance that it meant to fly, so that it can still turn away from what blocks it.
template <Number Real>
void turnOneAircraft(Block<Real>& block, int lane, Real timeStep) {
    const Vec2<Real> heading = block.heading[lane];
    const Vec2<Real> velocity = block.newVelocity[lane];
    const Real flown =
        max(dot(velocity, heading), block.speed[lane] * block.jam[lane] * block.jam[lane]) * timeStep;
    if (flown * block.curvature[lane] != 0) {
        const Vec2<Real> wanted = unit(rotated(heading, turnAlongArc(flown, block.curvature[lane])));
        const Vec2<Real> turned = turnToward(heading, wanted, block.settingsOf(lane).turnLimit);
        block.heading.set(lane, turned);
        block.newVelocity.set(lane, rotated(velocity, seenFrom(heading, turned)));
    }
}

} // namespace

template <Number Real>
void steerAircraft(Block<Real>& block, MoveRecord* record) {
    for (int lane = 0; lane < block.count; ++lane) {
        if (block.locomotion[lane] == Locomotion::Flight) {
            steerOneAircraft(block, lane, record);
        }
    }
}

template <Number Real>
void turnAircraft(Block<Real>& block, Real timeStep) {
    for (int lane = 0; lane < block.count; ++lane) {
        if (block.locomotion[lane] == Locomotion::Flight) {
            turnOneAircraft(block, lane, timeStep);
        }
    }
}

template void steerAircraft(Block<float>&, MoveRecord*);
template void steerAircraft(Block<Fixed>&, MoveRecord*);
template void turnAircraft(Block<float>&, float);
template void turnAircraft(Block<Fixed>&, Fixed);

} // namespace muster
