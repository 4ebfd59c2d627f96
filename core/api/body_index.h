// The living, sorted for queries by area and ray: in rows from south to north, and each from west to east.
#pragma once

#include "core/scenario/field_types.h"
#include "core/sim/agent_pose.h"

#include <functional>
#include <span>

namespace muster::api {

class BodyIndex {
public:
    using Visit = std::function<void(const AgentPose&)>;

    /// Keeps the span.
    explicit BodyIndex(std::span<const AgentPose> poses);

    /// These visit once each body that touches the shape seen from above, and some that only come near it.
    void forEachNear(Bounds area, const Visit& visit) const;
    void forEachAlong(Vec2d from, Vec2d to, const Visit& visit) const;

private:
    struct Entry {
        int row = 0;
        double x = 0;
        const AgentPose* pose = nullptr;

        std::pair<int, double> key() const { return {row, x}; }
    };

    /// `spanOf` gives the west and east ends of the shape between two values of y.
    void forEachInRows(Interval y, const std::function<Interval(Interval y)>& spanOf,
                       const Visit& visit) const;

    std::vector<Entry> entries_;
    double largestRadius_ = 0;
};

} // namespace muster::api
