// The overlays: what each is called, what it reads, and the function that draws it.
#pragma once

#include "editor_ui/document/frame.h"
#include "editor_ui/viewport/legend.h"
#include "editor_ui/viewport/sketch.h"

namespace muster::editor {

class View;

enum class OverlayId : std::uint8_t {
    Flow,
    Traffic,
    Orca,
    Pbd,
    Pressure,
    Path,
    Lod,
    LogicLod,
    Sweep,
    NavMesh,
    Clearance,
    Slope,
    Cost
};

/// An overlay is drawn again only when its subject changes.
enum class OverlaySubject : std::uint8_t {
    Agent, ///< The selected one. It is drawn in front of everything.
    Crowd, ///< These colour the agents, so only one is on at a time.
    Flow,
    Cells, ///< These cover the ground, so only one is on at a time.
    Map,
};

struct Overlay {
    OverlayId id{};
    /// On the command line, and of its icon.
    const char* name = nullptr;
    const char* title = nullptr;
    /// Its shortcut.
    const char* key = nullptr;
    const char* help = nullptr;
    OverlaySubject subject{};
    /// Called only when the view has a frame. The caller gives the legend its title.
    Legend (*draw)(const View& view, Sketch& sketch) = nullptr;

    /// A picture from a stored frame holds little but where the agents are.
    bool canShow(const Frame& frame) const {
        return !frame.isPicture || id == OverlayId::Lod || subject == OverlaySubject::Map;
    }
};

/// In the order of `OverlayId`.
std::span<const Overlay> overlays();

inline const Overlay& overlayOf(OverlayId id) {
    return overlays()[indexOf(id)];
}

} // namespace muster::editor
