#include "editor_ui/tools/gizmo.h"

namespace muster::editor {
namespace {

constexpr std::array gizmoParts{GizmoPart::Size, GizmoPart::East, GizmoPart::North, GizmoPart::Up,
                                GizmoPart::Ring};
constexpr double ringPixels = 48;
constexpr double angleStep = 15;

QColor colourOfPart(GizmoPart part) {
    switch (part) {
    case GizmoPart::Body:
        return palette::white;
    case GizmoPart::East:
        return palette::red;
    case GizmoPart::North:
        return palette::green;
    case GizmoPart::Up:
        return palette::blue;
    case GizmoPart::Ring:
        return palette::yellow;
    case GizmoPart::Size:
        return palette::pink;
    }
    return {};
}

Point pointWithHeight(Vec3d point) {
    return {point.xy(), point.z};
}

} // namespace

std::vector<Vec3d> Gizmo::lineOf(GizmoPart part) const {
    const double radius = ringPixels * context_->metresPerPixel(pointWithHeight(pivot_));
    const auto shaft = [&](Vec3d way) {
        return std::vector{pivot_ + way * (radius * 0.35), pivot_ + way * (radius * 1.6)};
    };
    switch (part) {
    case GizmoPart::East:
        return shaft({1, 0, 0});
    case GizmoPart::North:
        return shaft({0, 1, 0});
    case GizmoPart::Up:
        return lifts_ && !context_->view.camera().topDown() ? shaft({0, 0, 1}) : std::vector<Vec3d>();
    case GizmoPart::Size:
        return std::vector(2, pivot_ + Vec3d{1, -1, 0} * radius);
    case GizmoPart::Body:
        return {};
    case GizmoPart::Ring:
        break;
    }
    std::vector<Vec3d> ring;
    for (int degrees = 0; degrees <= 360; degrees += 10) {
        ring.push_back(pivot_ + withHeight(headingOf(degrees) * radius, 0));
    }
    return ring;
}

std::optional<GizmoPart> Gizmo::partUnder(QPointF pixel) const {
    std::optional<GizmoPart> found;
    double nearest = 7;
    for (const GizmoPart part : gizmoParts) {
        const std::vector<Vec3d> line = lineOf(part);
        for (std::size_t index = 1; index < line.size(); ++index) {
            const double distance =
                distanceToSegment(pixel, QLineF(context_->pixelOf(pointWithHeight(line[index - 1])),
                                                context_->pixelOf(pointWithHeight(line[index]))));
            if (distance < nearest) {
                nearest = distance;
                found = part;
            }
        }
    }
    return found;
}

QPointF Gizmo::pixelOf(GizmoPart part) const {
    const std::vector<Vec3d> line = lineOf(part);
    return context_->pixelOf(
        pointWithHeight(part == GizmoPart::Body || line.empty() ? pivot_ : line[line.size() / 2]));
}

Transform Gizmo::transformFor(GizmoPart part, QPointF from, const InputState& to) const {
    const bool snaps = to.snaps() && context_->options.snap > 0;
    const auto stepped = [&](double number, double step) {
        return roundToMillimetre(snaps ? std::round(number / step) * step : number);
    };
    const Vec2d start = context_->levelUnder(from, pivot_.z) - pivot_.xy();
    const Vec2d end = context_->levelUnder(to.pixel, pivot_.z) - pivot_.xy();
    Transform transform{.pivot = pivot_};
    if (part == GizmoPart::Ring) {
        transform.degrees = stepped(std::remainder(degreesOf(end) - degreesOf(start), 360), angleStep);
    } else if (part == GizmoPart::Size) {
        transform.scale = max(stepped(length(end) / max(length(start), 1e-6), 0.1), 0.1);
    } else if (part == GizmoPart::Up) {
        const double pixelsPerMetre = context_->pixelOf(pointWithHeight(pivot_)).y() -
                                      context_->pixelOf({pivot_.xy(), pivot_.z + 1}).y();
        transform.shift.z =
            stepped((from.y() - to.pixel.y()) / max(pixelsPerMetre, 1e-3), context_->options.snap);
    } else {
        transform.shift.x = part == GizmoPart::North ? 0 : stepped(end.x - start.x, context_->options.snap);
        transform.shift.y = part == GizmoPart::East ? 0 : stepped(end.y - start.y, context_->options.snap);
    }
    return transform;
}

void Gizmo::draw(Sketch& sketch, std::optional<GizmoPart> hovered) const {
    for (const GizmoPart part : gizmoParts) {
        const std::vector<Vec3d> line = lineOf(part);
        const Pen pen{part == hovered ? palette::white : colourOfPart(part),
                      part == GizmoPart::Ring ? 1.5F : 2.5F};
        Outline outline =
            lineThrough(part == GizmoPart::Ring ? Outline::Role::Polyline : Outline::Role::Arrow, line);
        if (part == GizmoPart::Size) {
            context_->drawHandle(sketch, outline.points.front(), pen.colour);
        } else if (part == GizmoPart::Up && !line.empty()) {
            outline.role = Outline::Role::Polyline;
            context_->draw(sketch, outline, pen);
            context_->drawHandle(sketch, outline.points.back(), pen.colour);
        } else {
            context_->draw(sketch, outline, pen);
        }
    }
}

} // namespace muster::editor
