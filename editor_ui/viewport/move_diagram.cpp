#include "editor_ui/viewport/move_diagram.h"

#include "core/analysis/solver_steps.h"

namespace muster::editor {

constexpr float rimPixels = 115;

MoveDiagram::MoveDiagram(const View& view, Sketch& sketch)
    : view_(&view),
      sketch_(&sketch),
      move_(view.frame()->move()),
      centre_(view.toScene(move_->position)),
      topSpeed_(std::max(move_->avoidance.maxSpeed, 0.1)),
      pixel_(view.camera().metresPerPixel(centre_)),
      scale_(rimPixels * pixel_ / static_cast<float>(topSpeed_)) {}

void MoveDiagram::rim() {
    sketch_->disc(centre_, rimPixels * pixel_, palette::faded(palette::frame, 0.5F));
    sketch_->ring(centre_, rimPixels * pixel_, {palette::muted, 1.2F});
}

void MoveDiagram::arrow(Vec2d fromVelocity, Vec2d toVelocity, const Pen& pen) {
    // The dark edge keeps it legible over any team's colour.
    for (const Pen& stroke : {Pen{palette::faded(palette::frame, 0.7F), pen.width + 2}, pen}) {
        sketch_->arrow(at(fromVelocity), at(toVelocity), 10 * pixel_, stroke);
    }
}

void MoveDiagram::forbid(const LineRecord& line, const QColor& colour) {
    if (line.offset <= -topSpeed_) {
        return;
    }
    // The forbidden part of the disc lies behind a chord, and spans this angle either side of -normal.
    const double half = std::acos(std::max(-line.offset / topSpeed_, -1.0));
    constexpr int pieces = 24;
    std::vector<QVector3D> arc;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double angle = half * (2.0 * piece / pieces - 1);
        arc.push_back(
            at((leftOf(line.normal) * std::sin(angle) - line.normal * std::cos(angle)) * topSpeed_));
    }
    sketch_->fill(arc, palette::faded(colour, 0.07F));
    sketch_->line(arc.front(), arc.back(), {palette::faded(colour, 0.85F), 1.2F});
}

void MoveDiagram::allow(std::span<const LineRecord> lines, const QColor& colour) {
    std::vector<QVector3D> region;
    for (const Vec2d corner : allowedVelocities(topSpeed_, lines)) {
        region.push_back(at(corner));
    }
    sketch_->fill(region, colour);
}

void MoveDiagram::ringAgent(AgentId id, const Pen& pen) {
    if (const AgentPose* other = view_->frame()->find(id)) {
        sketch_->ring(view_->toScene(other->position), other->radius, pen);
    }
}

void MoveDiagram::wall(const WallRecord& wall, const Pen& pen) {
    const QVector3D point = view_->toScene(withHeight(wall.point, move_->position.z));
    const QVector3D along = toQt(leftOf(wall.normal) * (2 * move_->radius));
    sketch_->line(point - along, point + along, pen);
    sketch_->line(point, point + toQt(wall.normal * (move_->radius / 2)), pen);
}

} // namespace muster::editor
