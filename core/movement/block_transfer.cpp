#include "core/movement/block_transfer.h"

#include "core/platform/compiler.h"

namespace muster {
namespace {

template <Number Real>
Locomotion locomotionOf(const Agent<Real>& agent) {
    if (agent.launched || agent.motion->support == Support::Falling) {
        return Locomotion::Thrown;
    }
    if (agent.wheels) {
        return Locomotion::Wheels;
    }
    return agent.hover ? Locomotion::Flight : Locomotion::Feet;
}

} // namespace

template <Number Real>
MUSTER_FLATTEN void loadRareParts(Block<Real>& block, const MoveContext<Real>& context) {
    using enum MoveFlag;
    constexpr auto bit = FlagArray<MoveFlag>::bit;
    for (const int lane : block.sources.withRareParts) {
        const Agent<Real> agent = block.agent(lane);
        block.flags.bits[lane] |= bit(Player, agent.input) | bit(Flyer, agent.hover) |
                                  bit(Launched, agent.launched) | bit(MayCoast, agent.updateRate) |
                                  bit(Stunned, agent.isStunned());
        block.locomotion.set(lane, locomotionOf(agent));
        if (agent.updateRate) {
            block.elapsed[lane] = context.physics.timeStep * as<Real>(agent.updateRate->coasted + 1);
        }
        if (agent.modifiers) {
            block.slow[lane] = lerp(as<Real>(agent.modifiers->slow), 1, agent.settings->slowImmunity) *
                               as<Real>(agent.modifiers->speed);
        }
        if (agent.input) {
            block.input.set(lane, agent.isStunned() ? Vec2<Real>{} : agent.input->pending);
        }
        if (agent.launched) {
            block.knockback.set(lane, agent.launched->knockback.xy());
            block.upwardKnockback[lane] = agent.launched->knockback.z;
            block.launchCountdown[lane] = agent.launched->countdown;
        }
    }
}

template <Number Real>
MUSTER_FLATTEN void finishBlock(Block<Real>& block, LaneSet settled) {
    BlockSources<Real>& sources = block.sources;
    for (int lane = 0; lane < block.count; ++lane) {
        sources.goalState[lane]->settled = settled.has(lane);
        sources.goalState[lane]->fresh = false;
        sources.goalState[lane]->routeUpToDate &= !block.flags.has(lane, MoveFlag::OldRoute);
        sources.firstOfChunk[lane]->chunkRest->end();
        if (block.events.bits[lane] != 0) {
            sources.firstOfChunk[lane]->chunkRest->noteEvent();
        }
    }
    for (const int lane : std::exchange(sources.withRareParts, {})) {
        const Agent<Real> agent = block.agent(lane);
        if (agent.input) {
            agent.input->pending = {};
        }
        if (agent.launched) {
            *agent.launched = {.knockback = {}, .countdown = block.launchCountdown[lane]};
        }
    }
    sources.anyManeuver = false;
    block.count = 0;
    block.settings.forgetIfMany();
}

template void loadRareParts(Block<float>&, const MoveContext<float>&);
template void loadRareParts(Block<Fixed>&, const MoveContext<Fixed>&);
template void finishBlock(Block<float>&, LaneSet);
template void finishBlock(Block<Fixed>&, LaneSet);

} // namespace muster
