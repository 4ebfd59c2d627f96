#include "core/movement/crowd_kernels.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/movement/crowd_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/movement/sections/avoidance-inl.h"
#include "core/movement/sections/collision-inl.h"
#include "core/movement/sections/pressure-inl.h"
#include "core/movement/sections/tilt-inl.h"
#include "core/movement/sections/yaw-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real, typename Probe>
void avoidBlock(Block<Real>& block, const Snapshot<Real>& snapshot, const Physics<Real>& physics,
                Probe& probe) {
    for (int first = 0; first < block.count; first += laneCount) {
        avoid(Pack<Real>{block, first}, snapshot, physics, probe);
    }
}

template <Number Real, typename Probe>
void collideBlock(Block<Real>& block, const Physics<Real>& physics, Probe& probe) {
    for (int first = 0; first < block.count; first += laneCount) {
        collide(Pack<Real>{block, first}, probe);
        measurePressure(Pack<Real>{block, first}, physics, probe);
        if (block.mayCoast) {
            forecastContacts(Pack<Real>{block, first});
        }
    }
}

template <Number Real, void (*Pass)(Pack<Real>, const Physics<Real>&)>
void overBlock(Block<Real>& block, const Physics<Real>& physics) {
    for (int first = 0; first < block.count; first += laneCount) {
        Pass({block, first}, physics);
    }
}

template <Number Real, typename Probe>
CrowdKernels<Real, Probe> kernels() {
    return {.avoid = avoidBlock<Real, Probe>,
            .collide = collideBlock<Real, Probe>,
            .proposeStep = overBlock<Real, proposeStep<Real>>,
            .adoptStep = overBlock<Real, adoptStep<Real>>,
            .turnOnFoot = overBlock<Real, turnOnFoot<Real>>,
            .lean = overBlock<Real, lean<Real>>};
}

// Highway dispatches to functions, not templates.
inline CrowdKernels<float, NullProbe> floatKernels() {
    return kernels<float, NullProbe>();
}

inline CrowdKernels<Fixed, NullProbe> fixedKernels() {
    return kernels<Fixed, NullProbe>();
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(floatKernels);
HWY_EXPORT(fixedKernels);

// NOLINTBEGIN(bugprone-branch-clone): alike only where one instruction set is compiled.
template <>
CrowdKernels<float, NullProbe> crowdKernels(Simd simd) {
    return simd == Simd::Scalar ? N_SCALAR::floatKernels() : HWY_DYNAMIC_DISPATCH(floatKernels)();
}

template <>
CrowdKernels<Fixed, NullProbe> crowdKernels(Simd simd) {
    return simd == Simd::Scalar ? N_SCALAR::fixedKernels() : HWY_DYNAMIC_DISPATCH(fixedKernels)();
}

// NOLINTEND(bugprone-branch-clone)

template <Number Real>
CrowdKernels<Real, RecordingProbe> recordingKernels() {
    return N_SCALAR::kernels<Real, RecordingProbe>();
}

template CrowdKernels<float, RecordingProbe> recordingKernels();
template CrowdKernels<Fixed, RecordingProbe> recordingKernels();

} // namespace muster
#endif
