#include "editor_ui/tools/select_tool.h"

#include "core/authoring/copied_objects.h"
#include "core/authoring/resize_handles.h"
#include "core/authoring/storey.h"
#include "core/world/world.h"
#include "editor_ui/document/map_queries.h"
#include "editor_ui/document/qt_strings.h"
#include <QLineF>

namespace muster::editor {
namespace {

constexpr std::size_t maxGhosts = 600;
constexpr double handlePixels = 8;

/// Ground that covers much of the map must not catch a drag that was meant to be a box.
bool movesWhenGrabbed(ObjectKind kind) {
    return kind != ObjectKind::Area && kind != ObjectKind::Sculpt && kind != ObjectKind::Paint &&
           kind != ObjectKind::Order && kind != ObjectKind::Victory;
}

QString describeTransform(const Transform& transform) {
    if (transform.degrees != 0) {
        return QString("%1°").arg(transform.degrees);
    }
    if (transform.scale != 1) {
        return QString("× %1").arg(transform.scale);
    }
    return transform.shift.z != 0
               ? View::tr("%1 m up").arg(transform.shift.z)
               : View::tr("%1 m east, %2 m north").arg(transform.shift.x).arg(transform.shift.y);
}

constexpr const char* editTitleOf(GizmoPart part) {
    switch (part) {
    case GizmoPart::Body:
    case GizmoPart::East:
    case GizmoPart::North:
        return "Move %1";
    case GizmoPart::Up:
        return "Lift %1";
    case GizmoPart::Ring:
        return "Rotate %1";
    case GizmoPart::Size:
        return "Scale %1";
    }
    return {};
}

Vec2d levelPointUnder(const ToolContext& context, const InputState& input, double height) {
    const Vec2d level = context.levelUnder(input.pixel, height);
    return input.snaps() ? context.snapped(level, height) : roundToMillimetre(level);
}

} // namespace

SelectTool::SelectTool(ToolContext context) : context_(context) {
    for (const auto signal : {&Document::replaced, &Document::edited, &Document::battleChanged,
                              &Document::selectionChanged, &Document::hiddenOrLockedChanged}) {
        connect(&context.document, signal, this, [this] { gizmoIsStale_ = true; });
    }
    // An undo in mid-drag may take away what is being dragged.
    connect(&context.document, &Document::edited, this, [this] { reshaping_.reset(); });
}

ObjectSet SelectTool::movable() const {
    const Document& document = context_.document;
    return existing(document.scenario(), document.selection().without(document.locked()));
}

const std::optional<Gizmo>& SelectTool::gizmo() {
    if (std::exchange(gizmoIsStale_, false)) {
        const Scenario& scenario = context_.document.scenario();
        const ObjectSet objects = movable();
        gizmo_.reset();
        if (const std::optional<Bounds> bounds = boundsOf(scenario, objects)) {
            const std::vector<Point> first = handlesOf(scenario, *objects.begin());
            const ObjectKind kind = objects.begin()->kind;
            gizmo_.emplace(
                context_,
                context_.grounded({bounds->centre(), first.empty() ? std::nullopt : first.front().z}),
                canBeLifted(kind));
        }
    }
    return gizmo_;
}

std::vector<Point> SelectTool::handles() const {
    const std::optional<ObjectId> only = context_.document.selection().only();
    if (!only || movable().empty()) {
        return {};
    }
    const Battle& battle = context_.document.battle();
    std::vector<Point> points = handlesOf(battle.scenario, *only);
    for (const ResizeHandle& handle : resizeHandlesOf(battle.scenario, *only, extent())) {
        points.push_back(onStoreyOf(*battle.world, handle.anchor, handle.at));
    }
    return points;
}

Bounds SelectTool::extent() const {
    return mapBoundsOf(*context_.document.battle().world);
}

bool SelectTool::isOnMapsEdge(QPointF pixel) const {
    const Vec3d hit = context_.view.fromScene(context_.view.pointUnder(pixel));
    const std::array corners = cornersOfBox(extent());
    const double slack = handlePixels * context_.metresPerPixel({hit.xy(), hit.z});
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        if (distanceToSegment(hit.xy(), corners.at(corner), corners.at((corner + 1) % corners.size())) <
            slack) {
            return true;
        }
    }
    return false;
}

std::optional<std::size_t> SelectTool::handleUnder(QPointF pixel) const {
    const std::vector<Point> points = handles();
    const auto distance = [&](const Point& point) { return QLineF(context_.pixelOf(point), pixel).length(); };
    const auto nearest = std::ranges::min_element(points, {}, distance);
    return nearest != points.end() && distance(*nearest) <= handlePixels
               ? std::optional<std::size_t>(nearest - points.begin())
               : std::nullopt;
}

