#include "core/sim/motion_capture.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sim/motion_capture.cpp"
#include <hwy/foreach_target.h>

#include "core/math/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// To the nearest, for a value below 2^22, as a place on any map is. Adding 1.5 * 2^23 leaves just that
/// integer in a float's lowest bits.
HWY_INLINE LaneArray<std::int32_t> rounded(Lanes<float> value) {
    constexpr float shift = 0x1.8p23F;
    LaneArray<std::int32_t> whole; // NOLINT(*-member-init)
    store(whole, bitsAs<std::int32_t>(value + shift) - std::bit_cast<std::int32_t>(shift));
    return whole;
}

/// A parabola gives the arc tangent to a quarter of a degree.
HWY_INLINE Lanes<float> drawnYaw(Lanes<float> x, Lanes<float> y) {
    constexpr float eighth = DrawnAgent::fullTurn / 8.0F;
    constexpr float bulge = 0.3476F * eighth;
    const Lanes<float> slope =
        min(abs(x), abs(y)) / (max(abs(x), abs(y)) + std::numeric_limits<float>::min());
    const Lanes<float> inOctant = slope * (oneMinus(slope) * bulge + eighth);
    const Lanes<float> inQuadrant = select(abs(x) < abs(y), Lanes<float>(2 * eighth) - inOctant, inOctant);
    const Lanes<float> inHalf = select(x < 0, Lanes<float>(4 * eighth) - inQuadrant, inQuadrant);
    return select(y < 0, -inHalf, inHalf);
}

template <Number Real>
void captureInLanes(DrawnRows rows, const Pose<Real>* poses, const Motion<Real>* motions, float tickSeconds) {
    constexpr float perMetre = DrawnVector<std::int32_t>::unitsPerMetre;
    constexpr float fullTilt = DrawnLook::fullTilt;
    forEachRegister(rows.size(), [&](std::size_t first, const auto& recordsIn) HWY_ATTR {
        const std::size_t count = std::min<std::size_t>(laneCount, rows.size() - first);
        const RecordLanes<Pose<Real>> pose(recordsIn(poses));
        const LaneVec3<Real> place = pose[&Pose<Real>::position];
        const LaneVec3<Real> velocity =
            RecordLanes<Motion<Real>>(recordsIn(motions))[&Motion<Real>::velocity];
        const LaneVec<Real> heading = pose[&Pose<Real>::heading];
        const auto x = rounded(asFloat(place.level.x) * perMetre);
        const auto y = rounded(asFloat(place.level.y) * perMetre);
        const auto z = rounded(asFloat(place.z) * perMetre);
        const auto stepX = rounded(asFloat(velocity.level.x) * (tickSeconds * perMetre));
        const auto stepY = rounded(asFloat(velocity.level.y) * (tickSeconds * perMetre));
        const auto stepZ = rounded(asFloat(velocity.z) * (tickSeconds * perMetre));
        const auto yaw = rounded(drawnYaw(asFloat(heading.x), asFloat(heading.y)));
        const auto tiltX = rounded(asFloat(pose[&Pose<Real>::tilt].x) * fullTilt);
        const auto tiltY = rounded(asFloat(pose[&Pose<Real>::tilt].y) * fullTilt);
        for (std::size_t lane = 0; lane < count; ++lane) {
            DrawnAgent& drawn = *rows[first + lane];
            drawn.position = {x[lane], y[lane], z[lane]};
            drawn.step = {static_cast<std::int16_t>(stepX[lane]), static_cast<std::int16_t>(stepY[lane]),
                          static_cast<std::int16_t>(stepZ[lane])};
            drawn.yaw = static_cast<std::uint8_t>(yaw[lane]);
            drawn.look.tiltX = static_cast<std::int8_t>(tiltX[lane]);
            drawn.look.tiltY = static_cast<std::int8_t>(tiltY[lane]);
        }
    });
}

// Highway dispatches to functions, not templates.
inline auto floatCapture() {
    return &captureInLanes<float>;
}

inline auto fixedCapture() {
    return &captureInLanes<Fixed>;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(floatCapture);
HWY_EXPORT(fixedCapture);

template <Number Real>
void captureMotions(DrawnRows rows, const Pose<Real>* poses, const Motion<Real>* motions, float tickSeconds) {
    if constexpr (std::same_as<Real, Fixed>) {
        HWY_DYNAMIC_DISPATCH(fixedCapture)()(rows, poses, motions, tickSeconds);
    } else {
        HWY_DYNAMIC_DISPATCH(floatCapture)()(rows, poses, motions, tickSeconds);
    }
}

template void captureMotions(DrawnRows, const Pose<float>*, const Motion<float>*, float);
template void captureMotions(DrawnRows, const Pose<Fixed>*, const Motion<Fixed>*, float);

} // namespace muster
#endif
