// Where points lie in a lattice, in lanes.
#if defined(MUSTER_LATTICE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_LATTICE_INL_H
#undef MUSTER_LATTICE_INL_H
#else
#define MUSTER_LATTICE_INL_H
#endif

#include "core/math/lane_vec-inl.h"
#include "core/world/lattice.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

struct ColumnLanes {
    IntLanes x;
    IntLanes y;
};

/// As `Lattice::columnAt`.
HWY_INLINE ColumnLanes columnsAt(const Lattice& lattice, LaneVec<Fixed> points) {
    const Vec2x corner = lattice.cornerOf({});
    const int shift = lattice.cellShift();
    return {clamp(bitsAs<std::int32_t>(points.x - corner.x) >> shift, 0, lattice.columns().x - 1),
            clamp(bitsAs<std::int32_t>(points.y - corner.y) >> shift, 0, lattice.columns().y - 1)};
}

/// As `cellId`, in the lowest layer.
HWY_INLINE IntLanes cellIdsOf(ColumnLanes columns) {
    return columns.y * maxColumnsAcross + columns.x;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
