// The sections' lanes, compiled for each instruction set and chosen at run time.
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

    using Pass = void (*)(Block<Real>&, const Physics<Real>&);
    // Sections 10 and 11.
    Pass proposeStep;
    Pass adoptStep;
    Pass turnOnFoot;
    Pass lean;
};

template <Number Real>
CrowdKernels<Real, NullProbe> crowdKernels(Simd simd);

/// For a block of one agent.
template <Number Real>
CrowdKernels<Real, RecordingProbe> recordingKernels();

} // namespace muster
