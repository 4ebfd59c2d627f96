// What each drawing tool makes of its gesture. A tool's preview is the same function, run on a draft that is
// almost empty.
#pragma once

#include "editor_ui/tools/tool_context.h"

namespace muster::editor {

struct MakerInput {
    /// At least one, and at least two of a span.
    std::span<const PickedPoint> picks;
    const ToolOptions& options;
    /// The document's, which a preview's draft is not.
    const Battle& battle;
    /// Of the frame on show, in seconds. An order is given then.
    double time = 0;
    /// Throws InputError unless the map is baked.
    std::function<const BuildSite&()> buildSite;

    Polygon corners() const;
};

/// It refers to `picks` and to the context, which must outlive it.
MakerInput makerInputOf(const ToolContext& context, std::span<const PickedPoint> picks);

/// Throws InputError for a gesture that makes nothing.
using Maker = void (*)(Draft& draft, const MakerInput& input);

void makeWall(Draft& draft, const MakerInput& input);
void makePolygon(Draft& draft, const MakerInput& input);
void makeBox(Draft& draft, const MakerInput& input);
void makeRamp(Draft& draft, const MakerInput& input);
void makeBridge(Draft& draft, const MakerInput& input);
void makeGate(Draft& draft, const MakerInput& input);
void makeArea(Draft& draft, const MakerInput& input);
void makeSculptStroke(Draft& draft, const MakerInput& input);
void makePaintStroke(Draft& draft, const MakerInput& input);

void makeRampart(Draft& draft, const MakerInput& input);
void makeTower(Draft& draft, const MakerInput& input);
void makeStairs(Draft& draft, const MakerInput& input);
/// With a gate in its passage.
void makeGatehouse(Draft& draft, const MakerInput& input);
void makeLink(Draft& draft, const MakerInput& input);

void makeAgents(Draft& draft, const MakerInput& input);
void makeSpawner(Draft& draft, const MakerInput& input);
/// These three are for the selected agents and spawners.
void makeOrder(Draft& draft, const MakerInput& input);
void makeQueuedOrder(Draft& draft, const MakerInput& input);
void makePatrol(Draft& draft, const MakerInput& input);
/// For the selected orders, spawners and victory conditions or, with none, a new way to win.
void makeTrigger(Draft& draft, const MakerInput& input);
void makeViewer(Draft& draft, const MakerInput& input);

} // namespace muster::editor
