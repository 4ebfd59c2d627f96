// Ramparts and what joins them, seen from above. The bake, the editor and a run all work from this one plan.
// It uses only arithmetic and square roots, which give the same bits on every machine.
#pragma once

#include "core/scenario/map_spec.h"

namespace muster {

/// Metres. A parapet stands outside the width of its walkway or platform.
inline constexpr double parapetThickness = 0.4;
/// A tower, stairs or a gatehouse joins a rampart whose walkway is within this many metres.
inline constexpr double rampartReach = 10;

/// One straight side of a path.
struct PathLeg {
    Vec2d from;
    Vec2d direction;
    double length = 0;
    /// The distance along the path at which it starts.
    double start = 0;
    /// How far ahead the mitre at each end lies, for each metre to the left.
    double startSkew = 0;
    double endSkew = 0;

    Vec2d at(double along, double left = 0) const {
        return from + direction * along + leftOf(direction) * left;
    }
};

/// Points that repeat are left out, so there may be no leg at all.
std::vector<PathLeg> legsAlong(const Polygon& path, bool closed);

/// A point on the middle line of a walkway.
struct RampartSpot {
    /// Its place in the map's list.
    std::size_t rampart = 0;
    /// Along the rampart's path.
    double distance = 0;
    Vec2d position;
    Vec2d direction;
    Vec2d outward;
    double halfWidth = 0;

    Vec2d at(double along, double out) const { return position + direction * along + outward * out; }
    /// Counter-clockwise.
    Polygon rectangle(Interval along, Interval out) const;
};

class RampartLine {
public:
    RampartLine(const RampartSpec& spec, std::size_t index);

    const std::vector<PathLeg>& legs() const { return legs_; }
    bool isClosed() const { return closed_; }
    double length() const { return legs_.empty() ? 0 : legs_.back().start + legs_.back().length; }
    double halfWidth() const { return halfWidth_; }
    /// 1 if the outside is on the left, and -1 if not.
    double outsideSign() const { return outsideSign_; }

    // These need a leg.

    /// A distance past either end goes round a closed rampart, and stops at the end of an open one.
    double wrapped(double distance) const;
    RampartSpot at(double distance) const;
    /// It keeps `margin` from both ends of the nearest leg, or takes the middle of a leg that is too short.
    RampartSpot nearest(Vec2d point, double margin = 0) const;

private:
    RampartSpot spotOn(const PathLeg& leg, double along) const;

    std::vector<PathLeg> legs_;
    std::size_t index_;
    double halfWidth_;
    double outsideSign_;
    bool closed_;
};

/// An eight-sided platform.
struct TowerPlan {
    RampartSpot spot;
    Vec2d centre;
    /// To the middle of a side.
    double radius = 0;

    /// Counter-clockwise.
    Polygon outline() const;
};

/// A landing beside the walkway, and a straight flight down from it along the inside of the wall.
struct StairsPlan {
    /// Metres. Two steps must be lower than what a walker climbs, since one cell may span both.
    static constexpr double riser = 0.22;
    static constexpr double tread = 0.4;

    RampartSpot spot;
    double width = 0;
    /// 1 if the flight goes down along the path, and -1 if against it.
    double descent = -1;

    /// `down` is measured from the middle of the landing, toward the foot.
    Vec2d middleAt(double down) const { return spot.at(down * descent, -spot.halfWidth - width / 2); }
    Polygon outline(Interval down) const;
    /// From the middle of the landing to the foot, on level ground.
    double lengthFor(double height) const { return width / 2 + height / riser * tread; }
};

/// A platform over a passage, with a turret on either side of the way in.
struct GatehousePlan {
    RampartSpot spot;
    double halfPassage = 0;

    /// Along the wall, to the far side of a turret.
    double halfLength() const;
    /// The platform over the passage, in the spot's axes.
    Interval along() const;
    Interval out() const;
    std::array<TowerPlan, 2> turrets() const;
    /// The outline of a gate that shuts the passage.
    Polygon gate() const;
};

class RampartLayout {
public:
    /// Keeps the reference.
    explicit RampartLayout(const MapSpec& map);

    /// One for each of the map's ramparts.
    const std::vector<RampartLine>& lines() const { return lines_; }

    // Each of these is empty if no rampart is within reach.
    std::optional<RampartSpot> nearest(Vec2d point, double margin = 0) const;
    std::optional<TowerPlan> planOf(const TowerSpec& tower) const;
    std::optional<StairsPlan> planOf(const StairsSpec& stairs) const;
    std::optional<GatehousePlan> planOf(const GatehouseSpec& gatehouse) const;

    /// The nearest spot, for a point over a walkway, a tower, a gatehouse or their parapets.
    std::optional<RampartSpot> under(Vec2d point) const;

private:
    const MapSpec& map_;
    std::vector<RampartLine> lines_;
};

} // namespace muster
