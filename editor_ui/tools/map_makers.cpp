#include "editor_ui/tools/makers.h"

namespace muster::editor {
namespace {

/// Two points are the corners of a rectangle.
Polygon enclosure(const Making& making) {
    Polygon corners = making.corners();
    if (corners.size() > 2 && corners.front() == corners.back()) {
        corners.pop_back();
    }
    if (corners.size() == 2 && corners[0].x != corners[1].x && corners[0].y != corners[1].y) {
        return {corners[0], {corners[1].x, corners[0].y}, corners[1], {corners[0].x, corners[1].y}};
    }
    if (corners.size() < 3) {
        throw InputError({}, {}, "drag out a rectangle, or click three corners or more");
    }
    return corners;
}

Polygon wallAlong(const Making& making) {
    Polygon line = making.corners();
    if (line.size() < 2) {
        throw InputError({}, {}, "a wall needs two ends");
    }
    if (line.size() > 3 && line.front() == line.back()) {
        // A ring is cut in the middle of a side, where its two ends meet squarely.
        line.front() = line[0] + (line[1] - line[0]) / 2.0;
        line.push_back(line.front());
    }
    return thickened(line, making.options.thickness);
}

} // namespace

Polygon Making::corners() const {
    Polygon points;
    for (const Aim& aim : aims) {
        points.push_back(aim.point.xy);
    }
    return points;
}

void makeWall(Draft& draft, const Making& making) {
    addObject(draft, ObjectKind::Obstacle, draft.scenario.map.obstacles,
              {wallAlong(making), making.options.height, making.aims.front().point.z});
}

void makePolygon(Draft& draft, const Making& making) {
    addObject(draft, ObjectKind::Obstacle, draft.scenario.map.obstacles,
              {enclosure(making), making.options.height, making.aims.front().point.z});
}

void makeBox(Draft& draft, const Making& making) {
    const Vec3d from = making.aims.front().hit;
    const Vec3d to = making.aims.back().hit;
    if (from.x == to.x || from.y == to.y) {
        throw InputError({}, {}, "drag from one corner to the opposite one");
    }
    addObject(draft, ObjectKind::Box, draft.scenario.map.boxes,
              {withHeight(roundToMillimetre((from.xy() + to.xy()) / 2.0), min(from.z, to.z)),
               {roundToMillimetre(std::abs(to.x - from.x)), roundToMillimetre(std::abs(to.y - from.y)),
                making.options.height}});
}

void makeRamp(Draft& draft, const Making& making) {
    const Vec3d from = making.aims.front().hit;
    Vec3d to = making.aims.back().hit;
    constexpr double level = 0.25;
    if (std::abs(to.z - from.z) < level) {
        to.z = roundToMillimetre(from.z + making.options.height);
    }
    addObject(draft, ObjectKind::Ramp, draft.scenario.map.ramps, {from, to, making.options.width});
}

void makeBridge(Draft& draft, const Making& making) {
    addObject(draft, ObjectKind::Bridge, draft.scenario.map.bridges,
              {making.aims.front().hit, making.aims.back().hit, making.options.width});
}

void makeGate(Draft& draft, const Making& making) {
    std::vector<GateSpec>& gates = draft.scenario.map.gates;
    addObject(draft, ObjectKind::Gate, gates,
              {freshName("gate", namesOf(gates)), wallAlong(making), making.options.height,
               making.aims.front().point.z});
}

void makeArea(Draft& draft, const Making& making) {
    const std::optional<double> storey = making.aims.front().point.z;
    addObject(draft, ObjectKind::Area, draft.scenario.map.areas,
              {making.options.area, enclosure(making),
               storey ? std::optional(Interval{*storey - 1, *storey + 1}) : std::nullopt});
}

void makeSculptStroke(Draft& draft, const Making& making) {
    SculptStroke stroke{making.options.sculpt, making.corners(), making.options.radius};
    if (stroke.kind == SculptKind::Flatten) {
        stroke.level = making.aims.front().hit.z;
    } else if (stroke.kind != SculptKind::Smooth) {
        stroke.amount = making.options.amount;
    }
    draft.scenario.map.sculpting.push_back(std::move(stroke));
}

void makePaintStroke(Draft& draft, const Making& making) {
    draft.scenario.map.painting.push_back({making.options.area, making.corners(), making.options.radius});
}

} // namespace muster::editor
