// A structure as the box that is drawn and picked.
#pragma once

#include "core/sim/agent_pose.h"
#include "editor_ui/viewport/geometry.h"
#include "editor_ui/viewport/sketch.h"

#include <array>

namespace muster::editor {

class View;

struct StructureBox {
    /// The pose must be of a structure. On a slope the box reaches down to the lowest ground under it.
    static StructureBox of(const View& view, const AgentPose& structure);

    /// The corners of its footprint, counter-clockwise.
    std::array<QVector3D, 4> corners() const;
    /// The distance at which the ray enters it, were it larger by `margin` on every side.
    std::optional<float> castRay(const Ray& ray, float margin) const;
    /// Draws its twelve edges.
    void outline(Sketch& sketch, const Pen& pen) const;

    /// The middle of its underside.
    QVector3D base;
    /// From there to the middle of its front edge, and of its left edge.
    QVector3D ahead;
    QVector3D left;
    /// It ends at the view's height cut.
    float height = 0;
};

} // namespace muster::editor
