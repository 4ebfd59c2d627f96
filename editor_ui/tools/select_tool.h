// Selects by click and by box, and reshapes the selection by its gizmo and its handles.
#pragma once

#include "editor_ui/tools/gizmo.h"

namespace muster::editor {

class SelectTool final : public QObject, public Tool {
public:
    explicit SelectTool(ToolContext context);

    bool click(const InputState& input) override;
    /// On a corner it removes it, on an edge it adds one, and on an agent it selects the squad.
    bool doubleClick(const InputState& input) override;
    bool hover(const InputState& input) override;
    Drag beginDrag(const InputState& start) override;
    void endDrag() override;
    bool key(Qt::Key key) override;
    void draw(Sketch& sketch, Legend& readout) override;

    /// Empty if nothing that can be moved is selected.
    const std::optional<Gizmo>& gizmo();

private:
    /// A drag of the selection. It is shown on a sample, and done to the document when it ends.
    struct Reshaping {
        QString title;
        ObjectSet objects;
        Scenario sample;
        std::function<void(Scenario&, const ObjectSet&)> change;
        QString note;
    };
    struct Marquee {
        QRectF pixels;
        bool adds = false;
    };

    /// What is selected and not locked.
    ObjectSet movable() const;
    /// Those of the one selected object: its own points, and then those that resize it.
    std::vector<Point> handles() const;
    /// The map's bounds, as they were last baked.
    Bounds extent() const;
    bool isOnMapsEdge(QPointF pixel) const;
    std::optional<std::size_t> handleUnder(QPointF pixel) const;
    bool addCornerUnder(QPointF pixel);
    void beginReshaping(const QString& title);
    Drag dragHandle(std::size_t handle);
    Drag dragResizeHandle(std::size_t handle, double height);
    Drag dragGizmo(const Gizmo& gizmo, GizmoPart part, QPointF from);

    ToolContext context_;
    std::optional<Gizmo> gizmo_;
    bool gizmoIsStale_ = true;
    std::optional<GizmoPart> hovered_;
    std::optional<Reshaping> reshaping_;
    std::optional<Marquee> marquee_;
};

} // namespace muster::editor
