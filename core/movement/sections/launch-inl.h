// Section 6, Launch: adds the tick's knockback, and takes control away until the agent has recovered.
#if defined(MUSTER_LAUNCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_LAUNCH_INL_H
#undef MUSTER_LAUNCH_INL_H
#else
#define MUSTER_LAUNCH_INL_H
#endif

#include "core/movement/block_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real, typename Probe>
HWY_INLINE void addKnockback(Block<Real>& block, Mask hit, Probe& probe) {
    // The longest that a launch takes control away, in seconds. Shorter, a long slide is steered before it
    // ends; longer, an agent that never comes to a halt stays helpless.
    constexpr double longestLaunch = 3;
    const Lanes<Real> share = oneMinus(setting(block, &MoveSettings<Real>::launchImmunity));
    const LaneVec<Real> added = load(block.knockback) * share;
    const Lanes<Real> addedUpward = load(block.upwardKnockback) * share;
    storeWhere(hit, block.velocity, limitLength(load(block.velocity) + added, speedLimit));
    storeWhere(hit, block.verticalSpeed,
               clamp(load(block.verticalSpeed) + addedUpward, -speedLimit, speedLimit));
    storeWhere(hit, block.launchCountdown, longestLaunch);
    // An aircraft keeps flying.
    storeWhere(hit, block.support, Support::Falling);
    storeWhere(hit & has(block.flags, MoveFlag::Flyer), block.support, Support::Flying);
    raiseWhere(hit, block.events, MoveEventKind::Launched);
    probe.note([&](MoveRecord& record) {
        record.launch.knockback = withHeight(recorded(block.knockback), recorded(block.upwardKnockback));
        record.launch.added = withHeight(recorded(added), recorded(addedUpward));
    });
}

template <Number Real, typename Probe>
void applyLaunch(Block<Real>& block, const MoveContext<Real>& context, Probe& probe) {
    const SectionTimer timer(context.sectionTimes, Section::Launch);
    const Mask launched = has(block.flags, MoveFlag::Launched);
    const Mask hit = launched & !(isZero(load(block.knockback)) & load(block.upwardKnockback).equals(0));
    if (any(occupied(block) & hit)) {
        addKnockback(block, hit, probe);
    }
    probe.note([&](MoveRecord& record) {
        record.launch.immunity = recorded(setting(block, &MoveSettings<Real>::launchImmunity));
        record.launch.countdown = recorded(where(launched, load(block.launchCountdown)));
    });
}

/// After the step: a launch ends when the agent has slid to a halt, or else when the countdown does.
template <Number Real>
HWY_INLINE void recoverFromLaunch(Block<Real>& block, Real timeStep) {
    if (const Mask launched = has(block.flags, MoveFlag::Launched); any(occupied(block) & launched)) {
        const Mask slides =
            is(block.support, Support::Falling) | (length(load(block.newVelocity)) >= crawlingSpeed);
        storeWhere(launched, block.launchCountdown,
                   where(slides, max(load(block.launchCountdown) - timeStep, 0)));
    }
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
