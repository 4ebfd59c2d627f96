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

/// A right click with agents or spawners selected: attacks the enemy or the gate there, or else goes there.
/// With Shift it adds a waypoint. Returns whether anything was selected that can take an order.
bool orderByClick(const ToolContext& context, const InputState& input);

} // namespace muster::editor
