#include "core/navigation/swing.h"

#include "core/math/trig.h"

namespace muster {
namespace {

/// In turn radii. A circle a little wider than full lock leaves the wheels some travel to correct with.
constexpr Fixed circleShare = 1.25;
/// Radians. No swing turns by more, so a vehicle with more than this left has passed the mouth.
constexpr Fixed longestArc = 4.5;

/// The circle of a swing, in the lane's own frame: the mouth is the origin, x runs into the lane, and the
/// turn is to the left.
class SwingCircle {
public:
    SwingCircle(const Swing& swing, Fixed turnRadius) : swing_(swing), radius_(turnRadius * circleShare) {}

    Fixed radius() const { return radius_; }
    Vec2x toLane(Vec2x point) const { return mirrored(seenFrom(swing_.direction, point - swing_.mouth)); }
    bool contains(Vec2x point) const { return length(fromCentre(point)) < radius_; }

    /// The point that lies that many radians before the mouth. Past the mouth, the lane is straight.
    Vec2x before(Fixed angle) const {
        const Vec2x turn = directionAt(angle > pi<Fixed> ? angle - pi<Fixed> * 2 : max(angle, 0));
        const Vec2x local = angle > 0 ? Vec2x{-turn.y, 1 - turn.x} * radius_ : Vec2x{-angle * radius_, 0};
        return swing_.mouth + rotated(mirrored(local), swing_.direction);
    }

    /// The radians that are left of the circle where a straight run from `point` touches it.
    Fixed arcLeftFrom(Vec2x point) const {
        const Vec2x offset = fromCentre(point);
        const Fixed share = radius_ / max(length(offset), radius_);
        const Vec2x touch = rotated(unit(offset), Vec2x{share, sqrt(1 - share * share)});
        const Fixed angle = angleOf(Vec2x{-touch.y, -touch.x});
        return angle + pi<Fixed> * 2 < longestArc ? angle + pi<Fixed> * 2 : angle;
    }

private:
    Vec2x mirrored(Vec2x local) const { return {local.x, swing_.toLeft ? local.y : -local.y}; }
    Vec2x fromCentre(Vec2x point) const { return toLane(point) - Vec2x{0, radius_}; }

    const Swing& swing_;
    Fixed radius_;
};

/// How far a body at `from` can move along `direction`, up to `most`.
Fixed roomToward(const Sight& sight, Vec3x from, Vec2x direction, Fixed most) {
    constexpr int halvings = 5;
    if (sight.walk(from, from.xy() + direction * most)) {
        return most;
    }
    Fixed room = 0;
    for (int halving = 0; halving < halvings; ++halving) {
        most = most * 0.5;
        room += sight.walk(from, from.xy() + direction * (room + most)) ? most : Fixed{};
    }
    return room;
}

/// Whether the run to the circle, and the arc itself, cross no wall and no forbidden ground.
bool hasRoomFor(const SwingCircle& circle, const Mobility& mobility, const Sight& sight, Vec3x feet) {
    // Radians. The chord of such an arc is within 2% of the radius from it.
    constexpr Fixed chord = 0.4;
    for (Fixed angle = circle.arcLeftFrom(feet.xy()); angle > -chord; angle -= chord) {
        const Vec2x next = circle.before(max(angle, 0));
        const std::optional<Fixed> height = sight.walk(feet, next);
        if (!height || mobility.lineCost(feet, withHeight(next, *height)) >= impassable) {
            return false;
        }
        feet = withHeight(next, *height);
    }
    return true;
}

/// For the lane that begins with the leg `lane`.
Swing swingInto(const Mobility& mobility, std::optional<TeamId> team, Vec3x feet,
                std::span<const Vec3x, 2> lane, Fixed turnRadius) {
    // Metres that it wants to have to spare from the far wall.
    constexpr Fixed spare = 0.3;
    // In turn radii, before the lane.
    constexpr Fixed straightRun = 0.4;

    const Fixed bodyRadius = mobility.body().radius;
    const Vec2x direction = unit(lane[1].xy() - lane[0].xy());
    const Vec2x turn = seenFrom(unit(lane[0].xy() - feet.xy()), direction);
    const bool toLeft = turn.y > 0;
    const Vec2x outward = toLeft ? rightOf(direction) : leftOf(direction);
    const Fixed runsWideBy = turnRadius * (1 - max(turn.x, 0)) + spare;
    const Sight sight = mobility.sight(bodyRadius * 0.9, 0, team);
    Fixed room = runsWideBy;
    for (const Fixed depth : {bodyRadius, turnRadius}) {
        const Vec2x inside = lane[0].xy() + direction * min(depth, distanceBetween(lane[0], lane[1]));
        room = roomToward(sight, mobility.grounded(withHeight(inside, lane[0].z)), outward, room);
    }
    // The route already keeps a margin from the near wall. It straightens up before the lane, since its
    // wheels take time to come back.
    const Fixed toMiddle = max(room - Mobility::cornerMargin, 0) * 0.5;
    Swing swing{.corner = {},
                .mouth = lane[0].xy() + outward * toMiddle - direction * (turnRadius * straightRun),
                .direction = direction,
                .toLeft = toLeft};
    const SwingCircle circle(swing, turnRadius);
    swing.active = room < runsWideBy && !circle.contains(feet.xy()) && circle.arcLeftFrom(feet.xy()) > 0 &&
                   hasRoomFor(circle, mobility, sight, mobility.grounded(feet));
    return swing;
}

} // namespace

Swing planSwing(const Mobility& mobility, std::optional<TeamId> team, Vec3x feet,
                std::span<const Vec3x> points, Fixed turnRadius) {
    // A cosine. It takes a bend of under 25 degrees as it comes.
    constexpr Fixed gentleBend = 0.9;

    // A route rounds a corner in several short legs. The lane is the first long one after them.
    const Fixed longLeg = (mobility.body().radius + Mobility::cornerMargin) * 1.5;
    for (std::size_t leg = 0; leg + 1 < points.size(); ++leg) {
        const Vec2x line = points[leg + 1].xy() - points[leg].xy();
        if (wideSquare(points[leg].xy() - feet.xy()) > wideSquare(turnRadius * swingHorizon)) {
            break;
        }
        if (length(line) > longLeg && dot(unit(points[leg].xy() - feet.xy()), unit(line)) < gentleBend) {
            return swingInto(mobility, team, feet, points.subspan(leg).first<2>(), turnRadius);
        }
    }
    return {};
}

std::optional<SwingAim> aimAlong(const Swing& swing, Vec2x feet, Fixed turnRadius) {
    // Radians of the circle that it looks ahead: about as far as its driver does.
    constexpr Fixed lookAhead = 0.4;

    const SwingCircle circle(swing, turnRadius);
    const Fixed arc = circle.arcLeftFrom(feet);
    if (arc <= 0) {
        const Fixed depth = circle.toLane(feet).x / circle.radius();
        return depth < lookAhead ? std::optional(SwingAim{circle.before(-max(depth, 0) - lookAhead), 0})
                                 : std::nullopt;
    }
    const Fixed toCircle = length(circle.before(arc) - feet);
    return SwingAim{circle.before(arc - max(lookAhead - toCircle / circle.radius(), 0)), toCircle};
}

} // namespace muster
