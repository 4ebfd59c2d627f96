// The makers of the map's plain shapes and brush strokes.
#include "editor_ui/tools/makers.h"

namespace muster::editor {
namespace {

/// Two points are the corners of a rectangle.
Polygon enclosure(const MakerInput& input) {
    Polygon corners = input.corners();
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

Polygon wallAlong(const MakerInput& input) {
    Polygon line = input.corners();
    if (line.size() < 2) {
        throw InputError({}, {}, "a wall needs two ends");
    }
    if (line.size() > 3 && line.front() == line.back()) {
        // A ring is cut in the middle of a side, where its two ends meet squarely.
        line.front() = line[0] + (line[1] - line[0]) / 2.0;
        line.push_back(line.front());
    }
    return thickened(line, input.options.thickness);
}

} // namespace

void makeWall(Draft& draft, const MakerInput& input) {
    addObject(draft, ObjectKind::Obstacle, draft.scenario.map.obstacles,
              {wallAlong(input), input.options.height, input.picks.front().point.z});
}

void makePolygon(Draft& draft, const MakerInput& input) {
    addObject(draft, ObjectKind::Obstacle, draft.scenario.map.obstacles,
              {enclosure(input), input.options.height, input.picks.front().point.z});
}

void makeBox(Draft& draft, const MakerInput& input) {
    const Vec3d from = input.picks.front().hit;
    const Vec3d to = input.picks.back().hit;
    if (from.x == to.x || from.y == to.y) {
        throw InputError({}, {}, "drag from one corner to the opposite one");
    }
    addObject(draft, ObjectKind::Box, draft.scenario.map.boxes,
              {withHeight(roundToMillimetre((from.xy() + to.xy()) / 2.0), min(from.z, to.z)),
               {roundToMillimetre(std::abs(to.x - from.x)), roundToMillimetre(std::abs(to.y - from.y)),
                input.options.height}});
}

void makeRamp(Draft& draft, const MakerInput& input) {
    const Vec3d from = input.picks.front().hit;
    Vec3d to = input.picks.back().hit;
    constexpr double level = 0.25;
    if (std::abs(to.z - from.z) < level) {
        to.z = roundToMillimetre(from.z + input.options.height);
    }
    addObject(draft, ObjectKind::Ramp, draft.scenario.map.ramps, {from, to, input.options.width});
}

void makeBridge(Draft& draft, const MakerInput& input) {
    addObject(draft, ObjectKind::Bridge, draft.scenario.map.bridges,
              {input.picks.front().hit, input.picks.back().hit, input.options.width});
}

void makeGate(Draft& draft, const MakerInput& input) {
    std::vector<GateSpec>& gates = draft.scenario.map.gates;
    addObject(draft, ObjectKind::Gate, gates,
              {freshName("gate", namesOf(gates)), wallAlong(input), input.options.height,
               input.picks.front().point.z});
}

void makeArea(Draft& draft, const MakerInput& input) {
    const std::optional<double> storey = input.picks.front().point.z;
    addObject(draft, ObjectKind::Area, draft.scenario.map.areas,
              {input.options.area, enclosure(input),
               storey ? std::optional(Interval{*storey - 1, *storey + 1}) : std::nullopt});
}

void makeSculptStroke(Draft& draft, const MakerInput& input) {
    SculptStroke stroke{input.options.sculpt, input.corners(), input.options.radius};
    if (stroke.kind == SculptKind::Flatten) {
        stroke.level = input.picks.front().hit.z;
    } else if (stroke.kind != SculptKind::Smooth) {
        stroke.amount = input.options.amount;
    }
    draft.scenario.map.sculpting.push_back(std::move(stroke));
}

void makePaintStroke(Draft& draft, const MakerInput& input) {
    draft.scenario.map.painting.push_back({input.options.area, input.corners(), input.options.radius});
}

} // namespace muster::editor
