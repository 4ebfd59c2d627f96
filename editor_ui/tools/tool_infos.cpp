// A new tool that makes something is a function in makers.h and a row here.
#include "editor_ui/tools/tool_infos.h"

namespace muster::editor {
namespace {

constexpr Options snapOption = Option::Snap;
constexpr Options armyOptions = snapOption | Option::Archetype | Option::Team | Option::Squad;
constexpr std::array allTools{
    ToolInfo{ToolId::Look,
             "Look",
             "Q",
             "Click an agent to inspect it. Drag pans, right drag orbits, the wheel zooms, Space plays.",
             {}},
    ToolInfo{ToolId::Select, "Select", "V",
             "Click or drag a box; Shift adds. Right click gives an order. Right drag orbits; with Shift "
             "it pans.",
             snapOption | Option::Order | Option::Formation},
    ToolInfo{ToolId::Wall, "Wall", "W", "Drag a wall, or click its corners and press Enter.",
             snapOption | Option::Height | Option::Thickness, makeWall, Gesture::Corners, "Draw a wall"},
    ToolInfo{ToolId::Polygon, "Polygon", "P", "Drag a solid rectangle, or click any corners and press Enter.",
             snapOption | Option::Height, makePolygon, Gesture::Corners, "Draw a polygon"},
    ToolInfo{ToolId::Box, "Box", "B", "Drag from corner to corner. Agents can stand on a box.",
             snapOption | Option::Height, makeBox, Gesture::Span, "Draw a box"},
    ToolInfo{ToolId::Ramp, "Ramp", "R",
             "Drag from its foot to its top. On level ground it rises by the height.",
             snapOption | Option::Height | Option::Width, makeRamp, Gesture::Span, "Draw a ramp"},
    ToolInfo{ToolId::Bridge, "Bridge", "Shift+B", "Drag from one bank, or one box, to the other.",
             snapOption | Option::Width, makeBridge, Gesture::Span, "Draw a bridge"},
    ToolInfo{ToolId::Gate, "Gate", "Shift+G",
             "Drag across a gap in a wall. With health, it can be broken down.",
             snapOption | Option::Height | Option::Thickness, makeGate, Gesture::Span, "Draw a gate"},
    ToolInfo{ToolId::Rampart, "Rampart", "Shift+R",
             "Click its corners and press Enter, or click the first again to close it. The arrows point "
             "outside.",
             snapOption | Option::Height | Option::Width, makeRampart, Gesture::Corners, "Draw a rampart"},
    ToolInfo{ToolId::Tower, "Tower", "I", "Click at a rampart. Near a corner, the tower takes the corner.",
             snapOption | Option::Radius | Option::Rise, makeTower, Gesture::Drop, "Add a tower"},
    ToolInfo{ToolId::Stairs, "Stairs", "Shift+S",
             "Click where they should reach a rampart's walkway from the inside.", snapOption | Option::Width,
             makeStairs, Gesture::Drop, "Add stairs"},
    ToolInfo{ToolId::Gatehouse, "Gatehouse", "N",
             "Click at a rampart for a passage, with a gate that can be broken down.",
             snapOption | Option::Height | Option::Width, makeGatehouse, Gesture::Drop, "Add a gatehouse"},
    ToolInfo{ToolId::Link, "Link", "J",
             "Click at a rampart for a ladder, or drag a link of the chosen kind between any two places.",
             snapOption | Option::Link, makeLink, Gesture::Drop, "Add a link"},
    ToolInfo{ToolId::Area, "Area", "Shift+C",
             "Drag a rectangle of road, mud or water, or click corners and press Enter.",
             snapOption | Option::Area, makeArea, Gesture::Corners, "Draw an area"},
    ToolInfo{ToolId::Sculpt, "Sculpt", "S",
             "Drag over the ground. Flatten takes the height where the drag starts.",
             Options(Option::Sculpt) | Option::Radius, makeSculptStroke, Gesture::Brush, "Sculpt"},
    ToolInfo{ToolId::Paint, "Paint", "C", "Drag to paint ground that routes seek or avoid. Plain erases.",
             Options(Option::Area) | Option::Radius, makePaintStroke, Gesture::Brush, "Paint"},
    ToolInfo{ToolId::Agents, "Agents", "U", "Click for one agent, or drag out a formation's front rank.",
             armyOptions | Option::Ranks, makeAgents, Gesture::Drop, "Place agents"},
    ToolInfo{ToolId::Spawner, "Spawner", "Shift+U",
             "Click for a square of agents, or drag out its front rank.", armyOptions | Option::Count,
             makeSpawner, Gesture::Drop, "Place a spawner"},
    ToolInfo{ToolId::Build, "Build", "Shift+W",
             "Click for one structure, or drag a line of them. E and Shift+E turn it.",
             snapOption | Option::Structure | Option::Team | Option::Yaw},
    ToolInfo{ToolId::Order, "Waypoints", "O",
             "Click the selected agents' waypoints and press Enter. The order is given at the tick on show.",
             snapOption | Option::Order | Option::Formation, makeOrder, Gesture::Corners, "Give an order"},
    ToolInfo{ToolId::Patrol, "Patrol", "Shift+O",
             "Click the points that the selected agents go round, and press Enter.",
             snapOption | Option::Formation, makePatrol, Gesture::Corners, "Give a patrol route"},
    ToolInfo{ToolId::Trigger, "Trigger area", "Shift+T",
             "Drag a rectangle. When the team enters it, the selected order or spawner fires; with "
             "none selected, the team wins.",
             snapOption | Option::Team, makeTrigger, Gesture::Span, "Draw a trigger area"},
    ToolInfo{ToolId::Viewer, "Viewer", "Shift+V",
             "Click, or drag the way it looks. Agents far from all viewers think less often.", snapOption,
             makeViewer, Gesture::Drop, "Place a viewer"},
    ToolInfo{ToolId::Measure, "Measure", "M", "Drag between two points.", snapOption},
    ToolInfo{ToolId::Probe, "Route probe", "Shift+M",
             "Drag between two points to see the archetype's route, or what stops it.",
             snapOption | Option::Archetype | Option::Team},
};
static_assert(std::ranges::equal(allTools, enumValues<ToolId>, {}, &ToolInfo::id),
              "each tool needs a row, in order");

} // namespace

std::span<const ToolInfo> toolInfos() {
    return allTools;
}

PerToolOptions defaultOptionsOf(ToolId tool) {
    switch (tool) {
    case ToolId::Rampart:
        return {.height = RampartSpec().height, .width = RampartSpec().width};
    case ToolId::Tower:
        return {.radius = TowerSpec().radius};
    case ToolId::Stairs:
        return {.width = StairsSpec().width};
    case ToolId::Gatehouse:
        return {.height = GatehouseSpec().height, .width = GatehouseSpec().width};
    default:
        return {};
    }
}

} // namespace muster::editor
