// Tells clicks from drags, and offers each to the tools in turn.
#pragma once

#include "editor_ui/tools/tool.h"

#include <QObject>

#include <memory>
#include <optional>
#include <vector>

namespace muster::editor {

/// Install it as an event filter on the viewport's window for the mouse, and on its widget for the keys.
class ToolChain : public QObject {
public:
    /// Earlier tools get the first offer.
    void add(std::unique_ptr<Tool> tool) { tools_.push_back(std::move(tool)); }

    void press(const InputState& input);
    void move(QPointF pixel, Qt::KeyboardModifiers modifiers = {});
    void release(Qt::MouseButton button);
    void doubleClick(const InputState& input);
    void scroll(const InputState& input, double notches);
    /// Returns whether a tool took it.
    bool key(Qt::Key key);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool offer(const std::function<bool(Tool&)>& gesture);

    std::vector<std::unique_ptr<Tool>> tools_;
    std::optional<InputState> pressed_;
    bool dragging_ = false;
    Tool* dragger_ = nullptr;
    Tool::Drag drag_;
};

} // namespace muster::editor
