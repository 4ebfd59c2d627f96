// The arrows, the ring and the square that move, turn and scale the selection.
#pragma once

#include "editor_ui/tools/tool_context.h"

namespace muster::editor {

/// `Body` is the selection itself, which moves freely over the ground.
enum class GizmoPart : std::uint8_t { Body, East, North, Up, Ring, Size };

/// It has a fixed size on the screen.
class Gizmo {
public:
    Gizmo(const ToolContext& context, Vec3d pivot, bool lifts)
        : context_(&context), pivot_(pivot), lifts_(lifts) {}

    std::optional<GizmoPart> partUnder(QPointF pixel) const;
    /// A point of that part, to take it by.
    QPointF pixelOf(GizmoPart part) const;
    /// What a drag of a part means, snapped unless `to` says otherwise.
    Transform transformFor(GizmoPart part, QPointF from, const InputState& to) const;
    void draw(Sketch& sketch, std::optional<GizmoPart> hovered) const;

private:
    /// Empty for a part that is not shown.
    std::vector<Vec3d> lineOf(GizmoPart part) const;

    const ToolContext* context_;
    Vec3d pivot_;
    bool lifts_;
};

} // namespace muster::editor
