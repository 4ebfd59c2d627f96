// The scalar edge of section 2: what an agent on a route does only now and then, or only few agents do.
#pragma once

#include "core/movement/block.h"
#include "core/movement/move_context.h"
#include "core/navigation/steering.h"

namespace muster {

/// The routes of a block. The lanes that follow none have one that is never written.
struct BlockRoutes {
    std::array<NavState*, maxLanes> states;
    ChoiceArray<LookTurn> turns;
    /// The point that each steers for, and the one after it.
    VecArray<Fixed> target;
    VecArray<Fixed> next;

    const Route* operator[](std::size_t lane) const { return &states[lane]->route; }
};

template <Number Real>
void lookAlongRoutes(const Block<Real>& block, LaneSet due, LaneSet strayed,
                     const MoveContext<Real>& context);

/// For vehicles, and for a route that is stranded, ends short or on another height, or takes a link. It
/// corrects what the lanes have found, and may raise `OffRoute` or halt the agent.
template <Number Real>
void correctSteering(Block<Real>& block, BlockRoutes& routes, LaneSet lanes,
                     const MoveContext<Real>& context);

/// For those who have entered another cell of their field.
template <Number Real>
void startReactions(const Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context);

/// Before the reaction delay has had its say.
template <Number Real>
void recordSteering(DirectionRecord& seen, const Block<Real>& block, const BlockRoutes& routes,
                    const MoveContext<Real>& context);

} // namespace muster
