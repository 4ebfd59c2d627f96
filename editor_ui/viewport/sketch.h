// What an overlay draws: lines of a fixed width on the screen, and flat translucent shapes.
#pragma once

#include "editor_ui/viewport/geometry.h"

#include <array>
#include <span>

namespace muster::editor {

struct Pen {
    QColor colour;
    float width = 1.5F; ///< Pixels.
};

class Sketch {
public:
    struct Stroke {
        QVector3D from;
        QVector3D to;
        Rgba colour;
        float width = 0;
    };
    struct Corner {
        QVector3D position;
        Rgba colour;
    };
    struct Label {
        QVector3D position;
        QString text;
        QColor colour;
    };

    void line(QVector3D from, QVector3D to, const Pen& pen);
    void polyline(std::span<const QVector3D> points, const Pen& pen);
    void outline(std::span<const QVector3D> corners, const Pen& pen);
    /// The head is `headLength` metres long, or less on a short arrow.
    void arrow(QVector3D from, QVector3D to, float headLength, const Pen& pen);
    /// A level circle.
    void ring(QVector3D centre, float radius, const Pen& pen);
    /// The wire frame of an upright one.
    void capsule(QVector3D bottom, float radius, float height, const Pen& pen);
    void disc(QVector3D centre, float radius, const QColor& colour);
    /// The corners must make a convex shape.
    void fill(std::span<const QVector3D> corners, const QColor& colour);
    /// Shown only from a sketch that is drawn in front. Where labels would overlap, the earlier one stays.
    void label(QVector3D position, const QString& text, const QColor& colour) {
        labels_.push_back({position, text, colour});
    }

    const std::vector<Label>& labels() const { return labels_; }
    const std::vector<Stroke>& strokes() const { return strokes_; }
    const std::vector<Corner>& triangles() const { return triangles_; }

private:
    std::vector<Stroke> strokes_;
    std::vector<Corner> triangles_;
    std::vector<Label> labels_;
};

/// The corners of a level circle, counter-clockwise.
std::vector<QVector3D> circleAround(QVector3D centre, float radius);

/// The same with few corners, for marks that a whole crowd may have.
template <std::size_t Count>
std::array<QVector3D, Count> coarseCircleAround(QVector3D centre, float radius) {
    static const std::vector<QVector3D> circle = circleAround({}, 1);
    std::array<QVector3D, Count> corners;
    for (std::size_t corner = 0; corner < Count; ++corner) {
        corners[corner] = centre + circle[corner * circle.size() / Count] * radius;
    }
    return corners;
}

} // namespace muster::editor