bool SelectTool::click(const InputState& input) {
    if (input.button != Qt::LeftButton) {
        return false;
    }
    const Selection& selection = context_.document.selection();
    std::optional<ObjectId> object = context_.objectUnder(input.pixel);
    if (!input.adds()) {
        if (!object && isOnMapsEdge(input.pixel)) {
            object = ObjectId{ObjectKind::Map};
        }
        // The first click of a double click on a handle must not drop the selection.
        if (!handleUnder(input.pixel)) {
            context_.document.select(object ? Selection(*object) : Selection());
        }
    } else if (object) {
        context_.document.select(selection.contains(*object) ? selection.without(*object)
                                                             : selection.with(*object));
    }
    return true;
}

bool SelectTool::doubleClick(const InputState& input) {
    Document& document = context_.document;
    if (input.button != Qt::LeftButton) {
        return false;
    }
    const std::optional<ObjectId> only = document.selection().only();
    const std::optional<std::size_t> handle = handleUnder(input.pixel);
    if (!only || only->kind == ObjectKind::Agent) {
        document.select(widenedToSquads(document.scenario(), document.selection()));
    } else if (handle && handle < cornerCountOf(document.scenario(), *only)) {
        document.tryEdit(tr("Remove a corner"),
                         [&](Draft& draft) { removeCorner(draft.scenario, *only, *handle); });
    } else if (!addCornerUnder(input.pixel)) {
        context_.view.frameSelection(document.selection());
    }
    return true;
}

bool SelectTool::addCornerUnder(QPointF pixel) {
    const Scenario& scenario = context_.document.scenario();
    const ObjectId object = *context_.document.selection().begin();
    const std::optional<std::size_t> corners = cornerCountOf(scenario, object);
    if (!corners || movable().empty()) {
        return false;
    }
    const std::vector<Outline> outlines = outlinesOf(scenario, object);
    const Outline& line = object.kind == ObjectKind::Order ? outlines.back() : outlines.front();
    const Vec3d hit = context_.view.fromScene(context_.view.pointUnder(pixel));
    const std::size_t count = line.points.size();
    std::optional<std::size_t> edge;
    double nearest = handlePixels * context_.metresPerPixel({hit.xy(), hit.z});
    for (std::size_t index = 0; index + (line.role == Outline::Role::Body ? 0 : 1) < count; ++index) {
        if (const double distance =
                distanceToSegment(hit.xy(), line.points[index].xy, line.points[(index + 1) % count].xy);
            distance < nearest) {
            nearest = distance;
            edge = index;
        }
    }
    // An order's line may start with where its agents stand, which is no waypoint.
    const std::size_t before = edge.value_or(0) + (count == *corners + 2 ? 0 : 1);
    return edge && context_.document.tryEdit(tr("Add a corner"), [&](Draft& draft) {
        insertCorner(draft.scenario, object, before, hit.xy());
    });
}

bool SelectTool::hover(const InputState& input) {
    const std::optional<GizmoPart> part = gizmo() ? gizmo()->partUnder(input.pixel) : std::nullopt;
    if (std::exchange(hovered_, part) != part) {
        context_.redraw();
    }
    return false;
}

Tool::Drag SelectTool::beginDrag(const InputState& start) {
    if (!start.isPlainLeft()) {
        return {};
    }
    if (!start.adds()) {
        if (const std::optional<std::size_t> handle = handleUnder(start.pixel)) {
            return dragHandle(*handle);
        }
        std::optional<GizmoPart> part = gizmo() ? gizmo()->partUnder(start.pixel) : std::nullopt;
        if (const std::optional<ObjectId> object = part ? std::nullopt : context_.objectUnder(start.pixel)) {
            if (!context_.document.selection().contains(*object) && movesWhenGrabbed(object->kind)) {
                context_.document.select(*object);
            }
            part = context_.document.selection().contains(*object) ? std::optional(GizmoPart::Body)
                                                                   : std::nullopt;
        }
        if (const std::optional<Gizmo>& shown = gizmo(); part && shown) {
            return dragGizmo(*shown, *part, start.pixel);
        }
    }
    marquee_ = {QRectF(start.pixel, start.pixel), start.adds()};
    return [this, start](const InputState& input) {
        if (marquee_) {
            marquee_->pixels = QRectF(start.pixel, input.pixel).normalized();
        }
        context_.redraw();
    };
}

void SelectTool::beginReshaping(const QString& title) {
    ObjectSet objects = movable();
    std::vector<ObjectId> sample;
    for (std::size_t index = 0; index < objects.size(); index += objects.size() / maxGhosts + 1) {
        sample.push_back(objects.begin()[static_cast<std::ptrdiff_t>(index)]);
    }
    const QString what = toQString(describeSet(objects));
    reshaping_ = {title.arg(what),
                  std::move(objects),
                  copyObjects(context_.document.scenario(), ObjectSet(std::move(sample))).scenario,
                  {},
                  {}};
}

