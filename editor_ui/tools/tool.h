// What the mouse does. Tools see plain input, never Qt's events, so they work without a window.
#pragma once

#include "editor_ui/viewport/legend.h"
#include "editor_ui/viewport/sketch.h"

#include <QPointF>

#include <functional>

namespace muster::editor {

struct InputState {
    QPointF pixel;
    /// The button that began the gesture.
    Qt::MouseButton button = Qt::NoButton;
    Qt::KeyboardModifiers modifiers = Qt::NoModifier;

    /// Alt and the other buttons belong to the camera.
    bool isPlainLeft() const { return button == Qt::LeftButton && !modifiers.testFlag(Qt::AltModifier); }
    bool adds() const { return modifiers.testFlag(Qt::ShiftModifier); }
    bool snaps() const { return !modifiers.testFlag(Qt::ControlModifier); }
};

/// Each handler says whether it took the gesture. If not, the next tool is offered it.
class Tool {
public:
    /// Called for each move until the button is let go.
    using Drag = std::function<void(const InputState&)>;

    virtual ~Tool() = default;

    virtual bool click(const InputState& /*input*/) { return false; }
    virtual bool doubleClick(const InputState& /*input*/) { return false; }
    virtual bool scroll(const InputState& /*input*/, double /*notches*/) { return false; }
    /// The pointer moved with no button down.
    virtual bool hover(const InputState& /*input*/) { return false; }
    /// `start` is the input when the button went down. Empty to decline.
    virtual Drag beginDrag(const InputState& /*start*/) { return {}; }
    /// A drag changes the document only here, so it is one step of the history and can be given up.
    virtual void endDrag() {}
    /// Escape gives up what is under way, Enter finishes it, and Backspace takes a point back.
    virtual bool key(Qt::Key /*key*/) { return false; }

    /// Shows what is under way. `readout` is given a note if there is something to measure or to say.
    virtual void draw(Sketch& /*sketch*/, Legend& /*readout*/) {}
};

} // namespace muster::editor
