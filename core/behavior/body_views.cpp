#include "core/behavior/body_views.h"

#include "core/base/prefetch.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/behavior/body_views.cpp"
#include <hwy/foreach_target.h>

#include "core/math/compress-inl.h"
#include "core/math/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real>
HWY_INLINE IntLanes rawFixed(Lanes<Real> value) {
    return bitsAs<std::int32_t>(asFixed(value));
}

/// As in capsule.h.
template <Number Real>
HWY_INLINE Lanes<Real> tiltedHeight(Lanes<Real> radius, Lanes<Real> height, LaneVec<Real> tilt) {
    const Lanes<Real> halfShaft = max(height * 0.5 - radius, 0);
    return height - halfShaft * oneMinus(sqrt(oneMinus(dot(tilt, tilt)))) * 2;
}

template <Number Real>
HWY_FLATTEN void readBodiesInLanes(const BodyColumns<Real>& chunk, const BodyColumns<Real>& next,
                                   std::span<AgentView> views) {
    static_assert(offsetof(AgentView, entity) == 2 * 4 * sizeof(std::int32_t));
    forEachRegister(views.size(), [&](std::size_t first, const auto& recordsIn) HWY_ATTR {
        prefetchRows(first, laneCount, std::tuple(next.bodies, next.poses));
        const RecordLanes<AgentBody<Real>> body(recordsIn(chunk.bodies));
        const RecordLanes<Pose<Real>> pose(recordsIn(chunk.poses));
        const LaneVec<Real> velocity =
            RecordLanes<Motion<Real>>(recordsIn(chunk.motions))[&Motion<Real>::velocity].level;
        const LaneVec3<Real> feet = pose[&Pose<Real>::position];
        const Lanes<Real> radius = body[&AgentBody<Real>::radius];
        const Lanes<Real> height =
            tiltedHeight(radius, body[&AgentBody<Real>::height], pose[&Pose<Real>::tilt]);
        scatterFour({rawFixed(feet.level.x), rawFixed(feet.level.y), rawFixed(feet.z), rawFixed(velocity.x)},
                    recordsIn(views.data()), 0);
        scatterFour({rawFixed(velocity.y), rawFixed(radius), rawFixed(height),
                     std::bit_cast<std::int32_t>(FootprintId::None)},
                    recordsIn(views.data()), 4);
    });
}

HWY_INLINE void widen(TeamList::LaneExtents& extents, Mask members, const RecordLanes<AgentView>& view) {
    const auto keepLeast = [members](LaneArray<Fixed>& least, Lanes<Fixed> value)
                               HWY_ATTR { storeWhere(members, least, min(load(least), value)); };
    const auto keepMost = [members](LaneArray<Fixed>& most, Lanes<Fixed> value)
                              HWY_ATTR { storeWhere(members, most, max(load(most), value)); };
    const LaneVec3<Fixed> feet = view[&AgentView::position];
    keepLeast(extents.low.x, feet.level.x);
    keepLeast(extents.low.y, feet.level.y);
    keepLeast(extents.lowest, feet.z);
    keepMost(extents.high.x, feet.level.x);
    keepMost(extents.high.y, feet.level.y);
    keepMost(extents.highest, feet.z);
    keepMost(extents.tallest, view[&AgentView::height]);
    keepMost(extents.largestRadius, view[&AgentView::radius]);
}

HWY_INLINE void append(TeamList& list, Mask members, const RecordLanes<AgentView>& view, IntLanes rows) {
    const IntLanes exposed = (view(&AgentView::flags, &AgentFlags::bits) >> indexOf(AgentFlag::Exposed)) & 1;
    const LaneVec<Fixed> feet = view[&AgentView::position].level;
    const LaneCompressor kept(members);
    PlaceEntry* const added = list.roomFor(laneCount);
    // Those of a few registers on.
    prefetchRows(4 * laneCount, laneCount, std::tuple(added));
    scatterFour({kept(bitsAs<std::int32_t>(feet.x)), kept(bitsAs<std::int32_t>(feet.y)),
                 kept(bitsAs<std::int32_t>(view[&AgentView::radius])),
                 kept(((rows << 1) + exposed) << PlaceEntry::pursuerBits)},
                AdjacentRecords{added}, 0);
    list.count += kept.count();
}

HWY_FLATTEN inline void listByTeamInLanes(std::span<const AgentView> views, std::uint32_t firstRow,
                                          bool flies, TeamLists& lists) {
    forEachRegister(views.size(), [&](std::size_t first, const auto& recordsIn) HWY_ATTR {
        // Those that the next chunk will write.
        prefetchRows(views.size() + first, laneCount, std::tuple(views.data()));
        const RecordLanes<AgentView> view(recordsIn(views.data()));
        const IntLanes rows = laneNumbers() + static_cast<std::int32_t>(first);
        for (Mask left = rows < static_cast<std::int32_t>(views.size()); any(left);) {
            const TeamId team = views[first + *lanesOf(left)].team;
            const Mask members = left & view[&AgentView::team].equals(indexOf(team));
            TeamList& list = lists.listOf({team, flies});
            widen(list.lanes, members, view);
            append(list, members, view, rows + static_cast<std::int32_t>(firstRow));
            left = left & !members;
        }
    });
}

// Highway dispatches to functions, not templates.
inline auto floatBodyReader() {
    return &readBodiesInLanes<float>;
}

inline auto fixedBodyReader() {
    return &readBodiesInLanes<Fixed>;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(floatBodyReader);
HWY_EXPORT(fixedBodyReader);
HWY_EXPORT(listByTeamInLanes);

void readBodies(const BodyColumns<float>& chunk, const BodyColumns<float>& next, std::span<AgentView> views) {
    HWY_DYNAMIC_DISPATCH(floatBodyReader)()(chunk, next, views);
}

void readBodies(const BodyColumns<Fixed>& chunk, const BodyColumns<Fixed>& next, std::span<AgentView> views) {
    HWY_DYNAMIC_DISPATCH(fixedBodyReader)()(chunk, next, views);
}

void listByTeam(std::span<const AgentView> views, std::uint32_t firstRow, bool flies, TeamLists& lists) {
    HWY_DYNAMIC_DISPATCH(listByTeamInLanes)(views, firstRow, flies, lists);
}

} // namespace muster
#endif
