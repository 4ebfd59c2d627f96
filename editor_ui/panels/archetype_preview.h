// An archetype from above, to scale: its body, what it avoids and reaches, how it stops and how it turns.
#pragma once

#include "core/scenario/archetype.h"

#include <QWidget>

namespace muster::editor {

class ArchetypePreview : public QWidget {
public:
    /// An ellipse, or a line from the agent if it has no width. In metres, with x ahead and y to the left.
    struct Figure {
        QString name;
        /// What the legend says of it.
        double metres = 0;
        QColor colour;
        QPointF centre;
        QSizeF radii;
    };

    ArchetypePreview();

    void showArchetype(const Archetype& archetype);
    const std::vector<Figure>& figures() const { return figures_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    std::vector<Figure> figures_;
    /// The one whose name is under the pointer, which the picture is fitted to.
    std::optional<std::size_t> pointedAt_;
};

} // namespace muster::editor
