#include "core/navigation/swing.h"

#include "core/math/trig.h"
#include "core/navigation/free_length.h"

#include <algorithm>

namespace muster {
namespace {

/// In turn radii. A circle a little wider than full lock leaves the wheels some travel to correct with.
constexpr Fixed circleShare = 1.15;

/// Finds a lane's mouth, and then a path to it.
class SwingPlanner {
public:
    explicit SwingPlanner(const SwingingVehicle& vehicle)
        : vehicle_(vehicle),
          mobility_(vehicle.mobility),
          bodyRadius_(mobility_.body().radius),
          feet_(mobility_.grounded(vehicle.feet)),
          sight_(mobility_.sight(bodyRadius_ * 0.25, 0, vehicle.team)) {}

    /// The first place on that leg which is too narrow for the turn onto it, moved to the lane's middle.
    std::optional<PathPose> mouthOn(Vec3x from, Vec3x to) const {
        // Metres that it wants to have to spare.
        constexpr Fixed spare = 0.5;
        // A sine, about 10 degrees. It takes a gentler turn as it comes.
        constexpr Fixed gentleTurn = 0.17;

        const Vec2x along = unit(to.xy() - from.xy());
        const Fixed span = min(distanceBetween(from, to), swingHorizon(vehicle_.turnRadius));
        const Fixed stride = max(bodyRadius_ * 0.5, vehicle_.turnRadius * 0.05);
        for (Fixed depth = 0; depth < min(span, vehicle_.turnRadius * 3); depth += stride) {
            const Vec3x at = mobility_.grounded(withHeight(from.xy() + along * depth, from.z));
            const Vec2x turn = turnOnto(at.xy(), along);
            if (abs(turn.y) < gentleTurn && turn.x > 0) {
                break;
            }
            const Fixed needed = bodyRadius_ * 2 + vehicle_.turnRadius * (1 - max(turn.x, 0)) +
                                 vehicle_.overhang * abs(turn.y) + spare;
            if (const std::optional<Vec2x> middle = middleOfLane(at, along, needed)) {
                // One that is in the lane already has nowhere to swing.
                return at.xy() == feet_.xy() ? std::nullopt
                                             : std::optional(alignedWithLane({*middle, along}, at.z, needed));
            }
        }
        return std::nullopt;
    }

    std::optional<CurvedPath> pathTo(PathPose mouth) const {
        // In turn radii: how deep into the lane it may be when it comes straight. The narrower the lane, the
        // earlier that has to be.
        constexpr std::array<Fixed, 3> depths{-0.4, 0.1, 0.6};
        // What a metre in reverse counts as, and the change of gear, in metres.
        constexpr Fixed reverseCost = 2;
        constexpr Fixed gearChange = 3;

        std::vector<CurvedPath> paths;
        for (const Fixed depth : depths) {
            const Fixed metres = vehicle_.turnRadius * depth - vehicle_.overhang;
            addPathsTo({mouth.position + mouth.heading * metres, mouth.heading}, paths);
        }
        // One that ends deeper in the lane has that much less left to go.
        std::vector<std::pair<Fixed, std::size_t>> byCost;
        for (const CurvedPath& path : paths) {
            const Vec2x end = path.forwardBy(path.forwardLength()).position;
            const Fixed backing =
                path.back.length > 0 ? path.back.length * reverseCost + gearChange : Fixed{};
            byCost.emplace_back(path.forwardLength() + backing - dot(end - mouth.position, mouth.heading),
                                byCost.size());
        }
        std::ranges::sort(byCost);
        const auto clear =
            std::ranges::find_if(byCost, [&](auto each) { return hasRoomFor(paths[each.second]); });
        return clear == byCost.end() ? std::nullopt : std::optional(paths[clear->second]);
    }

private:
    /// From afar it comes along the line to that point. From near by, the way that it faces counts too.
    Vec2x turnOnto(Vec2x point, Vec2x along) const {
        const Vec2x line = point - feet_.xy();
        const Vec2x fromHeading = seenFrom(vehicle_.heading, along);
        const Vec2x fromLine = line == Vec2x{} ? fromHeading : seenFrom(unit(line), along);
        const bool isNear = length(line) < vehicle_.turnRadius * 2;
        return isNear && fromHeading.x < fromLine.x ? fromHeading : fromLine;
    }

    /// How far it is from `from` to a wall along `direction`, up to `most`.
    Fixed roomToward(Vec3x from, Vec2x direction, Fixed most) const {
        constexpr int halvings = 7;
        return longestFreeLength(most, halvings, [&](Fixed distance) {
            return sight_.walk(from, from.xy() + direction * distance).has_value();
        });
    }

    /// Empty where there is `enough` room from wall to wall.
    std::optional<Vec2x> middleOfLane(Vec3x at, Vec2x along, Fixed enough) const {
        const Fixed left = roomToward(at, leftOf(along), enough);
        const Fixed right = left < enough ? roomToward(at, rightOf(along), enough) : enough;
        return left + right < enough ? std::optional(at.xy() + leftOf(along) * ((left - right) * 0.5))
                                     : std::nullopt;
    }

    /// A route crosses a lane at a slant.
    PathPose alignedWithLane(PathPose mouth, Fixed height, Fixed enough) const {
        const auto middleAt = [&](Fixed depth) {
            const Vec2x inside = mouth.position + mouth.heading * depth;
            return middleOfLane(mobility_.grounded(withHeight(inside, height)), mouth.heading, enough);
        };
        const std::optional<Vec2x> shallow = middleAt(bodyRadius_);
        const std::optional<Vec2x> deep = middleAt(bodyRadius_ * 3);
        const Vec2x along = shallow && deep ? unit(*deep - *shallow) : mouth.heading;
        return {shallow && deep ? *shallow - along * bodyRadius_ : mouth.position, along};
    }

