// Section 5, Velocity: direction times speed, or a player's input.
#if defined(MUSTER_VELOCITY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_VELOCITY_INL_H
#undef MUSTER_VELOCITY_INL_H
#else
#define MUSTER_VELOCITY_INL_H
#endif

#include "core/movement/block_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Leaves the velocity as `direction` and `speed`, which is how the traffic rules want it.
template <Number Real, typename Probe>
void chooseVelocity(Block<Real>& block, const MoveContext<Real>& context, Probe& probe) {
    const SectionTimer timer(context.sectionTimes, Section::Velocity);
    if (const Mask player = has(block.flags, MoveFlag::Player); any(occupied(block) & player)) {
        const LaneVec<Real> input = load(block.input);
        const Lanes<Real> control =
            select(is(block.support, Support::Falling), setting(block, &MoveSettings<Real>::airControl), 1);
        storeWhere(player, block.direction, exactUnit(input));
        storeWhere(player, block.speed, load(block.speed) * (min(length(input), 1) * control));
        probe.note([&](MoveRecord& record) {
            record.velocity.input = recorded(input);
            record.velocity.airControl = recorded(control);
        });
    }
    const LaneVec<Real> direction = load(block.direction);
    store(block.speed, where(!isZero(direction), load(block.speed)));
    probe.note(
        [&](MoveRecord& record) { record.velocity.velocity = recorded(direction * load(block.speed)); });
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
