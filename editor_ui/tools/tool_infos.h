// The list of tools: the name, keys, hint and options of each, and what it makes.
#pragma once

#include "editor_ui/tools/gesture_tool.h"
#include "editor_ui/tools/makers.h"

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
PerToolOptions defaultOptionsOf(ToolId tool);

} // namespace muster::editor
