// The tools that the user chooses among. To the chain it is one tool: the current one.
#pragma once

#include "core/base/enums.h"
#include "editor_ui/tools/gesture_tool.h"
#include "editor_ui/tools/makers.h"
#include "editor_ui/tools/marks.h"

namespace muster::editor {

enum class ToolId : std::uint8_t {
    Look,
    Select,
    Wall,
    Polygon,
    Box,
    Ramp,
    Bridge,
    Gate,
    Rampart,
    Tower,
    Stairs,
    Gatehouse,
    Link,
    Area,
    Sculpt,
    Paint,
    Agents,
    Spawner,
    Build,
    Order,
    Patrol,
    Trigger,
    Viewer,
    Measure,
    Probe,
};

/// The name of its action and its icon.
constexpr std::string_view enumName(ToolId tool) {
    switch (tool) {
    case ToolId::Look:
        return "look";
    case ToolId::Select:
        return "select";
    case ToolId::Wall:
        return "wall";
    case ToolId::Polygon:
        return "polygon";
    case ToolId::Box:
        return "box";
    case ToolId::Ramp:
        return "ramp";
    case ToolId::Bridge:
        return "bridge";
    case ToolId::Gate:
        return "gate";
    case ToolId::Rampart:
        return "rampart";
    case ToolId::Tower:
        return "tower";
    case ToolId::Stairs:
        return "stairs";
    case ToolId::Gatehouse:
        return "gatehouse";
    case ToolId::Link:
        return "link";
    case ToolId::Area:
        return "area";
    case ToolId::Sculpt:
        return "sculpt";
    case ToolId::Paint:
        return "paint";
    case ToolId::Agents:
        return "agents";
    case ToolId::Spawner:
        return "spawner";
    case ToolId::Build:
        return "build";
    case ToolId::Order:
        return "order";
    case ToolId::Patrol:
        return "patrol";
    case ToolId::Trigger:
        return "trigger";
    case ToolId::Viewer:
        return "viewer";
    case ToolId::Measure:
        return "measure";
    case ToolId::Probe:
        return "probe";
    }
    return {};
}

struct ToolInfo {
    ToolId id{};

    const char* title = nullptr;
    const char* keys = nullptr;
    /// How to use it, in a line.
    const char* hint = nullptr;
    Options options;
    /// For a tool that makes something.
    Maker maker = nullptr;
    Gesture gesture{};
    const char* editTitle = nullptr;
};

/// In the order of `ToolId`.
std::span<const ToolInfo> toolInfos();

/// What a tool starts with.
OwnOptions defaultOptionsOf(ToolId tool);

class Toolbox : public QObject {
    Q_OBJECT

public:
    Toolbox(Document& document, View& view, const Checker& checker);

    const ToolInfo& current() const { return toolInfos()[indexOf(current_)]; }
    void use(ToolId tool);
    Tool& tool(ToolId id) const { return *tools_.at(indexOf(id)); }
    Marks& marks() { return marks_; }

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
    EnumArray<ToolId, OwnOptions> ownOptions_;
    /// As of the last edit. The chosen archetype keeps its number when an edit changes its id.
    Numbering<ArchetypeId> numbering_;
    ToolContext context_;
    Marks marks_;
    std::vector<std::unique_ptr<Tool>> tools_;
    ToolId current_ = ToolId::Look;
};

} // namespace muster::editor
