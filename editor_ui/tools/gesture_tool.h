// Gathers the points of a gesture on the map. A subclass decides what to do with them.
#pragma once

#include "editor_ui/tools/tool_context.h"

namespace muster::editor {

enum class Gesture : std::uint8_t {
    /// Two points: a drag, or two clicks.
    Span,
    /// A click is one point, and a drag is two.
    Drop,
    /// Clicks, until Enter, a double click, a right click or a click on the first point. A drag is two.
    Corners,
    /// The path of a drag, with no snapping.
    Brush,
};

class GestureTool : public Tool {
public:
    GestureTool(ToolContext context, Gesture gesture) : context_(context), gesture_(gesture) {}

    bool click(const InputState& input) override;
    bool doubleClick(const InputState& input) override;
    bool hover(const InputState& input) override;
    Drag beginDrag(const InputState& start) override;
    void endDrag() override;
    bool key(Qt::Key key) override;
    void draw(Sketch& sketch, Legend& readout) override;

protected:
    const ToolContext& context() const { return context_; }

    /// No two points in a row are the same.
    virtual void finish(std::span<const PickedPoint> picks) = 0;
    /// `picks` ends with the pointer, and may be empty.
    virtual void preview(std::span<const PickedPoint> picks, Sketch& sketch, Legend& readout) = 0;

private:
    PickedPoint pickOf(InputState input) const;
    void add(const PickedPoint& pick);
    void end();

    ToolContext context_;
    Gesture gesture_;
    std::vector<PickedPoint> picks_;
    std::optional<PickedPoint> pointer_;
    bool endsWithDrag_ = false;
};

} // namespace muster::editor