Tool::Drag SelectTool::dragHandle(std::size_t handle) {
    const ObjectKind kind = context_.document.selection().begin()->kind;
    const bool staysLevel = isMapShape(kind) && kind != ObjectKind::Link;
    const double height = context_.grounded(handles()[handle]).z;
    beginReshaping(tr("Reshape %1"));
    const std::size_t ownPoints =
        handlesOf(context_.document.scenario(), *context_.document.selection().begin()).size();
    if (handle >= ownPoints) {
        return dragResizeHandle(handle - ownPoints, height);
    }
    return [this, handle, staysLevel, height](const InputState& input) {
        const Point to =
            staysLevel ? Point{levelPointUnder(context_, input, height)} : context_.pickUnder(input).point;
        if (reshaping_) {
            reshaping_->note = QString("%1, %2").arg(to.xy.x).arg(to.xy.y);
            reshaping_->change = [handle, to](Scenario& scenario, const ObjectSet& objects) {
                moveHandle(scenario, *objects.begin(), handle, to);
            };
        }
        context_.redraw();
    };
}

Tool::Drag SelectTool::dragResizeHandle(std::size_t handle, double height) {
    return [this, handle, height, bounds = extent()](const InputState& input) {
        const Vec2d to = levelPointUnder(context_, input, height);
        if (reshaping_) {
            reshaping_->note = QString("%1, %2").arg(to.x).arg(to.y);
            reshaping_->change = [handle, bounds, to](Scenario& scenario, const ObjectSet& objects) {
                moveResizeHandle(scenario, *objects.begin(), bounds, handle, to);
            };
        }
        context_.redraw();
    };
}

Tool::Drag SelectTool::dragGizmo(const Gizmo& gizmo, GizmoPart part, QPointF from) {
    beginReshaping(tr(editTitleOf(part)));
    return [this, gizmo, part, from](const InputState& input) {
        const Transform transform = gizmo.transformFor(part, from, input);
        if (reshaping_) {
            reshaping_->note = describeTransform(transform);
            reshaping_->change = [transform](Scenario& scenario, const ObjectSet& objects) {
                transformObjects(scenario, objects, transform);
            };
        }
        context_.redraw();
    };
}

void SelectTool::endDrag() {
    Document& document = context_.document;
    if (const std::optional<Marquee> marquee = std::exchange(marquee_, std::nullopt)) {
        const ObjectSet inside = context_.objectsIn(marquee->pixels);
        document.select(marquee->adds ? document.selection().with(inside) : inside);
    }
    if (const std::optional<Reshaping> done = std::exchange(reshaping_, std::nullopt); done && done->change) {
        document.tryEdit(done->title, [&](Draft& draft) { done->change(draft.scenario, done->objects); });
    }
    context_.redraw();
}

bool SelectTool::key(Qt::Key key) {
    if (key != Qt::Key_Escape || !(marquee_ || reshaping_)) {
        return false;
    }
    marquee_.reset();
    reshaping_.reset();
    context_.redraw();
    return true;
}

void SelectTool::draw(Sketch& sketch, Legend& readout) {
    if (marquee_) {
        const Camera& camera = context_.view.camera();
        const auto inView = [&](QPointF pixel) {
            const Ray ray = camera.rayThrough(pixel);
            return ray.at(ray.origin.distanceToPoint(camera.target()));
        };
        const QRectF& box = marquee_->pixels;
        const std::array corners{inView(box.topLeft()), inView(box.bottomLeft()), inView(box.bottomRight()),
                                 inView(box.topRight())};
        sketch.fill(corners, palette::faded(palette::accent, 0.15F));
        sketch.outline(corners, {palette::accent, 1});
    } else if (reshaping_ && reshaping_->change) {
        Scenario ghost = reshaping_->sample;
        // An outline does not show a mesh's scale, so its file is not read for that at each move.
        for (MeshSource& mesh : ghost.map.meshes) {
            mesh.scale = 1;
        }
        const bool isOfMap = reshaping_->objects.commonKind() == ObjectKind::Map;
        ghost.map.bounds = context_.document.scenario().map.bounds.value_or(extent());
        const ObjectSet objects = isOfMap ? reshaping_->objects : allObjects(ghost, isPlaced);
        reshaping_->change(ghost, objects);
        for (const ObjectId object : objects) {
            const std::vector<Outline> outlines = outlinesOf(ghost, object);
            for (const Outline& outline : std::span(outlines).first(
                     objects.size() > 30 ? std::min<std::size_t>(outlines.size(), 1) : outlines.size())) {
                context_.draw(sketch, laidOnItsStorey(*context_.document.battle().world, outline),
                              {palette::accent, 2});
            }
        }
        readout.title = reshaping_->title;
        const bool haveMoved =
            context_.view.frame()->tick > 0 && !reshaping_->objects.ofKind(ObjectKind::Agent).empty();
        readout.note = haveMoved ? tr("%1, at tick 0").arg(reshaping_->note) : reshaping_->note;
    } else {
        if (const std::optional<Gizmo>& shown = gizmo()) {
            shown->draw(sketch, hovered_);
        }
        for (const Point& handle : handles()) {
            context_.drawHandle(sketch, handle, palette::white);
        }
    }
}

} // namespace muster::editor
