// Objects as they lie on the map: what to draw, which points can be dragged, and how they move, turn and
// grow.
#pragma once

#include "core/authoring/objects.h"

namespace muster {

struct Outline {
    enum class Role : std::uint8_t {
        Body,     ///< Closed. A click inside it picks the object.
        Polyline, ///< Open.
        Arrow,    ///< Open, with an arrow at its end: where the object sends agents, or faces.
    };

    Role role = Role::Body;
    /// One with no height lies on the ground.
    std::vector<Point> points;
    /// Of a solid, above its points.
    double height = 0;
    /// If set, it is drawn on the storey of this point: see storey.h.
    std::optional<Point> anchor = std::nullopt;
    /// What an arrow or a trigger's area means.
    std::string label{};
};

std::vector<Outline> outlinesOf(const Scenario& scenario, ObjectId object);
/// Its footprint and height. The archetype must be a structure.
Outline structureOutline(const Archetype& archetype, const Placement& structure);

/// The points that can be dragged one by one: corners, ends, waypoints and goals.
std::vector<Point> handlesOf(const Scenario& scenario, ObjectId object);
void moveHandle(Scenario& scenario, ObjectId object, std::size_t handle, const Point& to);

/// How many of its handles, from the first, are corners or waypoints, which can be added and removed.
/// Empty for a kind that has none.
std::optional<std::size_t> cornerCountOf(const Scenario& scenario, ObjectId object);
void insertCorner(Scenario& scenario, ObjectId object, std::size_t before, Vec2d at);
void removeCorner(Scenario& scenario, ObjectId object, std::size_t corner);

/// Scales and turns about the pivot, and then shifts.
struct Transform {
    Vec3d pivot{};
    Vec3d shift{};
    double degrees = 0;
    double scale = 1;

    Vec2d apply(Vec2d point) const;
};

/// The goals of agents and spawners stay where they are, and so do a spawner's orders and trigger. A rampart
/// takes along what joins it.
void transformObjects(Scenario& scenario, const ObjectSet& objects, const Transform& transform);

/// Round the points that a transform moves. Empty if none of them is on the map.
std::optional<Bounds> boundsOf(const Scenario& scenario, const ObjectSet& objects);

/// To the millimetre and within the map's range, so that a file stays short and can be read.
double roundToMillimetre(double number);
inline Vec2d roundToMillimetre(Vec2d point) {
    return {roundToMillimetre(point.x), roundToMillimetre(point.y)};
}

/// 0 is +X, and it grows counter-clockwise.
Vec2d headingOf(double degrees);
double degreesOf(Vec2d direction);

/// The outline of a wall of this thickness along a line of at least two distinct points.
Polygon thickened(std::span<const Vec2d> line, double thickness);

/// Counter-clockwise from the south-west.
inline std::array<Vec2d, 4> cornersOfBox(const Bounds& box) {
    return {box.min, Vec2d{box.max.x, box.min.y}, box.max, Vec2d{box.min.x, box.max.y}};
}

} // namespace muster
