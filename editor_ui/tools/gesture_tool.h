// Gathers the points of a gesture on the map. What is done with them is a subclass's business.
#pragma once

#include "editor_ui/tools/stage.h"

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
    GestureTool(Stage stage, Gesture gesture) : stage_(stage), gesture_(gesture) {}

    bool click(const InputState& input) override;
    bool doubleClick(const InputState& input) override;
    bool hover(const InputState& input) override;
    Drag beginDrag(const InputState& start) override;
    void endDrag() override;
    bool key(Qt::Key key) override;
    void draw(Sketch& sketch, Legend& readout) override;

protected:
    const Stage& stage() const { return stage_; }

    /// No two points in a row are the same.
    virtual void finish(std::span<const Aim> aims) = 0;
    /// `aims` ends with the pointer, and may be empty.
    virtual void preview(std::span<const Aim> aims, Sketch& sketch, Legend& readout) = 0;

private:
    Aim aimOf(InputState input) const;
    void add(const Aim& aim);
    void end();

    Stage stage_;
    Gesture gesture_;
    std::vector<Aim> aims_;
    std::optional<Aim> pointer_;
    bool endsWithDrag_ = false;
};

} // namespace muster::editor
