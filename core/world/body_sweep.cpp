#include "core/world/body_sweep.h"

namespace muster {
namespace {

/// Keeps the contacts distinct and nearest first.
void addContact(NearbyWalls& around, const WallContact& contact) {
    constexpr Fixed parallel = 0.98;
    const auto walls = std::span(around.walls).first(around.count);
    const auto same = std::ranges::find_if(
        walls, [&](const WallContact& wall) { return dot(wall.normal, contact.normal) > parallel; });
    if (same == walls.end() && around.count < NearbyWalls::capacity) {
        around.walls[around.count++] = contact;
    } else if (WallContact& rival = same == walls.end() ? walls.back() : *same;
               contact.distance < rival.distance) {
        rival = contact;
    }
    std::ranges::stable_sort(std::span(around.walls).first(around.count), {}, &WallContact::distance);
}

/// Under what was hit if there is room for the body, and else over it.
void findWayPast(const World& world, const Body& body, const SceneHit& hit, BodySweep& sweep) {
    const Vec2x beyond = hit.point.xy() - unit(hit.normal.xy()) * world.data().lattice.cellSize();
    const std::optional<Ground> under = world.ground(withHeight(beyond, hit.point.z - body.height), body);
    if (under && under->ceiling - under->height >= body.height &&
        under->ceiling < sweep.capsule.bottom.z + sweep.capsule.height) {
        sweep.ceiling = min(sweep.ceiling, under->ceiling);
    } else {
        sweep.floor = max(sweep.floor, hit.point.z);
    }
}

/// Fills the body from `lift` above its feet.
Capsule capsuleOf(Vec3x feet, const Body& body, Fixed lift) {
    return {withHeight(feet.xy(), feet.z + lift), min(body.radius, (body.height - lift) * 0.5),
            body.height - lift};
}

} // namespace

BodySweep sweepBody(const World& world, Vec3x feet, const Body& body, Vec3x motion, NearbyWalls& around) {
    // A normal that is nearer than 60 degrees to up or down is that of a floor or a ceiling.
    constexpr Fixed levelEnough = 0.5;
    const Fixed lift = body.stance == Stance::Airborne ? Fixed{} : min(body.step + 0.05, body.height * 0.75);
    BodySweep sweep;
    sweep.capsule = capsuleOf(feet, body, lift);
    sweep.hits = world.scene().sweep(sweep.capsule, motion);
    for (const SceneHit& hit : sweep.hits) {
        if (hit.normal.z > levelEnough || length(hit.normal.xy()) < body.slope * hit.normal.z) {
            sweep.floor = max(sweep.floor, hit.point.z);
        } else if (hit.normal.z < -levelEnough) {
            sweep.ceiling = min(sweep.ceiling, hit.point.z);
        } else {
            const Vec2x normal = unit(hit.normal.xy());
            const Fixed gap = max(-dot(motion.xy(), normal) * hit.fraction, 0);
            addContact(around, {hit.point.xy(), normal, max(gap + sweep.capsule.radius, body.radius)});
            findWayPast(world, body, hit, sweep);
        }
    }
    return sweep;
}

Fixed ceilingOver(const World& world, Vec3x feet, const Body& body, Fixed reach) {
    const std::optional<SceneHit> hit =
        world.ray(feet + Vec3x{0, 0, body.height * 0.75}, feet + Vec3x{0, 0, body.height + reach});
    return hit ? hit->point.z : skyHeight;
}

Vec2x confineInAir(const World& world, Vec3x feet, Vec2x step, const Body& body) {
    // The lowest part of the body is left to the cells, so that it can land on a slope or a kerb.
    constexpr Fixed landingShare = 0.25;
    // One for a wall, and one for the corner that it slides into.
    constexpr int mostSlides = 2;
    if (!isNearMesh(world, feet, body.radius + abs(step.x) + abs(step.y))) {
        return step;
    }
    Vec3x done;
    for (int slides = 0; slides <= mostSlides && step != Vec2x{}; ++slides) {
        const Vec3x motion = withHeight(step, 0);
        const SweepHits hits =
            world.scene().sweep(capsuleOf(feet + done, body, body.height * landingShare), motion);
        if (hits.count == 0) {
            return done.xy() + step;
        }
        const Vec3x free = motion * hits.begin()->fraction;
        const Vec2x normal = unit(hits.begin()->normal.xy());
        done += free;
        step -= free.xy();
        step -= normal * dot(step, normal);
    }
    return done.xy();
}

} // namespace muster
