// Shows an archetype's route between two points, or what stops it.
#pragma once

#include "core/authoring/route_probe.h"
#include "editor_ui/tools/gesture_tool.h"

namespace muster::editor {

/// Asks about the tick on show, and again when its footprints, the scenario, the archetype or the team
/// change.
class ProbeTool final : public QObject, public GestureTool {
public:
    explicit ProbeTool(ToolContext context);

protected:
    void finish(std::span<const PickedPoint> picks) override;
    void preview(std::span<const PickedPoint> picks, Sketch& sketch, Legend& readout) override;

private:
    void ask();

    std::optional<RouteQuestion> question_;
    /// What the question was last put to. Null for a new question.
    std::shared_ptr<const Battle> battle_;
    std::optional<ProbedRoute> answer_;
    Worker worker_;
};

} // namespace muster::editor
