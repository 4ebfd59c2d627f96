// muster.h: queries by area and ray.
#include "core/api/objects.h"
#include "core/api/rays.h"

using namespace muster;
using namespace muster::api;

namespace {

/// The living that touch the box from `low` to `high`, once its sides are moved out by `rounding`.
void findTouching(std::vector<muster_agent>& found, TickView& view, Vec3d low, Vec3d high, double rounding) {
    const World& world = view.world();
    const auto heightOf = [&](double z) {
        return as<Fixed>(clamp(z - world.origin().z, -sceneReach.toDouble(), sceneReach.toDouble()));
    };
    const Fixed bottom = heightOf(low.z);
    const Fixed top = heightOf(high.z);
    // The shape is kept in whole steps of a Fixed, but in 64 bits, since it may reach far past any map.
    const auto stepsOf = [](double metres) { return std::llround(metres * Fixed::one); };
    const Vec2d west = low.xy() - world.origin().xy();
    const Vec2d east = high.xy() - world.origin().xy();
    const auto touches = [&](Vec2x point, Fixed radius) {
        const auto gapAlong = [&](Fixed at, double from, double to) {
            return static_cast<double>(std::max({stepsOf(from) - at.raw(), at.raw() - stepsOf(to), 0LL}));
        };
        return length(Vec2d{gapAlong(point.x, west.x, east.x), gapAlong(point.y, west.y, east.y)}) <=
               static_cast<double>(stepsOf(rounding) + radius.raw());
    };
    const Box2x area{world.toLocal(low.xy() - Vec2d{rounding, rounding}),
                     world.toLocal(high.xy() + Vec2d{rounding, rounding})};

    found.clear();
    view.bodies().forEachNear(area, [&](const QueryBody& body) {
        if (touches(body.feet.xy(), body.radius) && body.feet.z <= top &&
            body.feet.z + body.height >= bottom) {
            found.push_back(indexOf(body.id));
        }
    });
    const Footprint box =
        Footprint::ofOutline({area.low, {area.high.x, area.low.y}, area.high, {area.low.x, area.high.y}});
    const Vec2x middle = world.toLocal((low.xy() + high.xy()) / 2.0);
    world.footprints().forEachIn(area, [&](const SharedFootprint& footprint) {
        const auto entersBox = [&](const Wall& wall) { return box.isEnteredBy(wall); };
        if (structureOf(footprint->id) != noAgent && footprint->bottom <= top && footprint->top >= bottom &&
            (touches(footprint->nearestTo(middle), 0) ||
             (rounding == 0 && std::ranges::any_of(footprint->walls, entersBox)))) {
            found.push_back(indexOf(structureOf(footprint->id)));
        }
    });
    std::ranges::sort(found);
}

} // namespace

muster_result muster_query_cylinder(muster_sim sim, muster_vec3 base, double radius, double height,
                                    const muster_agent** agents, size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        constexpr Interval lengths{0, coordinateRange.high - coordinateRange.low};
        const ArrayOut out(agents, count);
        const Vec3d low = positionOf(base, "base");
        const Vec3d high = low + Vec3d{0, 0, within(height, lengths, "height")};
        findTouching(object.inCylinder, object.run.view(), low, high, within(radius, lengths, "radius"));
        out.give(object.inCylinder);
    });
}

muster_result muster_query_box(muster_sim sim, muster_vec3 low, muster_vec3 high, const muster_agent** agents,
                               size_t* count) {
    return withSim(sim, [&](SimObject& object) {
        const ArrayOut out(agents, count);
        if (low.x > high.x || low.y > high.y || low.z > high.z) {
            refuseArgument("low", "is above high on some axis");
        }
        findTouching(object.inBox, object.run.view(), positionOf(low, "low"), positionOf(high, "high"), 0);
        out.give(object.inBox);
    });
}

muster_result muster_cast_ray(muster_sim sim, muster_vec3 from, muster_vec3 to, muster_hit_kind kinds,
                              muster_hit* hit) {
    return withSim(sim, [&](SimObject& object) {
        const Vec3d start = positionOf(from, "from");
        const Vec3d end = positionOf(to, "to");
        TickView& view = object.run.view();
        const World& world = view.world();
        const std::optional<Ray> ray = Ray::clipped(start, end, world);
        within(kinds, MUSTER_HIT_MAP, MUSTER_HIT_ANY, "kinds");

        muster_hit first{to, {}, 1, MUSTER_HIT_NOTHING, 0};
        const auto consider = [&](muster_hit_kind kind, const auto& cast) {
            const std::optional<RayHit> found = ray && (kinds & kind) != 0 ? cast() : std::nullopt;
            if (const double fraction = found ? ray->fractionOfWhole(found->fraction) : 2;
                fraction <= first.fraction) {
                first = {toC(start + (end - start) * fraction), toC(as<double>(found->normal)), fraction,
                         kind, found->id};
            }
        };
        consider(MUSTER_HIT_MAP, [&] { return hitOnMap(*ray, world); });
        consider(MUSTER_HIT_GATE, [&] { return hitOnGates(*ray, world); });
        consider(MUSTER_HIT_AGENT, [&] { return hitOnAgents(*ray, world, view.bodies()); });
        if (first.kind == MUSTER_HIT_GATE) {
            first.id = object.run.numbers().gates.numberOf(static_cast<GateId>(first.id));
        }
        required(hit, "hit") = first;
    });
}
