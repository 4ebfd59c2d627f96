#include "editor_ui/viewport/overlay.h"

#include "editor_ui/viewport/agent_overlays.h"
#include "editor_ui/viewport/detail.h"
#include "editor_ui/viewport/ground_overlays.h"
#include "editor_ui/viewport/logic_levels.h"

namespace muster::editor {
namespace {

/// Past the last overlay, its name is null.
constexpr Overlay overlayRow(OverlayId id) {
    using enum OverlayId;
    switch (id) {
    case Flow:
        return {id,      "flow", "Flow", "1", "The flow field that the selected agent follows", Subject::Flow,
                drawFlow};
    case Traffic:
        return {id,
                "traffic",
                "Traffic",
                "2",
                "Whom the selected agent meets, and how each traffic rule turns it",
                Subject::Agent,
                drawTraffic};
    case Orca:
        return {id,
                "orca",
                "ORCA",
                "3",
                "The velocities that the selected agent may take, and the one it chose",
                Subject::Agent,
                drawOrca};
    case Pbd:
        return {id,
                "pbd",
                "PBD",
                "4",
                "The selected agent's contacts, and how they corrected its step",
                Subject::Agent,
                drawPbd};
    case Pressure:
        return {id,
                "pressure",
                "Pressure",
                "5",
                "Colours every agent by how hard it is pressed",
                Subject::Crowd,
                drawPressure};
    case Path:
        return {id, "path", "Path", "6", "The route ahead of the selected agent", Subject::Agent, drawPath};
    case Lod:
        return {id,
                "lod",
                "LOD",
                "L",
                "Colours every agent by the level of detail that it is drawn at",
                Subject::Crowd,
                drawLod};
    case LogicLod:
        return {id,
                "logic_lod",
                "Logic LOD",
                "Shift+L",
                "Colours every agent by how often it thinks and moves in full",
                Subject::Crowd,
                drawLogicLod};
    case Sweep:
        return {id,
                "sweep",
                "Sweep",
                "G",
                "The selected agent's ground trace, and its capsule sweep against the map",
                Subject::Agent,
                drawSweep};
    case NavMesh:
        return {id,           "navmesh",  "Navmesh", "7", "The polygons that a walker can stand on",
                Subject::Map, drawNavMesh};
    case Clearance:
        return {
            id,           "clearance", "Clearance", "8", "How far each cell is from a wall", Subject::Cells,
            drawClearance};
    case Slope:
        return {id, "slope", "Slope", "9", "How steep each cell is", Subject::Cells, drawSlope};
    case Cost:
        return {id, "cost", "Cost", "0", "What a metre of each cell costs a route", Subject::Cells, drawCost};
    }
    return {};
}

} // namespace

std::span<const Overlay> overlays() {
    static const std::vector<Overlay> all = [] {
        std::vector<Overlay> rows;
        for (Overlay row = overlayRow({}); row.name != nullptr;
             row = overlayRow(static_cast<OverlayId>(rows.size()))) {
            rows.push_back(row);
        }
        return rows;
    }();
    return all;
}

} // namespace muster::editor
