// An archetype in motion, and from above, to scale: its body, what it avoids and reaches, how it stops and
// how it turns.
#pragma once

#include "core/scenario/archetype.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

namespace muster::editor {

class ModelStore;

class ArchetypePreview : public QWidget {
public:
    /// An ellipse, or a line from the agent if it has no width. In metres, with x ahead and y to the left.
    struct Guide {
        QString name;
        /// What the legend says of it.
        double metres = 0;
        QColor colour;
        QPointF centre;
        QSizeF radii;
        /// Set for a box, whose `radii` are half its sides.
        std::optional<double> cornerRadius{};
        /// What the legend says in place of `metres`.
        QString text{};
    };

    explicit ArchetypePreview(ModelStore& models);

    void showArchetype(const Archetype& archetype);
    const std::vector<Guide>& guides() const { return guides_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* /*event*/) override { nextFrame_.start(); }
    void hideEvent(QHideEvent* /*event*/) override { nextFrame_.stop(); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void showStructure(const Archetype& archetype, Vec2d size);
    /// Where the figure is shown moving. Empty while the plan has its place.
    QRect portraitArea() const;
    /// In a narrow panel the plan shows only while a name is pointed at.
    QRect planArea() const;
    /// Returns the metres from the middle that the plan must take in.
    double paintLegend(QPainter& painter) const;
    void paintPlan(QPainter& painter, double reach) const;

    ModelStore* models_;
    Archetype archetype_;
    QElapsedTimer clock_;
    QTimer nextFrame_;
    std::vector<Guide> guides_;
    /// How many of them, from the first, are of the body and its movement.
    std::size_t bodyGuides_ = 0;
    /// The picture is fitted to the guide whose name is under the pointer.
    std::optional<std::size_t> pointedAt_;
};

} // namespace muster::editor
