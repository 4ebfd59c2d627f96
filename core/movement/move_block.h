// The eleven sections, in order, for one block of agents.
#pragma once

#include "core/movement/crowd_handover.h"
#include "core/movement/crowd_kernels.h"
#include "core/movement/sections/direction.h"
#include "core/movement/sections/distance.h"
#include "core/movement/sections/launch.h"
#include "core/movement/sections/speed.h"
#include "core/movement/sections/tilt.h"
#include "core/movement/sections/velocity.h"
#include "core/movement/sections/yaw.h"

namespace muster {

template <Number Real, typename Probe>
class BlockMove {
public:
    BlockMove(const Snapshot<Real>& snapshot, const MoveContext<Real>& context,
              CrowdKernels<Real, Probe> kernels, Probe& probe)
        : snapshot_(snapshot), context_(context), kernels_(kernels), probe_(probe) {}

    bool full() const { return block_.count == maxLanes; }

    /// The agents of a block must all be from one row of the snapshot.
    void add(const Agent<Real>& agent, SnapshotSlot slot) {
        const int lane = block_.count++;
        Mover<Real>& mover = movers_[lane] = {agent};
        measureDistance(mover, probe_);
        chooseDirection(mover, context_, probe_);
        updateMoveState(mover, probe_);
        chooseSpeed(mover, context_.physics, probe_);
        chooseVelocity(mover, probe_);
        applyLaunch(mover, probe_);
        block_.slots[lane] = slot;
        gatherWalls(mover, block_, lane, context_, probe_);
        enterBlock(mover, block_, lane, context_.physics.timeStep);
    }

    /// Leaves the block empty.
    void finish() {
        if (block_.count == 0) {
            return;
        }
        const Real timeStep = context_.physics.timeStep;
        fillSpareLanes();
        kernels_.avoid(block_, snapshot_, context_.physics, probe_);
        for (int lane = 0; lane < block_.count; ++lane) {
            limitVelocity(movers_[lane], block_.wanted[lane], block_.solved[lane], timeStep, probe_);
            block_.step.set(lane, movers_[lane].velocity * timeStep);
        }
        kernels_.collide(block_, context_.physics, probe_);
        for (int lane = 0; lane < block_.count; ++lane) {
            finishAgent(movers_[lane], lane);
        }
        block_.count = 0;
        block_.wallCount = 0;
    }

private:
    void fillSpareLanes() {
        const int last = block_.count - 1;
        std::fill(block_.slots.begin() + last, block_.slots.end(), block_.slots[last]);
        std::fill(block_.settings.begin() + last, block_.settings.end(), block_.settings[last]);
        block_.oneArchetype = std::ranges::count(block_.settings, block_.settings.front()) == maxLanes;
    }

    void finishAgent(Mover<Real>& mover, int lane) {
        const Physics<Real>& physics = context_.physics;
        const Vec2<Real> step = confinedStep(mover, block_.step[lane], context_, probe_);
        // One that stands is only displaced: if it kept the push as velocity, a crowd would never be still.
        if ((mover.speed > 0 || mover.thrown()) && step != mover.velocity * physics.timeStep) {
            mover.velocity = limitLength(step * physics.tickRate,
                                         max(length(mover.velocity), mover.topSpeed * Real(1.25)));
        }
        leaveBlock(mover, block_, lane, physics.timeStep);
        turnBody(mover, step, physics.timeStep, probe_);
        settleAndTilt(mover, step, context_, probe_);
        recoverFromLaunch(mover, physics.timeStep);
    }

    const Snapshot<Real>& snapshot_;
    const MoveContext<Real>& context_;
    CrowdKernels<Real, Probe> kernels_;
    Probe& probe_;
    Block<Real> block_;
    std::array<Mover<Real>, maxLanes> movers_;
};

} // namespace muster
