// Section 9, Pressure: how hard the agent is squeezed. Its neighbours read it next tick, and back off from
// it.
#if defined(MUSTER_PRESSURE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_PRESSURE_INL_H
#undef MUSTER_PRESSURE_INL_H
#else
#define MUSTER_PRESSURE_INL_H
#endif

#include "core/movement/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Touches count only as far as they oppose each other: a push from one side can be walked away from.
template <Number Real, typename Probe>
void measurePressure(Pack<Real> pack, const Physics<Real>& physics, Probe& probe) {
    constexpr double touchesInACrush = 6;
    Block<Real>& block = pack.block;
    const Lanes<Real> perRange = Lanes<Real>(1) / pack.setting(&CrowdSettings<Real>::pressureRange);
    Lanes<Real> total = 0;
    LaneVec<Real> resultant = LaneVec<Real>::zero();
    for (const ContactArrays<Real>& contact :
         std::span(block.contacts).first(block.contactCounts[pack.first])) {
        const Lanes<Real> touch = saturate(oneMinus(pack[contact.gap] * perRange));
        total += touch;
        resultant += pack[contact.toward] * touch;
    }
    for (const WallArrays<Real>& wall : std::span(block.walls).first(block.wallCount)) {
        const Lanes<Real> touch = saturate(oneMinus(pack[wall.gap] * perRange));
        total += touch;
        resultant += -pack[wall.normal] * touch;
    }
    const Lanes<Real> squeeze = saturate((total - length(resultant)) * (1 / touchesInACrush));
    const Lanes<Real> before = pack[block.pressure];
    const Lanes<Real> after = follow(before, squeeze, physics.signalShare);
    after.store(block.pressure, pack.first);
    probe.note([&](MoveRecord& record) { record.pressure = {shown(before), shown(squeeze), shown(after)}; });
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
