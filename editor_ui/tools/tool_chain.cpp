#include "editor_ui/tools/tool_chain.h"

#include <QMouseEvent>

namespace muster::editor {

void ToolChain::press(const InputState& input) {
    pressed_ = input;
    dragging_ = false;
    drag_ = {};
}

void ToolChain::move(QPointF pixel) {
    constexpr double slack = 4; // pixels that a hand may slip during a click
    if (!pressed_) {
        return;
    }
    InputState input = *pressed_;
    if (!dragging_ && (pixel - input.pixel).manhattanLength() > slack) {
        dragging_ = true;
        offer([&](Tool& tool) { return (drag_ = tool.beginDrag(input)) != nullptr; });
    }
    if (drag_) {
        input.pixel = pixel;
        drag_(input);
    }
}

void ToolChain::release(Qt::MouseButton button) {
    if (!pressed_ || pressed_->button != button) {
        return;
    }
    const InputState input = *pressed_;
    pressed_.reset();
    if (!dragging_) {
        offer([&](Tool& tool) { return tool.click(input); });
    }
}

void ToolChain::doubleClick(const InputState& input) {
    offer([&](Tool& tool) {
        const bool taken = tool.doubleClick(input);
        if (taken) {
            // The second press is then no click of its own.
            pressed_.reset();
        }
        return taken;
    });
}

void ToolChain::scroll(const InputState& input, double notches) {
    offer([&](Tool& tool) { return tool.scroll(input, notches); });
}

bool ToolChain::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* pointer = dynamic_cast<QSinglePointEvent*>(event);
    if (pointer == nullptr) {
        return false;
    }
    const InputState input{pointer->position(), pointer->button(), pointer->modifiers()};
    if (const auto* wheel = dynamic_cast<QWheelEvent*>(event)) {
        scroll(input, wheel->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep});
    } else if (event->type() == QEvent::MouseButtonPress) {
        press(input);
    } else if (event->type() == QEvent::MouseMove) {
        move(input.pixel);
    } else if (event->type() == QEvent::MouseButtonRelease) {
        release(input.button);
    } else if (event->type() == QEvent::MouseButtonDblClick) {
        doubleClick(input);
    }
    return false;
}

void ToolChain::offer(const std::function<bool(Tool&)>& gesture) {
    for (const auto& tool : tools_) {
        if (gesture(*tool)) {
            return;
        }
    }
}

} // namespace muster::editor
