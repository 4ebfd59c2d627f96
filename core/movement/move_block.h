// The eleven sections, in order, for one block of agents.
#pragma once

#include "core/movement/coasting.h"
#include "core/movement/crowd_handover.h"
#include "core/movement/crowd_kernels.h"
#include "core/movement/sections/direction.h"
#include "core/movement/sections/distance.h"
#include "core/movement/sections/launch.h"
#include "core/movement/sections/speed.h"
#include "core/movement/sections/tilt.h"
#include "core/movement/sections/velocity.h"
#include "core/movement/sections/yaw.h"
#include "core/movement/settling.h"

namespace muster {

template <Number Real, typename Probe>
class BlockMove {
public:
    BlockMove(const Snapshot<Real>& snapshot, const MoveContext<Real>& context,
              CrowdKernels<Real, Probe> kernels, Probe& probe)
        : snapshot_(snapshot), context_(context), kernels_(kernels), probe_(probe) {}

    int size() const { return block_.count; }
    bool full() const { return block_.count == maxLanes; }

    /// The agents of a block must all be from one row of the snapshot.
    void add(const Agent<Real>& agent, SnapshotSlot slot) {
        std::construct_at(&movers_[block_.count], agent);
        watches_[block_.count].beforeMove(agent);
        block_.slots[block_.count++] = slot;
        block_.mayCoast |= agent.updateRate != nullptr;
    }

    /// Leaves the block empty.
    void move() {
        if (block_.count == 0) {
            return;
        }
        const Physics<Real>& physics = context_.physics;
        SectionClock clock(context_.lapTimes);
        each([&](Mover<Real>& mover, int) { measureDistance(mover, probe_); });
        clock.lap(Lap::Distance);
        each([&](Mover<Real>& mover, int) { chooseDirection(mover, context_, probe_); });
        clock.lap(Lap::Direction);
        each([&](Mover<Real>& mover, int) { updateMoveState(mover, probe_); });
        clock.lap(Lap::MoveState);
        each([&](Mover<Real>& mover, int) { chooseSpeed(mover, physics, probe_); });
        clock.lap(Lap::Speed);
        each([&](Mover<Real>& mover, int) { chooseVelocity(mover, probe_); });
        clock.lap(Lap::Velocity);
        each([&](Mover<Real>& mover, int) { applyLaunch(mover, probe_); });
        clock.lap(Lap::Launch);

        each([&](Mover<Real>& mover, int lane) { gatherWalls(mover, block_, lane, context_, probe_); });
        each([&](Mover<Real>& mover, int lane) { enterBlock(mover, block_, lane, physics.timeStep); });
        fillSpareLanes();
        kernels_.avoid(block_, snapshot_, physics, probe_);
        clock.lap(Lap::Avoidance);
        kernels_.proposeStep(block_, physics);
        each([&](Mover<Real>& mover, int lane) {
            limitVelocity(mover, block_, lane, physics.timeStep, probe_);
        });
        clock.lap(Lap::Yaw);
        kernels_.collide(block_, physics, probe_);
        each([&](Mover<Real>& mover, int lane) { confineStep(mover, lane); });
        kernels_.adoptStep(block_, physics);
        each([&](Mover<Real>& mover, int lane) { mover.velocity = block_.newVelocity[lane]; });
        each([&](Mover<Real>& mover, int lane) { leaveBlock(mover, block_, lane); });
        clock.lap(Lap::Collision);

        if (block_.mayCoast) {
            each([&](Mover<Real>& mover, int lane) { planCoast(mover, block_, lane, context_); });
        }
        kernels_.turnOnFoot(block_, physics);
        each([&](Mover<Real>& mover, int lane) { turnBody(mover, block_, lane, physics.timeStep, probe_); });
        clock.lap(Lap::Yaw);
        each([&](Mover<Real>& mover, int lane) { settle(mover, block_, lane, context_, probe_); });
        kernels_.lean(block_, physics);
        each([&](Mover<Real>& mover, int lane) {
            keepPose(mover, block_, lane, probe_);
            recoverFromLaunch(mover, physics.timeStep);
            watches_[lane].afterMove(mover, block_, lane);
        });
        clock.lap(Lap::Tilt);
        block_.count = 0;
        block_.settings.kindCount = 0;
        block_.wallCount = 0;
        block_.mayCoast = false;
    }

private:
    /// A section at a time and not an agent at a time, so that the CPU overlaps the agents' roots and
    /// divisions.
    void each(const auto& section) {
        for (int lane = 0; lane < block_.count; ++lane) {
            section(movers_[lane], lane);
        }
    }

    void fillSpareLanes() {
        const int last = block_.count - 1;
        std::fill(block_.slots.begin() + last, block_.slots.end(), block_.slots[last]);
        LaneArray<std::int32_t>& kindOf = block_.settings.kindOf;
        std::fill(kindOf.begin() + last, kindOf.end(), kindOf[last]);
    }

    void confineStep(Mover<Real>& mover, int lane) {
        const Vec2<Real> corrected = block_.step[lane];
        // One that is buried in a giant is thrown out further than its speed could take it.
        mover.nearWall |= abs(corrected.x) + abs(corrected.y) > mover.wallGap;
        block_.step.set(lane, confinedStep(mover, corrected, context_, probe_));
    }

    const Snapshot<Real>& snapshot_;
    const MoveContext<Real>& context_;
    CrowdKernels<Real, Probe> kernels_;
    Probe& probe_;
    Block<Real> block_;
    std::array<Mover<Real>, maxLanes> movers_;
    std::array<SettlingWatch<Real>, maxLanes> watches_;
};

} // namespace muster
