#include "editor_ui/tools/tool_context.h"

#include "core/behavior/wall_posts.h"
#include "editor_ui/document/map_queries.h"
#include "editor_ui/viewport/structure_box.h"

#include <QPolygonF>

namespace muster::editor {
namespace {

constexpr double pickPixels = 6;

/// The outline's area if the point is on it or in it, so that the smallest can be picked. A line has an area
/// of 0.
std::optional<double> pickAreaOf(const Outline& outline, Vec2d point, double slack) {
    const bool closed = outline.role == Outline::Role::Body;
    QPolygonF polygon;
    double area = 0;
    bool isNear = false;
    for (std::size_t index = 0; index < outline.points.size(); ++index) {
        const Vec2d from = outline.points[index].xy - point;
        const std::size_t next = closed || index + 1 < outline.points.size() ? index + 1 : index;
        const Vec2d to = outline.points[next % outline.points.size()].xy - point;
        polygon.append({from.x, from.y});
        area += cross(from, to) / 2;
        isNear = isNear || distanceToSegment({}, from, to) <= slack;
    }
    if (isNear || (closed && polygon.containsPoint({}, Qt::OddEvenFill))) {
        return closed ? std::abs(area) : 0;
    }
    return std::nullopt;
}

bool touchesFootprint(const QRectF& pixels, const View& view, const QMatrix4x4& toClip,
                      const AgentPose& structure) {
    QPolygonF footprint;
    for (const QVector3D corner : StructureBox::of(view, structure).corners()) {
        const std::optional<QPointF> pixel = view.camera().project(corner, toClip);
        if (!pixel) {
            return false;
        }
        footprint.append(*pixel);
    }
    // The exact test is slow, so only those on the edge take it.
    const QRectF bounds = footprint.boundingRect();
    return pixels.contains(bounds) || (pixels.intersects(bounds) && footprint.intersects(QPolygonF(pixels)));
}

ObjectSet pickableShapes(const Document& document) {
    const Scenario& scenario = document.scenario();
    return allObjects(scenario, isMapShape)
        .with(allObjects(scenario, isScript))
        .without(document.hidden())
        .without(document.locked());
}

/// A click on the parapet, or a snap to the grid, must not put an agent where it cannot stand.
PickedPoint pickOnRampart(const World& world, const RampartSpot& spot, Vec2d wanted) {
    // Metres from the walkway's edge.
    constexpr double margin = 0.8;
    const Fixed walkway = world.place(world.toLocal(spot.position), skyHeight, Body{}).z;
    const auto feetAt = [&](Vec2d place) { return world.place(world.toLocal(place), walkway, Body{}); };
    const auto room = as<Fixed>(margin);
    Vec2d place = wanted;
    if (abs(feetAt(place).z - walkway) > room || world.clearance(feetAt(place), Body{}, room) < room) {
        const double reach = max(spot.halfWidth - margin, 0.0);
        place = roundToMillimetre(spot.at(dot(place - spot.position, spot.direction),
                                          clamp(dot(place - spot.position, spot.outward), -reach, reach)));
    }
    const Vec3x feet = feetAt(place);
    const double height = roundToMillimetre(as<double>(feet.z));
    const bool isUpstairs = feet.z > world.place(feet.xy(), std::nullopt, Body{}).z;
    return {
        withHeight(place, height), {place, isUpstairs ? std::optional(height) : std::nullopt}, spot.outward};
}

/// What is added to the area of its outline, so that it is picked after whatever stands on it.
double pickPenaltyOf(ObjectKind kind) {
    constexpr double largeTower = 500;
    if (kind == ObjectKind::Sculpt || kind == ObjectKind::Paint) {
        return 1e12;
    }
    return kind == ObjectKind::Rampart ? largeTower : 0;
}

} // namespace

PickedPoint ToolContext::pickUnder(const InputState& input) const {
    Vec3d hit = view.fromScene(view.pointUnder(input.pixel));
    const World& world = *document.battle().world;
    const Vec2x local = world.toLocal(hit.xy());
    const Fixed surface =
        world.place(local, as<Fixed>(std::clamp(hit.z, heightRange.low, heightRange.high)), Body{}).z;
    const bool isUpstairs = surface > world.place(local, std::nullopt, Body{}).z + Fixed(0.1);
    const std::optional<RampartSpot> rampart =
        rampartUnder(RampartLayout(document.scenario().map), world, withHeight(local, as<Fixed>(hit.z)));
    hit = withHeight(input.snaps() ? snapped(hit.xy(), hit.z) : roundToMillimetre(hit.xy()),
                     std::round(hit.z * 100) / 100 + 0.0);
    if (rampart) {
        return pickOnRampart(world, *rampart, hit.xy());
    }
    return {hit,
            {hit.xy(), isUpstairs ? std::optional(roundToMillimetre(as<double>(surface))) : std::nullopt}};
}

Vec2d ToolContext::levelUnder(QPointF pixel, double height) const {
    const Ray ray = view.camera().rayThrough(pixel);
    constexpr float horizon = 5'000;
    return view.fromScene(ray.atHeight(view.toScene({0, 0, height}).z()).value_or(ray.at(horizon))).xy();
}

double ToolContext::snapped(double metres) const {
    return roundToMillimetre(options.snap > 0 ? std::round(metres / options.snap) * options.snap : metres);
}

Vec2d ToolContext::snapped(Vec2d point, double height) const {
    Vec2d best{snapped(point.x), snapped(point.y)};
    // A corner wins only from nearer than the grid could be, or it would make the grid around it unusable.
    double reach =
        options.snap > 0 ? min(pickPixels * metresPerPixel({point, height}), options.snap * 0.4) : 0;
    const auto consider = [&](const auto& shapes) {
        for (const auto& shape : shapes) {
            for (const Vec2d corner : shape.polygon) {
                if (length(corner - point) < reach) {
                    reach = length(corner - point);
                    best = corner;
                }
            }
        }
    };
    const MapSpec& map = document.scenario().map;
    consider(map.obstacles);
    consider(map.gates);
    consider(map.areas);
    return best;
}

std::optional<ObjectId> ToolContext::objectUnder(QPointF pixel) const {
    const Scenario& scenario = document.scenario();
    if (const std::optional<AgentId> agent = view.agentUnder(pixel)) {
        if (const ObjectId object{ObjectKind::Agent, indexOf(*agent)};
            exists(scenario, object) && !document.locked().contains(object)) {
            return object;
        }
    }
    const QVector3D hit = view.pointUnder(pixel);
    const double slack = pickPixels * view.camera().metresPerPixel(hit);
    std::optional<std::pair<double, ObjectId>> best;
    for (const ObjectId object : pickableShapes(document)) {
        for (const Outline& outline : outlinesOf(scenario, object)) {
            if (const auto area = pickAreaOf(outline, view.fromScene(hit).xy(), slack)) {
                const std::pair claim{*area + pickPenaltyOf(object.kind), object};
                best = std::min(best.value_or(claim), claim);
            }
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

std::optional<ObjectId> ToolContext::gateUnder(QPointF pixel) const {
    const QVector3D hit = view.pointUnder(pixel);
    const double slack = pickPixels * view.camera().metresPerPixel(hit);
    for (const ObjectId gate : allObjects(document.scenario(), ObjectKind::Gate).without(document.hidden())) {
        if (pickAreaOf(outlinesOf(document.scenario(), gate).front(), view.fromScene(hit).xy(), slack)) {
            return gate;
        }
    }
    return std::nullopt;
}

ObjectSet ToolContext::objectsIn(const QRectF& pixels) const {
    const Scenario& scenario = document.scenario();
    const QMatrix4x4 toClip = view.camera().worldToClip();
    const auto isInside = [&](QVector3D point) {
        const std::optional<QPointF> pixel = view.camera().project(point, toClip);
        return pixel && pixels.contains(*pixel);
    };
    std::vector<ObjectId> agents;
    for (const AgentPose& agent : view.frame()->agents) {
        const QVector3D feet = view.toScene(agent.position);
        if (indexOf(agent.id) < scenario.agents.size() && feet.z() <= view.cutHeight() &&
            (agent.isStructure() ? touchesFootprint(pixels, view, toClip, agent) : isInside(feet))) {
            agents.push_back({ObjectKind::Agent, indexOf(agent.id)});
        }
    }
    std::vector<ObjectId> shapes;
    for (const ObjectId object : pickableShapes(document)) {
        const std::vector<Outline> outlines = outlinesOf(scenario, object);
        if (object.kind != ObjectKind::Sculpt && object.kind != ObjectKind::Paint && !outlines.empty() &&
            (outlines.front().role == Outline::Role::Body || isMapShape(object.kind)) &&
            std::ranges::all_of(outlines.front().points,
                                [&](const Point& point) { return isInside(toScene(point)); })) {
            shapes.push_back(object);
        }
    }
    return ObjectSet(std::move(agents)).without(document.locked()).with(ObjectSet(std::move(shapes)));
}

Vec3d ToolContext::grounded(const Point& point) const {
    return placeOnGround(*document.battle().world, point);
}

QPointF ToolContext::pixelOf(const Point& point) const {
    return view.camera().project(toScene(point)).value_or(QPointF(-1e6, -1e6));
}

void ToolContext::draw(Sketch& sketch, const Outline& outline, const Pen& pen) const {
    std::vector<QVector3D> points;
    std::ranges::transform(outline.points, std::back_inserter(points),
                           [&](const Point& point) { return toScene(point); });
    if (outline.height > 0 && !points.empty() && !outline.points.front().z) {
        // The ends of a gate run into the towers beside it, and must not be drawn on their tops.
        const Vec2d middle = (outline.points.front().xy + outline.points[outline.points.size() / 2].xy) / 2.0;
        const float floor = toScene({middle}).z();
        for (QVector3D& point : points) {
            point.setZ(point.z() > floor + outline.height ? floor : point.z());
        }
    }
    if (outline.role == Outline::Role::Body) {
        sketch.outline(points, pen);
    } else if (outline.role == Outline::Role::Polyline) {
        sketch.polyline(points, pen);
    } else if (points.size() > 1) {
        sketch.polyline(std::span(points).first(points.size() - 1), pen);
        sketch.arrow(points.end()[-2], points.back(), 10 * view.camera().metresPerPixel(points.back()), pen);
    } else if (!points.empty()) {
        sketch.ring(points.front(), 6 * view.camera().metresPerPixel(points.front()), pen);
    }
    if (outline.height > 0 && !view.camera().topDown()) {
        const float top =
            std::ranges::max(points, {}, &QVector3D::z).z() + static_cast<float>(outline.height);
        for (QVector3D& point : points) {
            const QVector3D foot = point;
            point.setZ(top);
            sketch.line(foot, point, {pen.colour, 1});
        }
        sketch.outline(points, pen);
    }
}

void ToolContext::drawHandle(Sketch& sketch, const Point& point, const QColor& colour) const {
    const QVector3D centre = toScene(point);
    const QVector3D half(3.5F * view.camera().metresPerPixel(centre), 0, 0);
    sketch.line(centre - half * 1.3F, centre + half * 1.3F, {palette::frame, 10});
    sketch.line(centre - half, centre + half, {colour, 7});
}

Outline lineThrough(Outline::Role role, std::span<const Vec3d> points) {
    Outline line{role, {}};
    for (const Vec3d point : points) {
        line.points.push_back({point.xy(), point.z});
    }
    return line;
}

} // namespace muster::editor
