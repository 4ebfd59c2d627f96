// An order to hold a post on a wall. It is a hold order with waypoints, which no other hold order has. Saves
// store it in that form, so only this file knows what the waypoints mean.
#pragma once

#include "core/base/assert.h"
#include "core/behavior/battle_state.h"

namespace muster {

inline bool holdsPost(const ActiveOrder& order) {
    return order.kind == OrderKind::Hold && order.waypoints.size() == 3;
}

class PostOrder {
public:
    /// `goal` is where the whole group was sent.
    static ActiveOrder make(Vec3x place, Vec2x outward, Vec3x goal) {
        ActiveOrder order;
        order.kind = OrderKind::Hold;
        order.waypoints = {place, place + withHeight(outward, 0), goal};
        return order;
    }

    /// Keeps the reference. The order must pass `holdsPost`.
    explicit PostOrder(const ActiveOrder& order) : waypoints_(order.waypoints) {
        MUSTER_ASSERT(holdsPost(order));
    }

    Vec3x place() const { return waypoints_[0]; }
    /// The way that its holder faces.
    Vec2x outward() const { return unit((waypoints_[1] - place()).xy()); }
    Vec3x goal() const { return waypoints_[2]; }

private:
    const std::vector<Vec3x>& waypoints_;
};

} // namespace muster
