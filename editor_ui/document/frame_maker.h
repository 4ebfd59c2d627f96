// The worker's side of a run: it owns the timeline, and turns requests into frames.
#pragma once

#include "core/timeline/timeline.h"
#include "editor_ui/document/ground_samplers.h"

#include <stop_token>

namespace muster::editor {

class FrameMaker {
public:
    /// Does no work yet, so any thread may call it.
    explicit FrameMaker(Battle battle) : battle_(std::make_shared<Battle>(std::move(battle))) {}

    /// Steps for a fraction of a second at most, so the frame may be of an earlier tick. Ask again to go on.
    std::shared_ptr<const Frame> make(const FrameRequest& request, const std::stop_token& stop);

private:
    void advance(const FrameRequest& request, const std::stop_token& stop);

    std::shared_ptr<const Battle> battle_;
    std::unique_ptr<Timeline> timeline_;
    /// Kept, because explaining a tick again means going back to the one before.
    std::optional<Explanation> explanation_;
    Chronicle chronicle_;
    FlowSampler flow_;
    CellSampler cells_;
};

} // namespace muster::editor
