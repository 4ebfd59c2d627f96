// The walls round a body: which planes it should avoid, and how far it can really step.
#include "core/world/wall_index.h"
#include "core/world/world.h"

namespace muster {
namespace {

/// The nearest points of the walls in reach, before hidden ones are dropped.
class Candidates {
public:
    void add(const Wall& wall, Vec2x point, std::int64_t squared) {
        const Candidate candidate{squared, &wall, point.x.raw(), point.y.raw()};
        if (count_ < items_.size()) {
            items_[count_++] = candidate;
        } else if (Candidate& farthest = *std::ranges::max_element(items_, {}, &Candidate::squared);
                   squared < farthest.squared) {
            farthest = candidate;
        }
    }

    /// Repeatedly takes the nearest wall, and drops those that lie on or behind its plane.
    void keepDistinct(const WallIndex& wallIndex, Vec2x centre, Fixed radius, NearbyWalls& found) {
        constexpr std::int64_t onThePlane = std::int64_t{Fixed(0.002).raw()} * Fixed::one;
        auto left = std::span(items_).first(count_);
        while (!left.empty() && found.count < NearbyWalls::capacity) {
            const Candidate& nearest = *std::ranges::min_element(left, {}, &Candidate::squared);
            WallContact contact = contactOf(nearest, centre);
            // To a tiny body, a traced wall stands a little nearer than its line.
            contact.distance -= wallIndex.minDistance(*nearest.wall, radius) - radius;
            found.walls[found.count++] = contact;
            const auto hidden = std::ranges::remove_if(left, [&](const Candidate& other) {
                return wideDot(other.point() - contact.point, contact.normal) <= onThePlane;
            });
            left = left.first(left.size() - hidden.size());
        }
    }

private:
    /// Raw numbers, since zeroing the unused ones would cost more than the query.
    struct Candidate {
        std::int64_t squared;
        const Wall* wall;
        std::int32_t x;
        std::int32_t y;

        Vec2x point() const { return {Fixed::fromRaw(x), Fixed::fromRaw(y)}; }
    };

    static WallContact contactOf(const Candidate& candidate, Vec2x centre) {
        const Wall& wall = *candidate.wall;
        const Vec2x point = candidate.point();
        if ((point != wall.from && point != wall.to) || point == centre) {
            return {point, wall.normal(), wall.side(centre)};
        }
        const Fixed distance = length(centre - point);
        return {point, (centre - point) / distance, distance};
    }

    std::array<Candidate, 32> items_;
    std::size_t count_ = 0;
};

/// Moves a disc by less than its radius, so that it cannot pass a wall, and pushes it back out of those it
/// meets.
class ShortStep {
public:
    ShortStep(const World& world, Vec3x feet, const Body& body)
        : world_(world), wallIndex_(world.wallIndex(body)), feet_(feet), body_(body) {}

    /// `ease` is how much of an overlap from before the step is undone.
    std::optional<Vec2x> take(Vec2x step, Fixed ease) const {
        constexpr int mostPushes = 8;
        Vec2x end = feet_.xy() + step;
        for (int pushes = 0; pushes < mostPushes; ++pushes) {
            const Vec2x push = deepestPush(end, ease);
            if (push == Vec2x{}) {
                return end;
            }
            end += push;
        }
        return std::nullopt;
    }

private:
    Vec2x deepestPush(Vec2x end, Fixed ease) const {
        Fixed deepest = 0.0002;
        Vec2x push;
        const Fixed reach = wallIndex_.widestMinDistance(body_.radius);
        world_.forWallsAgainst(feet_, body_, end, reach, [&](const Wall& wall) {
            const Fixed radius = wallIndex_.minDistance(wall, body_.radius);
            const Vec2x point = wall.closestPoint(end);
            if (wideSquare(end - point) >= wideSquare(radius) || wall.side(feet_.xy()) < 0) {
                return;
            }
            const bool face = (point != wall.from && point != wall.to) || point == end;
            const Fixed distance = face ? wall.side(end) : length(end - point);
            const Fixed depth = min(radius, wall.distance(feet_.xy()) + ease) - distance;
            if (depth > deepest) {
                deepest = depth;
                push = (face ? wall.normal() : (end - point) / distance) * depth;
            }
        });
        return push;
    }

    const World& world_;
    const WallIndex& wallIndex_;
    Vec3x feet_;
    const Body& body_;
};

} // namespace

NearbyWalls World::nearbyWalls(Vec3x feet, const Body& body, Fixed reach) const {
    NearbyWalls found;
    const WallIndex& walls = wallIndex(body);
    const Vec2x centre = feet.xy();
    if (footprints_->empty() && walls.tileAt(centre).walls.empty() && reach <= WallIndex::indexedReach) {
        return found;
    }
    reach = max(reach, walls.widestMinDistance(body.radius));
    Candidates candidates;
    forWallsAgainst(feet, body, centre, reach, [&](const Wall& wall) {
        if (const Fixed side = wall.side(centre); side < 0 || side > reach) {
            return;
        }
        const Vec2x point = wall.closestPoint(centre);
        const std::int64_t squared = wideSquare(centre - point);
        if (squared <= wideSquare(reach)) {
            candidates.add(wall, point, squared);
        }
    });
    candidates.keepDistinct(walls, centre, body.radius, found);
    return found;
}

Vec2x World::confine(Vec3x feet, Vec2x step, const Body& body) const {
    constexpr Fixed easing = 0.05;
    const int pieces = (length(step) / (body.radius * 0.5)).floor() + 1;
    const Vec2x piece = step / Fixed::fromInt(pieces);
    Vec3x at = feet;
    for (int left = pieces; left > 0; --left) {
        const Vec2x next = left > 1 ? piece : step - piece * Fixed::fromInt(pieces - 1);
        const ShortStep shortStep(*this, at, body);
        std::optional<Vec2x> end = shortStep.take(next, easing / Fixed::fromInt(pieces));
        if (!end) {
            end = shortStep.take(next, 0);
        }
        if (!end) {
            break;
        }
        at = withHeight(bounds().nearestTo(*end), at.z);
        if (left > 1 && body.stance != Stance::Airborne) {
            // The height is updated on the way, so that a long step up a stair meets the walls at its top.
            const std::optional<Ground> below = ground(at, body);
            at.z = below && abs(below->height - at.z) <= body.step + body.radius ? below->height : at.z;
        }
    }
    return at.xy() - feet.xy();
}

} // namespace muster
