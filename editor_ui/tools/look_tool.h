// Never edits. A click selects the agent under the pointer, or nothing. A double click goes to it.
#pragma once

#include "editor_ui/document/document.h"
#include "editor_ui/tools/tool.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

class LookTool final : public Tool {
public:
    LookTool(Document& document, View& view) : document_(&document), view_(&view) {}

    bool click(const InputState& input) override;
    bool doubleClick(const InputState& input) override;

private:
    Document* document_;
    View* view_;
};

} // namespace muster::editor
