// A tool that makes something of its gesture, as one edit.
#pragma once

#include "editor_ui/tools/gesture_tool.h"
#include "editor_ui/tools/makers.h"

namespace muster::editor {

class MakeTool final : public GestureTool {
public:
    /// `title` names the edit.
    MakeTool(ToolContext context, Gesture gesture, Maker maker, QString title)
        : GestureTool(context, gesture), maker_(maker), title_(std::move(title)) {}

protected:
    void finish(std::span<const PickedPoint> picks) override;
    void preview(std::span<const PickedPoint> picks, Sketch& sketch, Legend& readout) override;

private:
    Maker maker_;
    QString title_;
};

} // namespace muster::editor
