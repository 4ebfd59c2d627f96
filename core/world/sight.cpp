#include "core/world/sight.h"

namespace muster {
namespace {

/// A body that slides along a wall is at its radius from it, give or take this.
constexpr Fixed grazing = 0.004;

class SightLine {
public:
    SightLine(const Sight& sight, Vec3x from, Vec2x to)
        : sight_(sight),
          footing_(sight.footing),
          from_(from.xy()),
          to_(to),
          length_(length(to - from_)),
          direction_(length_ > 0 ? (to - from_) / length_ : Vec2x{}),
          wanted_(sight.body.radius + sight.margin),
          height_(from.z) {}

    /// Takes the line a stretch at a time, and leaps wherever the clearance shows that no wall is near.
    std::optional<Fixed> walk() {
        const Lattice& lattice = footing_.lattice();
        bool storeys = footing_.tileAt(from_).storeys;
        for (Fixed done = 0; done < length_;) {
            const Fixed half = storeys ? Fixed(0.5) : Fixed(1);
            const Fixed middle = min(done + half, length_);
            const Vec2x point = at(middle);
            const TileId id = lattice.tileAt(point);
            const Footing::Tile& tile = footing_.tile(id);
            const Fixed free =
                (tile.walls.empty() ? Footing::sureReach : footing_.leastClearance(tile, point)) - wanted_;
            storeys = tile.storeys;
            if (storeys || free < half) {
                followGround(middle, storeys);
            }
            if (free < half && isBarredNear(withHeight(point, height_), wanted_ + half, storeys)) {
                return std::nullopt;
            }
            done = middle + (storeys ? half : max(half, free));
            if (tile.walls.empty() && !storeys && free >= half) {
                done += distanceToLeave(lattice.boxOf(id), point, direction_);
            }
        }
        followGround(length_, storeys);
        return height_;
    }

private:
    Vec2x at(Fixed distance) const { return distance == length_ ? to_ : from_ + direction_ * distance; }

    /// Among storeys, only a walk from cell to cell tells which one the line is on.
    void followGround(Fixed distance, bool storeys) {
        const Surfaces& surfaces = footing_.surfaces();
        if (surfaces.isLevel() || sight_.body.stance == Stance::Airborne) {
            return;
        }
        constexpr Fixed longestStretch = 2;
        followed_ = storeys ? max(followed_, distance - longestStretch) : distance;
        do {
            followed_ = min(followed_ + surfaces.lattice().cellSize(), distance);
            const CellId cell = surfaces.nearestCell(withHeight(at(followed_), height_));
            if (cell != CellId::None) {
                height_ = surfaces.cell(cell).height;
            }
        } while (followed_ < distance);
    }

    bool isBarredNear(Vec3x feet, Fixed reach, bool storeys) const {
        bool barred = false;
        footing_.forWallsNear(feet.xy(), reach, [&](const Wall& wall) {
            barred = barred || (meets(wall) && wall.bars(feet, sight_.body, sight_.open, storeys));
        });
        return barred;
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
        const Fixed aside = abs(Fixed::saturated(wideCross(to_ - from_, offset) / length_.raw()));
        const Fixed ahead = narrowed(wideDot(direction_, offset));
        if (aside >= wanted_ - grazing || ahead <= 0 || ahead >= length_) {
            return false;
        }
        return aside < max(sight_.body.radius, min(wall.distance(from_), wall.distance(to_))) - grazing;
    }

    const Sight& sight_;
    const Footing& footing_;
    Vec2x from_;
    Vec2x to_;
    Fixed length_;
    Vec2x direction_;
    Fixed wanted_;
    Fixed height_;
    Fixed followed_;
};

} // namespace

std::optional<Fixed> Sight::walk(Vec3x from, Vec2x to) const {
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
