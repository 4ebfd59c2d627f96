#include "core/movement/scalar/ground.h"

#include "core/movement/probe.h"
#include "core/movement/scalar/step.h"
#include "core/platform/compiler.h"

namespace muster {

template <Number Real>
LaneArray<Real> findGroundSpeeds(const Block<Real>& block, const MoveContext<Real>& context) {
    LaneArray<Real> factors{};
    factors.fill(1);
    for (int lane = 0; lane < block.count; ++lane) {
        const ArchetypeId archetype = block.agent(lane).identity->archetype;
        factors[lane] = as<Real>(context.groundSpeeds.at(context.world, archetype, block.feetOf(lane)));
    }
    return factors;
}

template <Number Real>
std::string groundKindOf(const Block<Real>& block, const MoveContext<Real>& context) {
    const std::optional<AreaId> area =
        context.groundSpeeds.empty() ? std::nullopt : areaUnder(context.world, block.feetOf(0));
    return area ? context.world.data().areas[indexOf(*area)].name : std::string();
}

template <Number Real>
MUSTER_FLATTEN void takeSteps(Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context,
                              MoveRecord* record) {
    for (const int lane : lanes) {
        const Agent<Real> agent = block.agent(lane);
        BodyStep<Real> step{.agent = agent,
                            .context = context,
                            .body = block.bodyOf(lane),
                            .position = withHeight(block.position[lane], block.elevation[lane]),
                            .velocity = withHeight(block.newVelocity[lane], block.verticalSpeed[lane]),
                            .grade = block.grade[lane],
                            .support = block.support[lane],
                            .sweptFloor = block.sweptFloor[lane],
                            .sweptCeiling = block.sweptCeiling[lane]};
        const std::optional<Ground> ground = step.take(block.step[lane]);

        block.position.set(lane, step.position.xy());
        block.elevation[lane] = step.position.z;
        block.verticalSpeed[lane] = step.velocity.z;
        block.grade.set(lane, step.grade);
        block.support.set(lane, step.support);
        block.events.raise(lane, MoveEventKind::Landed, step.landed);
        block.slope.set(lane, ground && step.support == Support::Grounded ? as<Real>(ground->normal.xy())
                                                                          : Vec2<Real>{});

        if (record != nullptr) {
            record->tilt.hoverHeight = agent.hover ? recorded(agent.hover->hoverHeight) : 0;
            if (ground) {
                record->tilt.groundHeight = recorded(ground->height);
                record->tilt.groundNormal = recorded(ground->normal);
            }
        }
    }
}

template LaneArray<float> findGroundSpeeds(const Block<float>&, const MoveContext<float>&);
template LaneArray<Fixed> findGroundSpeeds(const Block<Fixed>&, const MoveContext<Fixed>&);
template std::string groundKindOf(const Block<float>&, const MoveContext<float>&);
template std::string groundKindOf(const Block<Fixed>&, const MoveContext<Fixed>&);
template void takeSteps(Block<float>&, LaneSet, const MoveContext<float>&, MoveRecord*);
template void takeSteps(Block<Fixed>&, LaneSet, const MoveContext<Fixed>&, MoveRecord*);

} // namespace muster
