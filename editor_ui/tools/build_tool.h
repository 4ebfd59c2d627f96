// Places one structure with a click, or a line of them with a drag.
#pragma once

#include "core/authoring/build_site.h"
#include "editor_ui/tools/gesture_tool.h"

namespace muster::editor {

class BuildTool final : public GestureTool {
public:
    /// `offerArchetype` is called in place of an edit if the scenario has no structure archetype.
    BuildTool(ToolContext context, std::function<void()> offerArchetype)
        : GestureTool(context, Gesture::Drop), offerArchetype_(std::move(offerArchetype)) {}

protected:
    void finish(std::span<const PickedPoint> picks) override;
    void preview(std::span<const PickedPoint> picks, Sketch& sketch, Legend& readout) override;

private:
    std::vector<PlannedStructure> plan(ArchetypeId structure, std::span<const PickedPoint> picks) const;

    std::function<void()> offerArchetype_;
};

/// Draws each as a box that shows whether it fits, and says so in the readout. There must be at least one.
void drawPlan(const View& view, const LiveArchetypes& archetypes, std::span<const PlannedStructure> plan,
              Sketch& sketch, Legend& readout);

/// Adds an archetype for a piece of wall, and selects it.
void addWallArchetype(Draft& draft);

} // namespace muster::editor
