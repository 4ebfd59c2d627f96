#include "editor_ui/viewport/overlay.h"

#include "editor_ui/viewport/agent_overlays.h"
#include "editor_ui/viewport/detail.h"
#include "editor_ui/viewport/ground_overlays.h"

namespace muster::editor {

std::span<const Overlay> overlays() {
    using enum OverlayId;
    static constexpr std::array all{
        Overlay{Flow, "flow", "Flow", "1", "The flow field that the selected agent follows", Subject::Flow,
                drawFlow},
        Overlay{Traffic, "traffic", "Traffic", "2",
                "Whom the selected agent meets, and how each traffic rule turns it", Subject::Agent,
                drawTraffic},
        Overlay{Orca, "orca", "ORCA", "3",
                "The velocities that the selected agent may take, and the one it chose", Subject::Agent,
                drawOrca},
        Overlay{Pbd, "pbd", "PBD", "4", "The selected agent's contacts, and how they corrected its step",
                Subject::Agent, drawPbd},
        Overlay{Pressure, "pressure", "Pressure", "5", "Colours every agent by how hard it is pressed",
                Subject::Crowd, drawPressure},
        Overlay{Path, "path", "Path", "6", "The route ahead of the selected agent", Subject::Agent, drawPath},
        Overlay{Lod, "lod", "LOD", "L", "Colours every agent by the level of detail that it is drawn at",
                Subject::Crowd, drawLod},
        Overlay{Sweep, "sweep", "Sweep", "G",
                "The selected agent's ground trace, and its capsule sweep against the map", Subject::Agent,
                drawSweep},
        Overlay{NavMesh, "navmesh", "Navmesh", "7", "The polygons that a walker can stand on", Subject::Map,
                drawNavMesh},
        Overlay{Clearance, "clearance", "Clearance", "8", "How far each cell is from a wall", Subject::Cells,
                drawClearance},
        Overlay{Slope, "slope", "Slope", "9", "How steep each cell is", Subject::Cells, drawSlope},
        Overlay{Cost, "cost", "Cost", "0", "What a metre of each cell costs a route", Subject::Cells,
                drawCost},
    };
    return all;
}

} // namespace muster::editor
