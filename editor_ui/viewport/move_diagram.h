// Draws the parts of one move around the agent that made it.
#pragma once

#include "editor_ui/viewport/view.h"

namespace muster::editor {

/// Velocities start at the agent's feet. Their scale is fixed on the screen, so they read at any zoom.
class MoveDiagram {
public:
    /// The view's frame must have a move.
    MoveDiagram(const View& view, Sketch& sketch);

    const MoveRecord& move() const { return *move_; }
    /// The speed at the diagram's rim.
    double topSpeed() const { return topSpeed_; }

    void rim();
    void arrow(Vec2d fromVelocity, Vec2d toVelocity, const Pen& pen);
    /// Shades the velocities within the rim that `line` forbids.
    void forbid(const LineRecord& line, const QColor& colour);

    /// Fills the velocities within the rim that every line allows.
    void allow(std::span<const LineRecord> lines, const QColor& colour);

    void ringAgent(AgentId id, const Pen& pen);
    void wall(const WallRecord& wall, const Pen& pen);

private:
    QVector3D at(Vec2d velocity) const { return centre_ + toQt(velocity) * scale_; }

    const View* view_;
    Sketch* sketch_;
    const MoveRecord* move_;
    QVector3D centre_;
    double topSpeed_;
    float pixel_; ///< Metres in a pixel.
    float scale_; ///< Metres drawn for each metre a second.
};

} // namespace muster::editor
