#include "core/agents/link_layout.h"

#include "core/agents/ground_points.h"
#include "core/world/scene_queries.h"

namespace muster {
namespace {

/// Metres above a link's higher end up to which it clears what is in its way. More would take a ceiling for a
/// parapet.
constexpr Fixed tallestParapet = 2;

/// An end that is drawn on a wall's very edge, or in its parapet, means the floor at that height beside it.
Vec3x placeLinkEnd(const World& world, const Point& point) {
    // Metres: how far off that floor may be, across and in height.
    constexpr Fixed beside = 1;
    constexpr Fixed level = 0.5;
    // Metres off the map, and above or below its centre. They keep a link's length within Fixed.
    constexpr Fixed offMap = 10;
    constexpr Fixed highest = 8000;
    Vec3x placed = placePoint(world, point, Body{});
    placed =
        withHeight(world.bounds().grown(offMap).nearestTo(placed.xy()), clamp(placed.z, -highest, highest));
    const Fixed stated =
        point.z ? clamp(as<Fixed>(*point.z - world.origin().z), -highest, highest) : placed.z;
    if (abs(placed.z - stated) <= level) {
        return placed;
    }
    const Surfaces& surfaces = world.surfaces();
    const Vec2x wanted = placed.xy();
    Fixed least = beside;
    surfaces.lattice().forColumns(Box2x{wanted, wanted}.grown(beside), [&](Column column) {
        surfaces.forCells(column, [&](CellId id, const Cell& cell) {
            const Vec3x centre = surfaces.centreOf(id);
            if (abs(cell.height - stated) <= level && length(centre.xy() - wanted) < least) {
                least = length(centre.xy() - wanted);
                placed = centre;
            }
        });
    });
    return placed;
}

/// The top of whatever stands between the ends, at even steps from the low one. The last is the high one.
std::vector<Vec3x> skylineOf(const World& world, const LinkCourse& course) {
    constexpr Fixed stepsPerMetre = 10;
    constexpr Fixed longestSampled = 20;
    const Vec3x low = course.lowEnd();
    const Vec3x high = course.highEnd();
    const int steps = (min(length(high.xy() - low.xy()), longestSampled) * stepsPerMetre).floor() + 1;
    std::vector<Vec3x> skyline;
    for (int step = 1; step < steps; ++step) {
        const Vec2x at = low.xy() + (high.xy() - low.xy()) * (Fixed::fromInt(step) / Fixed::fromInt(steps));
        const std::optional<SceneHit> hit =
            world.scene().ray(withHeight(at, high.z + tallestParapet), withHeight(at, low.z));
        skyline.push_back(withHeight(at, hit ? hit->point.z : low.z));
    }
    skyline.push_back(high);
    return skyline;
}

/// A ladder rests on the first thing that it would meet if it were let fall toward its high end.
Vec3x crestOfLadder(const LinkCourse& course, std::span<const Vec3x> skyline, Fixed top) {
    // Metres above its foot below which a thing is only a bump in the ground.
    constexpr Fixed bump = 0.5;
    const Vec3x foot = course.lowEnd();
    const Vec2x whole = course.highEnd().xy() - foot.xy();
    // Its run and its rise. The run is to the step before the thing, which is clear of it.
    Vec2x lean{length(whole), top - foot.z};
    Fixed run = 0;
    for (const Vec3x point : skyline) {
        if (const Vec2x to{run, point.z - foot.z}; to.y > bump && wideCross(lean, to) > 0) {
            lean = to;
        }
        run = length(point.xy() - foot.xy());
    }
    const Fixed reach = lean.y > bump ? min(lean.x / lean.y * (top - foot.z), length(whole)) : lean.x;
    return withHeight(foot.xy() + unit(whole) * reach, top);
}

void shapeLadder(MapLink& link, std::span<const Vec3x> skyline, Fixed top) {
    // Metres a second.
    constexpr Fixed climbSpeed = 1.5;
    // Metres of it for each climber, and the most that it bears.
    constexpr Fixed perClimber = 2;
    constexpr int mostClimbers = 4;
    link.course.crest = crestOfLadder(link.course, skyline, top);
    link.duration = link.course.length() / climbSpeed;
    link.capacity = std::min((link.course.length() / perClimber).floor() + 1, mostClimbers);
}

/// The arc of a free fall from just above the highest thing on its way.
void shapeJump(MapLink& link, Fixed top) {
    // The metres that it rises for each metre across, and the least and the most of them.
    constexpr Fixed loft = 0.15;
    constexpr Fixed lowestLoft = 0.4;
    constexpr Fixed highestLoft = 3;
    // Seconds to fall a metre on earth, and the most metres a second across.
    constexpr Fixed firstMetre = 0.45;
    constexpr Fixed fastest = 8;
    constexpr int mostJumpers = 2;
    LinkCourse& course = link.course;
    const Fixed across = length(course.to.xy() - course.from.xy());
    const Fixed apex = top + clamp(across * loft, lowestLoft, highestLoft);
    const Fixed roots = sqrt(apex - course.from.z) + sqrt(apex - course.to.z);
    course.crest = course.from + (course.to - course.from) * 0.5 + Vec3x{0, 0, (roots * 0.5) * (roots * 0.5)};
    link.duration = max(roots * firstMetre, across / fastest);
    link.capacity = mostJumpers;
}

} // namespace

MapLink layOutLink(const World& world, const LinkSpec& spec, LinkId id, const Alliances& alliances) {
    constexpr Fixed secondsToTeleport = 0.5;
    // Metres a second that no `duration` takes a ladder or a jump past, so that nobody is seen to skip.
    constexpr Fixed fastestCrossing = 15;
    // Metres from one climber's feet to the next one's, whatever the capacity.
    constexpr Fixed closestClimbers = 1.5;
    const Vec3x from = placeLinkEnd(world, spec.from);
    MapLink link{.course = {from, placeLinkEnd(world, spec.to), from, spec.kind},
                 .duration = secondsToTeleport,
                 .headway = 0,
                 .id = id,
                 .oneWay = spec.oneWay,
                 .team = spec.team,
                 .friends = spec.team ? alliances.friendsOf(*spec.team) : TeamSet()};
    if (spec.kind != LinkKind::Teleporter) {
        const std::vector<Vec3x> skyline = skylineOf(world, link.course);
        const Fixed top = std::ranges::max(skyline, {}, &Vec3x::z).z;
        if (spec.kind == LinkKind::Ladder) {
            shapeLadder(link, skyline, top);
        } else {
            shapeJump(link, top);
        }
    }
    const Fixed span = link.course.length();
    link.duration = clamp(spec.duration ? as<Fixed>(*spec.duration) : link.duration, span / fastestCrossing,
                          MapLink::longestDuration);
    link.capacity = spec.capacity.value_or(link.capacity);
    link.headway = link.duration / Fixed::fromInt(link.capacity);
    if (spec.kind == LinkKind::Ladder) {
        link.headway = max(link.headway, link.duration * min(closestClimbers / span, 1));
    }
    for (const std::string& name : spec.users) {
        link.users.emplace_back(name.begin(), name.end());
    }
    return link;
}

std::vector<MapLink> startingLinks(const World& world, const Scenario& scenario) {
    const Alliances alliances(scenario);
    std::vector<MapLink> links;
    links.reserve(scenario.map.links.size());
    for (const LinkSpec& spec : scenario.map.links) {
        links.push_back(layOutLink(world, spec, static_cast<LinkId>(links.size()), alliances));
    }
    return links;
}

} // namespace muster
