// Which agents are in view, and the render level of each. The levels are the viewport's own: a run never
// learns of them.
#pragma once

#include "core/lod/render_lod.h"
#include "editor_ui/viewport/figures.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

struct Model;

/// How an archetype is drawn.
struct ArchetypeLook {
    LodShared lod;
    Figure figure{};
    /// It takes the figure's place, once it is loaded.
    std::shared_ptr<const Model> model;
    /// What one agent costs at each level, and none when it is hidden.
    std::array<std::size_t, renderLevelCount + 1> triangles{};
};

struct VisibleAgent {
    const AgentPose* agent = nullptr;
    const ArchetypeLook* appearance = nullptr;
    QVector3D feet;
    float pixelsPerMetre = 0;
    RenderLevelId previous = RenderLevelId::Hidden;
    RenderLevelId level = RenderLevelId::Hidden;

    const RenderLevel& settings() const { return appearance->lod.levels.at(indexOf(level)); }
};

class RenderLevelPicker {
public:
    /// The living in id order, then the dead, without structures and those at the hidden level. Valid until
    /// the view's frame changes or the next call. A crowd that would take more triangles than the budget is
    /// drawn as if it were farther away.
    std::span<const VisibleAgent> pick(const View& view, std::size_t triangleBudget = SIZE_MAX);

private:
    void collectVisible(const View& view, const std::vector<AgentPose>& agents);
    void restorePreviousLevels();
    void selectLevels(float viewHeight, std::size_t triangleBudget);

    std::vector<ArchetypeLook> appearances_;
    std::vector<VisibleAgent> seen_;
    /// Of the living that were last drawn, in id order.
    std::vector<std::pair<AgentId, RenderLevelId>> levels_;
};

} // namespace muster::editor
