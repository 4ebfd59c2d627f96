#include "core/authoring/standing.h"

#include "core/agents/ground_points.h"
#include "core/agents/nav_profile.h"
#include "core/world/world.h"

namespace muster {

bool canStandAt(const World& world, const Archetype& archetype, const Placement& agent) {
    const Body body = bodyOf(archetype, agent.scale);
    const Vec3x feet = placePoint(world, agent.position, body);
    return world.bounds().contains(feet.xy()) &&
           (archetype.flies() || archetype.structure ||
            world.clearance(feet, body, body.radius * 2) >= body.radius);
}

} // namespace muster
