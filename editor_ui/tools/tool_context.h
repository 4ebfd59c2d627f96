// What every tool needs from the document and the view: what is under the pointer, and how to draw on the
// ground.
#pragma once

#include "core/authoring/shapes.h"
#include "editor_ui/document/document.h"
#include "editor_ui/tools/tool.h"
#include "editor_ui/tools/tool_options.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

/// Where the user pointed.
struct PickedPoint {
    /// On the surface that was seen there.
    Vec3d hit;
    /// With a height only if it is on an upper storey.
    Point point;
    /// On top of a rampart: the way that its parapet faces.
    std::optional<Vec2d> outward = std::nullopt;

    /// For an agent or its goal. On a rampart it has a height, so that it never means the ground beside that.
    Point standing() const { return outward ? Point{point.xy, hit.z} : point; }
};

struct ToolContext {
    Document& document;
    View& view;
    const ToolOptions& options;

    /// Snapped to a corner of a shape nearby, or else to the grid. A point on a rampart stays on it.
    PickedPoint pickUnder(const InputState& input) const;
    /// Where the pointer's ray meets the level plane at `height`.
    Vec2d levelUnder(QPointF pixel, double height) const;
    Vec2d snapped(Vec2d point, double height) const;
    double snapped(double metres) const;

    /// A placed agent if there is one, else the smallest shape or the line there. Hidden and locked objects
    /// are skipped.
    std::optional<ObjectId> objectUnder(QPointF pixel) const;
    /// Locked or not, and whatever stands before it, is built over it or is drawn across it.
    std::optional<ObjectId> gateUnder(QPointF pixel) const;
    /// The objects that lie wholly within it, except brush strokes, and the structures whose footprints it
    /// touches.
    ObjectSet objectsIn(const QRectF& pixels) const;

    /// In the scenario's coordinates. A point with no height is put on the ground.
    Vec3d grounded(const Point& point) const;
    QVector3D toScene(const Point& point) const { return view.toScene(grounded(point)); }
    /// Far off the screen for a point behind the eye.
    QPointF pixelOf(const Point& point) const;
    float metresPerPixel(const Point& point) const { return view.camera().metresPerPixel(toScene(point)); }

    void draw(Sketch& sketch, const Outline& outline, const Pen& pen) const;
    /// A square of a fixed size on the screen.
    void drawHandle(Sketch& sketch, const Point& point, const QColor& colour) const;
    void redraw() const { Q_EMIT view.changed(); }
};

Outline lineThrough(Outline::Role role, std::span<const Vec3d> points);

} // namespace muster::editor
