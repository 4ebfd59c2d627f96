// Sections 7 to 9, compiled for each instruction set and chosen at run time.
#pragma once

#include "core/math/simd.h"
#include "core/movement/block.h"
#include "core/movement/probe.h"

namespace muster {

template <Number Real, typename Probe>
struct CrowdKernels {
    /// Section 7.
    void (*avoid)(Block<Real>&, const Snapshot<Real>&, const Physics<Real>&, Probe&);
    /// Sections 8 and 9.
    void (*collide)(Block<Real>&, const Physics<Real>&, Probe&);
};

template <Number Real>
CrowdKernels<Real, NullProbe> crowdKernels(Simd simd);

/// For a block of one agent.
template <Number Real>
CrowdKernels<Real, RecordingProbe> recordingKernels();

} // namespace muster
