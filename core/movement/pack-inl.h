// The agents of a block that share one register.
#if defined(MUSTER_PACK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_PACK_INL_H
#undef MUSTER_PACK_INL_H
#else
#define MUSTER_PACK_INL_H
#endif

#include "core/math/lane_vec-inl.h"
#include "core/movement/block.h"
#include "core/movement/probe.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real>
struct Pack {
    Block<Real>& block;
    int first = 0;

    const SnapshotSlot* slots() const { return &block.slots[first]; }
    HWY_INLINE Mask occupied() const { return {hn::FirstN(IntTag{}, block.count - first)}; }

    template <typename T>
    HWY_INLINE Lanes<T> operator[](const LaneArray<T>& column) const {
        return Lanes<T>::load(column, first);
    }
    HWY_INLINE LaneVec<Real> operator[](const VecArray<Real>& column) const {
        return LaneVec<Real>::load(column, first);
    }

    /// What `read` takes from each agent's settings.
    HWY_INLINE auto blend(const auto& read) const {
        const MixedSettings<Real>& mixed = block.settings;
        using Values = Lanes<decltype(read(*mixed.kinds[0]))>;
        Values values(read(*mixed.kinds[0]));
        for (int kind = 1; kind < mixed.kindCount; ++kind) {
            values = select((*this)[mixed.kindOf].equals(kind), Values(read(*mixed.kinds[kind])), values);
        }
        return values;
    }
    template <typename T>
    HWY_INLINE Lanes<T> setting(T MoveSettings<Real>::* member) const {
        return blend([member](const MoveSettings<Real>& settings) { return settings.*member; });
    }
    template <typename T>
    HWY_INLINE Lanes<T> setting(T CrowdSettings<Real>::* member) const {
        return blend([member](const MoveSettings<Real>& settings) { return settings.crowd.*member; });
    }
};

/// `current`, moved `share` of the way to `target`. It lands on the target when close, or a float would creep
/// toward zero through the slow denormal range.
template <Number Real>
HWY_INLINE Lanes<Real> follow(Lanes<Real> current, Same<Lanes<Real>> target, Same<Lanes<Real>> share) {
    const Lanes<Real> left = target - current;
    return select(abs(left) < 0.002, target, current + left * share);
}

HWY_INLINE bool shown(Mask mask) {
    return select(mask, IntLanes(1), 0).first() != 0;
}

using muster::shown;

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
