// What both users of Recast need.
#pragma once

#include <recastnavigation/Recast.h>

#include <new>

namespace muster {

/// Recast's steps fail only for want of memory, given the sizes that a tile can have.
inline void requireMemory(bool succeeded) {
    if (!succeeded) {
        throw std::bad_alloc();
    }
}

/// A span's ends have 13 bits, so a tall tile gets coarser steps.
inline float heightStepFor(float low, float high, float finest) {
    constexpr float usableSteps = RC_SPAN_MAX_HEIGHT - 200;
    return (high - low) / usableSteps > finest ? (high - low) / usableSteps : finest;
}

} // namespace muster
