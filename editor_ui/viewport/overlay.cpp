#include "editor_ui/viewport/overlay.h"

#include "editor_ui/viewport/agent_overlays.h"
#include "editor_ui/viewport/crowd_overlays.h"
#include "editor_ui/viewport/ground_overlays.h"

namespace muster::editor {
namespace {

/// Past the last overlay, its name is null.
constexpr Overlay overlayRow(OverlayId id) {
    using enum OverlayId;
    const auto row = [id](auto... fields) { return Overlay{id, fields...}; };
    switch (id) {
    case Flow:
        return row("flow", "Flow", "1", "The flow field that the selected agent follows",
                   OverlaySubject::Flow, drawFlow);
    case Traffic:
        return row("traffic", "Traffic", "2",
                   "Whom the selected agent meets, and how each traffic rule turns it", OverlaySubject::Agent,
                   drawTraffic);
    case Orca:
        return row("orca", "ORCA", "3",
                   "The velocities that the selected agent may take, and the one it chose",
                   OverlaySubject::Agent, drawOrca);
    case Pbd:
        return row("pbd", "PBD", "4", "The selected agent's contacts, and how they corrected its step",
                   OverlaySubject::Agent, drawPbd);
    case Pressure:
        return row("pressure", "Pressure", "5", "Colours every agent by how hard it is pressed",
                   OverlaySubject::Crowd, drawPressure);
    case Path:
        return row("path", "Path", "6", "The route ahead of the selected agent", OverlaySubject::Agent,
                   drawPath);
    case Lod:
        return row("lod", "LOD", "L", "Colours every agent by the level of detail that it is drawn at",
                   OverlaySubject::Crowd, drawLod);
    case LogicLod:
        return row("logic_lod", "Logic LOD", "Shift+L",
                   "Colours every agent by how often it thinks and moves in full", OverlaySubject::Crowd,
                   drawLogicLod);
    case Sweep:
        return row("sweep", "Sweep", "G",
                   "The selected agent's ground trace, and its capsule sweep against the map",
                   OverlaySubject::Agent, drawSweep);
    case NavMesh:
        return row("navmesh", "Navmesh", "7", "The polygons that a walker can stand on", OverlaySubject::Map,
                   drawNavMesh);
    case Clearance:
        return row("clearance", "Clearance", "8", "How far each cell is from a wall", OverlaySubject::Cells,
                   drawClearance);
    case Slope:
        return row("slope", "Slope", "9", "How steep each cell is", OverlaySubject::Cells, drawSlope);
    case Cost:
        return row("cost", "Cost", "0", "What a metre of each cell costs a route", OverlaySubject::Cells,
                   drawCost);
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
