// An agent has settled when a whole move changed nothing about it. Its next move would do the same, so that
// is skipped until it gets an order or someone near it stirs. The probe never skips, and must still agree.
#pragma once

#include "core/movement/block.h"
#include "core/movement/mover.h"

#include <cstring>

namespace muster {

template <Number Real>
class SettlingWatch {
public:
    void beforeMove(const Agent<Real>& agent) {
        stood_ = agent.motion->state == MoveState::Arrived && agent.motion->velocity == Vec3<Real>{};
        if (stood_) {
            before_ = {*agent.pose, *agent.motion, *agent.crowd};
        }
    }

    /// One that is wedged among others has not settled, since it would move if one of them vanished.
    void afterMove(const Mover<Real>& mover, const Block<Real>& block, int lane) const {
        mover.goalState->settled =
            stood_ && !mover.outdated && !block.found(lane, CrowdFinding::Overlapped) &&
            unchanged(before_.pose, *mover.pose) && unchanged(before_.motion, *mover.motion) &&
            unchanged(before_.crowd, *mover.crowd);
    }

private:
    struct Fragments {
        Pose<Real> pose;
        Motion<Real> motion;
        CrowdState<Real> crowd;
    };

    template <typename Fragment>
    static bool unchanged(const Fragment& before, const Fragment& after) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are the state, as in a hash.
        return std::memcmp(&before, &after, sizeof(Fragment)) == 0;
    }

    bool stood_ = false;
    Fragments before_;
};

} // namespace muster
