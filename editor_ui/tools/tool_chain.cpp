#include "editor_ui/tools/tool_chain.h"

#include <QMouseEvent>

namespace muster::editor {

void ToolChain::press(const InputState& input) {
    if (drag_) {
        dragger_->key(Qt::Key_Escape);
    }
    pressed_ = input;
    dragging_ = false;
    drag_ = {};
}

void ToolChain::move(QPointF pixel, Qt::KeyboardModifiers modifiers) {
    constexpr double slack = 4; // pixels that a hand may slip during a click
    if (!pressed_) {
        offer([&](Tool& tool) { return tool.hover({pixel, Qt::NoButton, modifiers}); });
        return;
    }
    InputState input = *pressed_;
    if (!dragging_ && (pixel - input.pixel).manhattanLength() > slack) {
        dragging_ = true;
        offer([&](Tool& tool) {
            dragger_ = &tool;
            return (drag_ = tool.beginDrag(input)) != nullptr;
        });
    }
    if (drag_) {
        input.pixel = pixel;
        input.modifiers = modifiers;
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
    } else if (std::exchange(drag_, {})) {
        dragger_->endDrag();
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

bool ToolChain::key(Qt::Key key) {
    if (key == Qt::Key_Escape) {
        drag_ = {};
    }
    return offer([&](Tool& tool) { return tool.key(key); });
}

bool ToolChain::eventFilter(QObject* watched, QEvent* event) {
    if (watched->isWidgetType()) {
        const auto* typed = dynamic_cast<QKeyEvent*>(event);
        return typed != nullptr && event->type() == QEvent::KeyPress &&
               key(static_cast<Qt::Key>(typed->key()));
    }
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
        move(input.pixel, input.modifiers);
    } else if (event->type() == QEvent::MouseButtonRelease) {
        release(input.button);
    } else if (event->type() == QEvent::MouseButtonDblClick) {
        doubleClick(input);
    }
    return false;
}

bool ToolChain::offer(const std::function<bool(Tool&)>& gesture) {
    return std::ranges::any_of(tools_, [&](const auto& tool) { return gesture(*tool); });
}

} // namespace muster::editor
