#include "core/world/body_sweep.h"

namespace muster {
namespace {

/// Keeps the contacts distinct and nearest first.
void addContact(Surroundings& around, const WallContact& contact) {
    constexpr Fixed parallel = 0.98;
    const auto walls = std::span(around.walls).first(around.count);
    const auto same = std::ranges::find_if(
        walls, [&](const WallContact& wall) { return dot(wall.normal, contact.normal) > parallel; });
    if (same == walls.end() && around.count < Surroundings::capacity) {
        around.walls[around.count++] = contact;
    } else if (WallContact& rival = same == walls.end() ? walls.back() : *same;
               contact.distance < rival.distance) {
        rival = contact;
    }
    std::ranges::stable_sort(std::span(around.walls).first(around.count), {}, &WallContact::distance);
}

/// Under what was hit if there is room for the body, and else over it.
void findWayPast(const World& world, const Body& body, const SceneHit& hit, BodySweep& sweep) {
    const Vec2<float> beyond =
        hit.point.xy() - unit(hit.normal.xy()) * as<float>(world.data().lattice.cellSize());
    const std::optional<Ground> under =
        world.ground(as<Fixed>(withHeight(beyond, hit.point.z - as<float>(body.height))), body);
    if (under && under->ceiling - under->height >= body.height &&
        as<float>(under->ceiling) < sweep.capsule.bottom.z + sweep.capsule.height) {
        sweep.ceiling = min(sweep.ceiling, as<float>(under->ceiling));
    } else {
        sweep.floor = max(sweep.floor, hit.point.z);
    }
}

} // namespace

BodySweep sweepBody(const World& world, Vec3x feet, const Body& body, Vec3<float> motion,
                    Surroundings& around) {
    constexpr float levelEnough = 0.5F;
    const Fixed lift = body.stance == Stance::Airborne ? Fixed{} : min(body.step + 0.05, body.height * 0.75);
    BodySweep sweep;
    sweep.capsule = {as<float>(withHeight(feet.xy(), feet.z + lift)),
                     as<float>(min(body.radius, (body.height - lift) * 0.5)), as<float>(body.height - lift)};
    sweep.motion = motion;
    sweep.hits = world.scene().sweep(sweep.capsule, motion);
    for (const SceneHit& hit : sweep.hits) {
        if (hit.normal.z > levelEnough || length(hit.normal.xy()) < as<float>(body.slope) * hit.normal.z) {
            sweep.floor = max(sweep.floor, hit.point.z);
        } else if (hit.normal.z < -levelEnough) {
            sweep.ceiling = min(sweep.ceiling, hit.point.z);
        } else {
            const Vec2<float> normal = unit(hit.normal.xy());
            const float gap = max(-dot(motion.xy(), normal) * hit.fraction, 0);
            addContact(around, {as<Fixed>(hit.point.xy()), as<Fixed>(normal),
                                max(as<Fixed>(gap + sweep.capsule.radius), body.radius)});
            findWayPast(world, body, hit, sweep);
        }
    }
    return sweep;
}

} // namespace muster
