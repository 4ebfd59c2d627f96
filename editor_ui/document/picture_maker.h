// Makes what the viewport draws of a tick from a run's stored frames, with no simulation.
#pragma once

#include "editor_ui/document/frame.h"

namespace muster::editor {

/// One thread calls it at a time.
class PictureMaker {
public:
    explicit PictureMaker(RunPair runs);

    /// Null if the run on show has no frame of that tick, or if that frame is damaged.
    std::shared_ptr<Frame> make(Tick tick, std::optional<AgentId> selected);

private:
    const DrawnFrame* frameOf(const std::shared_ptr<const SharedRun>& sharedRun, Tick tick);

    RunPair runs_;
    std::map<const SharedRun*, FrameReader> readers_;
};

} // namespace muster::editor
