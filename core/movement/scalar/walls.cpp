#include "core/movement/scalar/walls.h"

#include "core/movement/probe.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

MUSTER_NOINLINE void recordSweep(AvoidanceRecord& record, const BodySweep& sweep, Vec3x motion,
                                 Vec3d origin) {
    SweepRecord& seen = record.sweep.emplace();
    seen = {recorded(sweep.capsule.bottom) + origin,
            recorded(motion),
            recorded(sweep.capsule.radius),
            recorded(sweep.capsule.height),
            {}};
    for (const SceneHit& hit : sweep.hits) {
        seen.hits.push_back({recorded(hit.point) + origin, recorded(hit.normal), hit.fraction.toDouble()});
    }
}

/// A body in the air or close to a mesh is swept against the real triangles. What it hits joins its walls,
/// and gives section 11 a floor and a ceiling.
template <Number Real>
void sweepScene(Block<Real>& block, int lane, const Body& body, NearbyWalls& around,
                const MoveContext<Real>& context, MoveRecord* record) {
    // Seconds ahead. A flyer needs time to climb or duck. Longer sweeps cost more, and find walls that the
    // agent would have turned away from anyway.
    constexpr auto flyerSeconds = Real(0.5);
    constexpr auto walkerSeconds = Real(0.15);

    const Real ahead =
        max(block.flags.has(lane, MoveFlag::Flyer) ? flyerSeconds : walkerSeconds, context.physics.timeStep);
    const Vec3x motion = as<Fixed>(withHeight(block.velocity[lane], block.verticalSpeed[lane]) * ahead);
    if (motion == Vec3x{} ||
        !needsSweep(context.world, block.feetOf(lane), body, around, abs(motion.x) + abs(motion.y))) {
        return;
    }
    const BodySweep sweep = sweepBody(context.world, block.feetOf(lane), body, motion, around);
    block.sweptFloor[lane] = as<Real>(sweep.floor);
    block.sweptCeiling[lane] = as<Real>(sweep.ceiling);
    if (record != nullptr) {
        recordSweep(record->avoidance, sweep, motion, context.world.origin());
    }
}

/// A flyer's route goes over structures, so it climbs for those that lie ahead. With no route to follow, it
/// climbs for the map's walls too.
template <Number Real>
MUSTER_NOINLINE void climbForWalls(Block<Real>& block, int lane, const World& world, MoveRecord* record) {
    // Metres that it keeps above a roof, and the longest that it looks ahead.
    constexpr Fixed clearance = 0.5;
    constexpr Real furthest = 30;
    // Seconds of flight. With fewer, it has to stop at a tall tower while it climbs.
    constexpr Real seconds = 2;

    const Body body = block.agent(lane).body();
    const Vec2x from = block.feet[lane];
    // It will stop short by its acceptance radius, and must not climb for what lies beyond.
    const Real left = max(block.distanceLeft[lane] - block.acceptanceRadius[lane], 0);
    const Vec2x to =
        from + as<Fixed>(block.direction[lane] * min(min(block.topSpeed[lane] * seconds, furthest), left));
    const Wall way = Wall::between(from, to);
    const auto clear = [&](Fixed top) {
        block.sweptFloor[lane] =
            max(block.sweptFloor[lane], as<Real>(top + clearance) - block.agent(lane).hover->hoverHeight);
        if (record != nullptr) {
            record->tilt.obstacleTop = std::max(record->tilt.obstacleTop, std::optional(recorded(top)));
        }
    };
    if (block.flags.has(lane, MoveFlag::OffRoute) || !block.flags.has(lane, MoveFlag::Routed)) {
        // It asks from lower down, or it would forget a wall as soon as it was above it.
        const Vec3x lower = block.feetOf(lane) - Vec3x{0, 0, clearance * 2};
        const Fixed radius = body.radius;
        world.forWallsAgainst(lower, body, (from + to) * 0.5, way.span * 0.5 + radius, [&](const Wall& wall) {
            const bool brushes = min(way.distance(wall.from), way.distance(wall.to)) < radius;
            if (wall.top < skyHeight && to != from && (wall.isCrossedBy(from, to) || brushes)) {
                clear(wall.top);
            }
        });
    }
    const Fixed reach = body.radius + clearance;
    world.footprints().forEachAlong(from, to, reach, [&](const Footprint& footprint) {
        const auto passesNear = [&](Vec2x corner) { return way.squaredDistance(corner) < wideSquare(reach); };
        if (gateOf(footprint.id) == GateId::None && footprint.bottom < block.feetOf(lane).z + body.height &&
            (footprint.isEnteredBy(way) || std::ranges::any_of(footprint.outline, passesNear) ||
             min(footprint.distanceTo(from), footprint.distanceTo(to)) < reach)) {
            clear(footprint.top);
        }
    });
}

template <Number Real>
void gatherWallsOf(Block<Real>& block, int lane, const MoveContext<Real>& context, MoveRecord* record) {
    const MoveSettings<Real>& settings = block.settingsOf(lane);
    const Real reach = block.wallGap[lane];
    const Body body = block.bodyOf(lane);
    NearbyWalls around = context.world.nearbyWalls(block.feetOf(lane), body, body.radius + as<Fixed>(reach));
    if (around.count > 0 || body.stance == Stance::Airborne) {
        sweepScene(block, lane, body, around, context, record);
    }
    if (block.flags.has(lane, MoveFlag::Flyer)) {
        climbForWalls(block, lane, context.world, record);
    }
    block.wallGap[lane] = around.count > 0 ? as<Real>(around.walls.front().distance - body.radius) : reach;

    for (int nth = 0; nth < std::min(around.count, settings.wallPlanes); ++nth) {
        WallColumns<Real>& wall = block.wallColumns[nth];
        if (nth == block.wallCount) {
            ++block.wallCount;
            wall.normal = {};
            wall.gap.fill(Real(farAway));
        }
        const WallContact& contact = around.walls[nth];
        wall.normal.set(lane, as<Real>(contact.normal));
        wall.gap[lane] = as<Real>(contact.distance - body.radius);
        if (record != nullptr) {
            record->avoidance.walls.push_back(
                {recorded(contact.point), recorded(contact.normal), recorded(wall.gap[lane])});
        }
    }
}

} // namespace

template <Number Real>
MUSTER_FLATTEN void gatherWalls(Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context,
                                MoveRecord* record) {
    for (const int lane : lanes) {
        gatherWallsOf(block, lane, context, record);
    }
}

template <Number Real>
void confineSteps(Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context, MoveRecord* record) {
    const Vec2<Real> firstStep = block.step[0];
    for (const int lane : lanes) {
        block.step.set(lane, confinedStep(block.feetOf(lane), block.bodyOf(lane), block.step[lane],
                                          block.flags.has(lane, MoveFlag::NearWall), context));
    }
    if (record != nullptr && block.step[0] != firstStep) {
        record->collision.corrections.push_back({CollisionPass::Confine, std::nullopt,
                                                 recorded(block.step[0] - firstStep),
                                                 recorded(block.step[0])});
    }
}

template void gatherWalls(Block<float>&, LaneSet, const MoveContext<float>&, MoveRecord*);
template void gatherWalls(Block<Fixed>&, LaneSet, const MoveContext<Fixed>&, MoveRecord*);
template void confineSteps(Block<float>&, LaneSet, const MoveContext<float>&, MoveRecord*);
template void confineSteps(Block<Fixed>&, LaneSet, const MoveContext<Fixed>&, MoveRecord*);

} // namespace muster
