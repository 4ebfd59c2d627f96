#include "core/behavior/faces.h"

#include "core/platform/compiler.h"

namespace muster {

MUSTER_NOINLINE Vec3x nearestOn(const Footprint& footprint, Vec3x point) {
    return withHeight(footprint.nearestTo(point.xy()), clamp(point.z, footprint.bottom, footprint.top));
}

AgentView faceOf(const BattleContext& battle, const AgentView& body, Vec3x toward) {
    // Seen from above the roof, it has to stand proud of that to be seen at all.
    constexpr Fixed leastHeight = 0.2;
    if (!body.hasFootprint()) {
        return body;
    }
    const Footprint& footprint = battle.footprintOf(body);
    AgentView face = body;
    face.position = nearestOn(footprint, toward);
    face.radius = 0;
    face.height = max(footprint.top - face.position.z, leastHeight);
    return face;
}

MUSTER_NOINLINE AgentView faceOfGate(const BattleContext& battle, GateId gate, const AgentView& attacker) {
    constexpr Fixed inset = 2;
    const Footprint& shape = battle.world.gateShape(gate);
    const Vec3x feet = attacker.position;
    AgentView face;
    face.position = nearestOn(shape, feet);
    face.height = attacker.height;
    face.footprint = shape.id;
    if (battle.rules.of(attacker.archetype).weapon->shoots()) {
        const Vec2x nearest = face.position.xy();
        const Vec2x within = nearest + limitLength((shape.box.low + shape.box.high) * 0.5 - nearest, inset);
        // Out again toward the shooter, so that the wall on its side is the nearest.
        const Vec2x outside = within + limitLength(feet.xy() - within, inset);
        face.position = withHeight(shape.nearestWall(outside).closestPoint(outside), face.position.z);
    }
    return face;
}

MUSTER_NOINLINE Vec3x placeBefore(const AgentView& face, const AgentView& attacker) {
    const Vec2x back = attacker.position.xy() - face.position.xy();
    return face.position + withHeight(limitLength(back, attacker.radius + Mobility::cornerMargin), 0);
}

} // namespace muster
