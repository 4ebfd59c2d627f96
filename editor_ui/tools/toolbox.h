// The tools that the user chooses among. To the chain it is one tool: the current one.
#pragma once

#include "core/base/enums.h"
#include "editor_ui/tools/object_marks.h"
#include "editor_ui/tools/tool_infos.h"

namespace muster::editor {

class Toolbox : public QObject {
    Q_OBJECT

public:
    Toolbox(Document& document, View& view, const Checker& checker);

    const ToolInfo& current() const { return toolInfos()[indexOf(current_)]; }
    void use(ToolId tool);
    Tool& tool(ToolId id) const { return *tools_.at(indexOf(id)); }
    ObjectMarks& marks() { return marks_; }

    const ToolOptions& options() const { return options_; }
    void setOptions(ToolOptions options);

    /// For the chain. It passes gestures to the current tool, and turns a right click that the tool ignores
    /// into an order.
    std::unique_ptr<Tool> makeProxy();

Q_SIGNALS:
    void toolChanged();
    void optionsChanged();
    /// The build tool was chosen or used, and the scenario has no structure archetype.
    void structureNeeded();

private:
    class Proxy;

    void followDocument();

    ToolOptions options_;
    /// Each tool's, as it was left. The current tool's are in `options_`.
    EnumArray<ToolId, PerToolOptions> perToolOptions_;
    /// As of the last edit. The chosen archetype keeps its number when an edit changes its id.
    Numbering<ArchetypeId> numbering_;
    ToolContext context_;
    ObjectMarks marks_;
    std::vector<std::unique_ptr<Tool>> tools_;
    ToolId current_ = ToolId::Look;
};

} // namespace muster::editor
