// The living, sorted for queries by area and ray: in rows from south to north, and each from west to east. It
// leaves out structures, which are footprints.
#pragma once

#include "core/sim/agent_pose.h"
#include "core/world/world.h"

#include <functional>

namespace muster::api {

/// Relative to the map's centre.
struct QueryBody {
    Vec3x feet;
    Fixed radius;
    Fixed height;
    AgentId id{};
};

class BodyIndex {
public:
    using Visit = std::function<void(const QueryBody&)>;

    BodyIndex(std::span<const AgentPose> poses, const World& world);

    /// These visit once each body that touches the shape seen from above, and some that only come near it.
    void forEachNear(const Box2x& area, const Visit& visit) const;
    void forEachAlong(Vec2x from, Vec2x to, const Visit& visit) const;

private:
    /// `partOf` gives the box of the shape's part that lies between two values of y.
    void forEachInRows(const Box2x& area, const std::function<Box2x(Fixed south, Fixed north)>& partOf,
                       const Visit& visit) const;

    std::vector<QueryBody> bodies_;
    Fixed largestRadius_;
};

} // namespace muster::api
