// Pans, orbits and zooms. It goes last in the chain, and takes any drag that no other tool wants.
#pragma once

#include "editor_ui/tools/tool.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

class CameraTool final : public Tool {
public:
    explicit CameraTool(View& view) : view_(&view) {}

    bool scroll(const InputState& input, double notches) override;
    Drag beginDrag(const InputState& start) override;

private:
    View* view_;
};

} // namespace muster::editor
