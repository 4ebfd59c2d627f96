// Pictures of a group of an archetype's fields, with points that can be dragged: the speed curves and the
// render levels.
#pragma once

#include "editor_ui/panels/field_editor.h"

namespace muster::editor {

/// A drag changes only the picture's own copy of the archetype, and is one edit when it ends.
class Diagram : public QWidget {
public:
    void showArchetype(const Archetype& archetype);
    /// In the widget's pixels.
    virtual std::vector<QPointF> knobs() const = 0;

    Commit commit;

protected:
    double number(const std::string& path) const;
    /// Clamped to the field's range, and rounded to `step`.
    void setNumber(const std::string& path, double value, double step);
    virtual void dragKnob(std::size_t knob, QPointF pixel) = 0;
    /// Chooses the axes, which hold still during a drag.
    virtual void fit() {}
    void paintKnobs(QPainter& painter) const;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    Archetype archetype_;
    std::optional<std::size_t> held_;
    FieldPaths changed_;
};

/// Null for a group that has none.
Diagram* diagramFor(const QString& groupPath);

} // namespace muster::editor
