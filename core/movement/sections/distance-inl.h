// Section 1, Distance: how far away the goal is, and how near counts as there.
#if defined(MUSTER_DISTANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_DISTANCE_INL_H
#undef MUSTER_DISTANCE_INL_H
#else
#define MUSTER_DISTANCE_INL_H
#endif

#include "core/movement/block_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// A target is measured from surface to surface, where it stood at the start of the tick.
template <Number Real, typename Probe>
void measureDistance(Block<Real>& block, const MoveContext<Real>& context, Probe& probe) {
    const SectionTimer timer(context.sectionTimes, Section::Distance);
    const Lanes<Real> betweenCentres = length(where(hasGoal(block), load(block.goal) - load(block.position)));
    const Lanes<Real> standoff = where(is(block.goalKind, GoalKind::Target), load(block.standoff));
    store(block.straightDistance, max(betweenCentres - standoff, 0));

    probe.note([&](MoveRecord& record) {
        const Intent<Real>& intent = *block.sources.intent.front();
        record.distance = {.goalKind = intent.goalKind,
                           .goal = intent.hasGoal() ? std::optional(withHeight(recorded(block.goal),
                                                                               recorded(intent.goal.z)))
                                                    : std::nullopt,
                           .straightDistance = recorded(block.straightDistance),
                           .acceptanceRadius = recorded(block.acceptanceRadius)};
    });
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
