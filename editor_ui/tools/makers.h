// What each drawing tool makes of its gesture. A tool's preview is the same function, run on an empty draft.
#pragma once

#include "editor_ui/tools/stage.h"

namespace muster::editor {

struct Making {
    /// At least one, and at least two of a span.
    std::span<const Aim> aims;
    const ToolOptions& options;
    /// The document's, which a preview's draft is not.
    const Battle& battle;
    /// Of the frame on show, in seconds. An order is given then.
    double time = 0;

    Polygon corners() const;
};

/// Throws InputError for a gesture that makes nothing.
using Maker = void (*)(Draft& draft, const Making& making);

void makeWall(Draft& draft, const Making& making);
void makePolygon(Draft& draft, const Making& making);
void makeBox(Draft& draft, const Making& making);
void makeRamp(Draft& draft, const Making& making);
void makeBridge(Draft& draft, const Making& making);
void makeGate(Draft& draft, const Making& making);
void makeArea(Draft& draft, const Making& making);
void makeSculptStroke(Draft& draft, const Making& making);
void makePaintStroke(Draft& draft, const Making& making);

void makeAgents(Draft& draft, const Making& making);
void makeSpawner(Draft& draft, const Making& making);
/// These three are for the selected agents and spawners.
void makeOrder(Draft& draft, const Making& making);
void makeQueuedOrder(Draft& draft, const Making& making);
void makePatrol(Draft& draft, const Making& making);
/// For the selected orders and victory conditions or, with none, a new way for the team to win.
void makeTrigger(Draft& draft, const Making& making);
void makeViewer(Draft& draft, const Making& making);

} // namespace muster::editor
