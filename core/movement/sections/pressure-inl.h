// Section 9, Pressure: how hard the agent is squeezed. Its neighbours read it in the next tick, and back off.
#if defined(MUSTER_PRESSURE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_PRESSURE_INL_H
#undef MUSTER_PRESSURE_INL_H
#else
#define MUSTER_PRESSURE_INL_H
#endif

#include "core/movement/block_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Touches count only as far as they oppose each other, since an agent can walk away from a push on one side.
template <Number Real, typename Probe>
void measurePressure(Block<Real>& block, const MoveContext<Real>& context, Probe& probe) {
    // The touches that give a pressure of 1, which is as many equal discs as fit round one. With fewer, all
    // of a dense crowd reads 1 and none can tell where there is room; with more, relief weakens.
    constexpr double touchesInACrush = 6;
    const SectionTimer timer(context.sectionTimes, Section::Pressure);
    const Lanes<Real> perRange = Lanes<Real>(1) / setting(block, &CrowdSettings<Real>::pressureRange);
    Lanes<Real> total = 0;
    LaneVec<Real> resultant = LaneVec<Real>::zero();
    for (const ContactColumns<Real>& contact : block.contacts()) {
        const Lanes<Real> touch = saturate(oneMinus(load(contact.gap) * perRange));
        total += touch;
        resultant += load(contact.toward) * touch;
    }
    for (const WallColumns<Real>& wall : block.walls()) {
        const Lanes<Real> touch = saturate(oneMinus(load(wall.gap) * perRange));
        total += touch;
        resultant += -load(wall.normal) * touch;
    }
    const Lanes<Real> squeeze = saturate((total - length(resultant)) * (1 / touchesInACrush));
    const Lanes<Real> before = load(block.pressure);
    store(block.pressure, smoothed(before, squeeze, context.physics.signalShare));
    probe.note([&](MoveRecord& record) {
        record.pressure = {recorded(before), recorded(squeeze), recorded(block.pressure)};
    });
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
