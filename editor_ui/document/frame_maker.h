// The worker's side of a run: it owns the playhead's timelines, and turns requests into frames.
#pragma once

#include "editor_ui/document/ground_samplers.h"

#include <stop_token>

namespace muster::editor {

class FrameMaker {
public:
    /// Does no work yet, so any thread may call it. `replay` and `start` may be null.
    FrameMaker(std::shared_ptr<const Battle> battle, std::shared_ptr<const ReplayLog> replay,
               std::shared_ptr<const SavedState> start)
        : battle_(std::move(battle)), replay_(std::move(replay)), start_(std::move(start)) {}

    /// Steps for a fraction of a second at most, so the frame may be of an earlier tick. Ask again to go on.
    std::shared_ptr<const Frame> make(const FrameRequest& request, const std::stop_token& stop);

private:
    struct Samplers {
        FlowSampler flow;
        CellSampler cells;
    };

    /// What the explanation and the details of a step depend on.
    struct StepQuery {
        const Timeline* timeline = nullptr;
        Tick tick = 0;
        std::optional<AgentId> agent;
        bool jam = false;
        bool timed = false;

        bool operator==(const StepQuery&) const = default;
    };

    std::shared_ptr<const Frame> asRecorded(std::shared_ptr<Frame> frame,
                                            std::optional<AgentId> selected) const;
    void adopt(const std::shared_ptr<const Alternative>& alternative);
    void advance(Timeline& timeline, const StepQuery& query, const Timeline::Progress& inTime);
    void takeLastStep(Timeline& timeline, const StepQuery& query);
    void sampleGround(Frame& frame, const Simulation& simulation, const FrameRequest& request);

    std::shared_ptr<const Battle> battle_;
    std::shared_ptr<const ReplayLog> replay_;
    std::shared_ptr<const SavedState> start_;
    std::shared_ptr<const Alternative> alternative_;
    RunPair runs_;
    std::unique_ptr<Timeline> original_;
    std::unique_ptr<Timeline> other_;

    /// The last query and its results are kept, since working them out again means going back a tick.
    StepQuery answered_;
    std::optional<Explanation> explanation_;
    StepDetails details_;

    /// The overlays and the flow panel look at different ground, so each has its own.
    Samplers overlaySamplers_;
    Samplers panelSamplers_;
};

} // namespace muster::editor
