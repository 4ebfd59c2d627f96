// Measures the distance, rise and direction between two points, and keeps the result on show.
#pragma once

#include "editor_ui/tools/gesture_tool.h"

namespace muster::editor {

class MeasureTool final : public QObject, public GestureTool {
public:
    explicit MeasureTool(ToolContext context);

protected:
    void finish(std::span<const PickedPoint> picks) override { ends_.assign(picks.begin(), picks.end()); }
    void preview(std::span<const PickedPoint> picks, Sketch& sketch, Legend& readout) override;

private:
    std::vector<PickedPoint> ends_;
};

} // namespace muster::editor