    void addPathsTo(PathPose end, std::vector<CurvedPath>& paths) const {
        // It backs up by whole steps of this many radians, or of that share of the radius.
        constexpr Fixed backStep = 0.3;
        constexpr int mostBackSteps = 10;
        // Radians. No turn is longer, or it would loop.
        constexpr Fixed longestTurn = 4.5;

        const Fixed radius = vehicle_.turnRadius * circleShare;
        std::vector<PathSegment> backs{{}};
        for (int steps = 1; vehicle_.mayBack && steps <= mostBackSteps; ++steps) {
            const Fixed angle = backStep * Fixed::fromInt(steps);
            for (const Fixed turn : {Fixed{}, angle, -angle}) {
                backs.push_back({angle * radius, turn});
            }
        }
        for (const PathSegment back : backs) {
            for (const TurnSide first : {TurnSide::Left, TurnSide::Right}) {
                for (const TurnSide last : {TurnSide::Left, TurnSide::Right}) {
                    const std::optional<CurvedPath> path =
                        CurvedPath::between({feet_.xy(), vehicle_.heading}, end, radius, back, first, last);
                    if (path && max(abs(path->firstTurn.turn), abs(path->lastTurn.turn)) < longestTurn) {
                        paths.push_back(*path);
                    }
                }
            }
        }
    }

    /// The least gap from a wall to its nose, middle or tail, up to `most`.
    Fixed gapAround(PathPose at, Fixed height, Fixed most) const {
        Body body = mobility_.body();
        body.team = vehicle_.team;
        for (const Fixed along : {Fixed{}, vehicle_.overhang, -vehicle_.overhang}) {
            const NearbyWalls around = mobility_.world().nearbyWalls(
                withHeight(at.position + at.heading * along, height), body, bodyRadius_ + max(most, 0));
            most = around.count > 0 ? min(most, around.walls.front().distance - bodyRadius_) : most;
        }
        return most;
    }

    /// Whether the path keeps off walls and forbidden ground.
    bool hasRoomFor(const CurvedPath& path) const {
        // Metres, for the errors of its steering. One that starts nearer to a wall must only come no nearer.
        constexpr Fixed margin = 0.3;

        const Fixed leastGap = gapAround(path.start, feet_.z, margin) * 0.9;
        const Fixed stride = max(bodyRadius_, path.radius * 0.1);
        Vec3x feet = feet_;
        const auto canGoOnTo = [&](PathPose next) {
            const std::optional<Fixed> height = sight_.walk(feet, next.position);
            const Vec3x from = std::exchange(feet, withHeight(next.position, height.value_or(Fixed{})));
            return height && mobility_.lineCost(from, feet) < impassable &&
                   gapAround(next, feet.z, margin) >= leastGap;
        };
        // It rolls on a little while it changes gear.
        for (Fixed metres = stride; path.back.length > 0 && metres < path.back.length + stride * 2;
             metres += stride) {
            if (!canGoOnTo(path.backedBy(min(metres, path.back.length + stride)))) {
                return false;
            }
        }
        for (Fixed metres = stride; metres < path.forwardLength() + stride; metres += stride) {
            if (!canGoOnTo(path.forwardBy(min(metres, path.forwardLength())))) {
                return false;
            }
        }
        return true;
    }

    const SwingingVehicle& vehicle_;
    const Mobility& mobility_;
    Fixed bodyRadius_;
    Vec3x feet_;
    /// Just wide enough not to miss a thin wall between two strides.
    Sight sight_;
};

} // namespace

SwingPlan planSwing(const SwingingVehicle& vehicle, std::span<const Vec3x> points) {
    // A route rounds a corner in several short legs. A lane is a long one.
    const Fixed longLeg = (vehicle.mobility.body().radius + Mobility::cornerMargin) * 1.5;
    const SwingPlanner planner(vehicle);
    SwingPlan plan;
    Vec3x from = vehicle.feet;
    for (const Vec3x to : points) {
        if (plan.path || distanceBetween(from, vehicle.feet) > swingHorizon(vehicle.turnRadius)) {
            break;
        }
        const std::optional<PathPose> mouth =
            distanceBetween(from, to) > longLeg ? planner.mouthOn(from, to) : std::nullopt;
        if (mouth) {
            plan = {true, planner.pathTo(*mouth)};
        }
        from = to;
    }
    return plan;
}

std::optional<SwingAim> followSwing(Swing& swing, Vec2x feet, Fixed lookAhead) {
    // In radii of its turns: how far traffic may push it off the path, and how far into the lane that leads.
    constexpr Fixed furthestOff = 0.4;
    constexpr Fixed intoLane = 0.8;

    const CurvedPath& path = swing.path;
    if (swing.backing) {
        const PathPose at = path.backedBy(swing.progress);
        swing.progress = max(swing.progress - dot(feet - at.position, at.heading), 0);
        swing.backing = swing.progress < path.back.length;
        if (swing.backing) {
            return length(feet - at.position) < path.radius * furthestOff
                       ? std::optional(SwingAim{path.backedBy(swing.progress + lookAhead).position, 0})
                       : std::nullopt;
        }
        swing.progress = 0;
    }
    const PathPose at = path.forwardBy(swing.progress);
    swing.progress = max(swing.progress + dot(feet - at.position, at.heading), 0);
    if (length(feet - at.position) > path.radius * furthestOff ||
        swing.progress > path.forwardLength() + path.radius * intoLane) {
        return std::nullopt;
    }
    const Fixed alongRun = swing.progress - path.firstTurn.length;
    return SwingAim{path.forwardBy(swing.progress + lookAhead).position,
                    alongRun > 0 ? max(path.run.length - alongRun, 0) : Fixed{}};
}

} // namespace muster
