#include "core/world/sight.h"

namespace muster {
namespace {

/// A body that slides along a wall is at its radius from it, give or take this.
constexpr Fixed grazing = 0.004;

class SightLine {
public:
    SightLine(const Sight& sight, Vec3x from, Vec2x to)
        : sight_(sight),
          wallIndex_(sight.wallIndex),
          from_(from.xy()),
          to_(to),
          length_(length(to - from_)),
          direction_(length_ > 0 ? (to - from_) / length_ : Vec2x{}),
          wanted_(sight.body.radius == 0 ? Fixed{}
                                         : wallIndex_.widestMinDistance(sight.body.radius) + sight.margin),
          height_(from.z) {}

    /// Takes the line a stretch at a time, and leaps wherever the clearance shows that no wall is near.
    std::optional<Fixed> walk() {
        const Lattice& lattice = wallIndex_.lattice();
        bool storeys = wallIndex_.tileAt(from_).storeys;
        // Among storeys a wall blocks only at about its own height, which a short body soon leaves on a
        // slope.
        const Fixed halfAmongStoreys = clamp(sight_.body.height * 0.3, 0.1, 0.5);
        for (Fixed done = 0; done < length_;) {
            const Fixed half = storeys ? halfAmongStoreys : Fixed(1);
            const Fixed start = done;
            const Fixed middle = min(done + half, length_);
            const Vec2x point = at(middle);
            const TileId id = lattice.tileAt(point);
            const WallIndex::Tile& tile = wallIndex_.tile(id);
            const Fixed free =
                (tile.walls.empty() ? WallIndex::indexedReach : wallIndex_.leastClearance(tile, point)) -
                wanted_;
            storeys = tile.storeys;
            if ((storeys || free < half) && !followGround(middle, storeys)) {
                return std::nullopt;
            }
            if (free < half && isBarredNear(withHeight(point, height_), wanted_ + half, storeys)) {
                return std::nullopt;
            }
            done = middle + (storeys ? half : max(half, free));
            if (tile.walls.empty() && !storeys && free >= half) {
                done += distanceToLeave(lattice.boxOf(id), point, direction_);
            }
            if (meetsFootprint(start, min(done, length_), storeys)) {
                return std::nullopt;
            }
        }
        return followGround(length_, storeys) ? std::optional(height_) : std::nullopt;
    }

private:
    Vec2x at(Fixed distance) const { return distance == length_ ? to_ : from_ + direction_ * distance; }

    /// Among storeys, only a walk from cell to cell tells which one the line is on. False if a wall ends it.
    bool followGround(Fixed distance, bool storeys) {
        const Surfaces& surfaces = wallIndex_.surfaces();
        if (surfaces.isLevel() || sight_.body.stance == Stance::Airborne) {
            return true;
        }
        constexpr Fixed longestStretch = 2;
        const Fixed stride = surfaces.lattice().cellSize();

        bool unbroken = storeys && followed_ >= distance - longestStretch;
        followed_ = storeys ? max(followed_, distance - longestStretch) : distance;
        do {
            const Vec3x before = withHeight(at(followed_), height_);
            followed_ = min(followed_ + stride, distance);
            const CellId cell = surfaces.nearestCell(withHeight(at(followed_), height_));
            const Fixed height = cell == CellId::None ? height_ : surfaces.cell(cell).height;
            // The wall at a jump belongs to the floor before it, which a short body has left by the next
            // test.
            if (unbroken && abs(height - height_) > sight_.body.step &&
                isBarredNear(before, stride * 2, true)) {
                return false;
            }
            height_ = height;
            unbroken = true;
        } while (followed_ < distance);
        return true;
    }

    bool isBarredNear(Vec3x feet, Fixed reach, bool storeys) const {
        bool barred = false;
        wallIndex_.forWallsNear(feet.xy(), reach, [&](const Wall& wall) {
            barred = barred || (meets(wall) && wall.blocks(feet, sight_.body, storeys));
        });
        return barred;
    }

    /// On the stretch between two distances along the line.
    bool meetsFootprint(Fixed begin, Fixed end, bool storeys) const {
        if (sight_.footprints.empty()) {
            return false;
        }
        bool met = false;
        sight_.footprints.forEachIn(
            Box2x::around(at(begin), at(end)).grown(wanted_), [&](const SharedFootprint& footprint) {
                if (met || (sight_.passesStructures && gateOf(footprint->id) == GateId::None)) {
                    return;
                }
                const auto wall =
                    std::ranges::find_if(footprint->walls, [&](const Wall& each) { return meets(each); });
                met = wall != footprint->walls.end() &&
                      footprint->obstructs(heightBeside(*wall, storeys), sight_.body);
            });
        return met;
    }

    /// The line's height is followed only among storeys. Elsewhere it is that of the ground.
    Fixed heightBeside(const Wall& wall, bool storeys) const {
        if (storeys || sight_.body.stance == Stance::Airborne) {
            return height_;
        }
        const CellId cell = wallIndex_.surfaces().nearestCell(withHeight(wall.from, height_));
        return cell == CellId::None ? height_ : wallIndex_.surfaces().cell(cell).height;
    }

    /// A line that does not cross a wall comes nearest to it at a corner, or at one of its own ends.
    bool meets(const Wall& wall) const {
        if (wall.isCrossedBy(from_, to_) && wall.side(from_) >= 0) {
            return true;
        }
        if (!wall.startsAtCorner) {
            return false;
        }
        const Vec2x offset = wall.from - from_;
        const Fixed ahead = narrowed(wideDot(direction_, offset));
        if (ahead <= 0 || ahead >= length_) {
            return false;
        }
        const Fixed aside = abs(Fixed::saturated(wideCross(to_ - from_, offset) / length_.raw()));
        if (aside >= wanted_ - grazing) {
            return false;
        }
        const Fixed least = wallIndex_.minDistance(wall, sight_.body.radius);
        return aside <
               clamp(min(wall.distance(from_), wall.distance(to_)), least, least + sight_.margin) - grazing;
    }

    const Sight& sight_;
    const WallIndex& wallIndex_;
    Vec2x from_;
    Vec2x to_;
    Fixed length_;
    Vec2x direction_;
    Fixed wanted_;
    Fixed height_;
    Fixed followed_;
};

} // namespace

MUSTER_NOINLINE std::optional<Fixed> Sight::walkAmongWalls(Vec3x from, Vec2x to) const {
    return SightLine(*this, from, to).walk();
}

Fixed distanceToLeave(const Box2x& box, Vec2x point, Vec2x direction) {
    const auto along = [](Fixed low, Fixed high, Fixed at, Fixed rate) {
        return max((rate < 0 ? at - low : high - at) / abs(rate), 0);
    };
    return min(min(along(box.low.x, box.high.x, point.x, direction.x),
                   along(box.low.y, box.high.y, point.y, direction.y)),
               (box.high.x - box.low.x) * 1.5);
}

} // namespace muster
