// An archetype from above, to scale: its body, what it avoids and reaches, how it stops and how it turns.
#pragma once

#include "core/scenario/archetype.h"

#include <QWidget>

namespace muster::editor {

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

    ArchetypePreview();

    void showArchetype(const Archetype& archetype);
    const std::vector<Guide>& guides() const { return guides_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void showStructure(const Archetype& archetype, Vec2d size);

    std::vector<Guide> guides_;
    /// How many of them, from the first, are of the body and its movement.
    std::size_t bodyGuides_ = 0;
    /// The picture is fitted to the guide whose name is under the pointer.
    std::optional<std::size_t> pointedAt_;
};

} // namespace muster::editor
