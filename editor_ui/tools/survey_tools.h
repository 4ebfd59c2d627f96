// The two tools that ask about the map and change nothing. Each keeps its answer on show.
#pragma once

#include "core/authoring/route_probe.h"
#include "editor_ui/tools/gesture_tool.h"

namespace muster::editor {

class MeasureTool final : public GestureTool {
public:
    explicit MeasureTool(Stage stage) : GestureTool(stage, Gesture::Span) {}

protected:
    void finish(std::span<const Aim> aims) override { ends_.assign(aims.begin(), aims.end()); }
    void preview(std::span<const Aim> aims, Sketch& sketch, Legend& readout) override;

private:
    std::vector<Aim> ends_;
};

/// Asks again after each edit, and when the archetype is changed.
class ProbeTool final : public QObject, public GestureTool {
public:
    explicit ProbeTool(Stage stage);

protected:
    void finish(std::span<const Aim> aims) override;
    void preview(std::span<const Aim> aims, Sketch& sketch, Legend& readout) override;

private:
    void ask();

    std::optional<RouteQuestion> question_;
    bool isStale_ = false;
    std::optional<ProbedRoute> answer_;
    Worker worker_;
};

} // namespace muster::editor
