// What the mouse does. Tools see plain input, never Qt's events, so they work without a window.
#pragma once

#include <QPointF>

#include <functional>

namespace muster::editor {

struct InputState {
    QPointF pixel;
    /// The button that began the gesture.
    Qt::MouseButton button = Qt::NoButton;
    Qt::KeyboardModifiers modifiers = Qt::NoModifier;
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
    /// `start` is the input when the button went down. Empty to decline.
    virtual Drag beginDrag(const InputState& /*start*/) { return {}; }
};

} // namespace muster::editor
