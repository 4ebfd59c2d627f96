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
    /// What an explanation and an insight depend on.
    struct Question {
        const Timeline* timeline = nullptr;
        Tick tick = 0;
        std::optional<AgentId> agent;
        bool jam = false;
        bool timed = false;

        bool operator==(const Question&) const = default;
    };

    std::shared_ptr<const Frame> asRecorded(std::shared_ptr<Frame> frame,
                                            std::optional<AgentId> selected) const;
    void adopt(const std::shared_ptr<const Alternative>& alternative);
    void advance(Timeline& timeline, const Question& question, const Timeline::Progress& inTime);
    void takeLastStep(Timeline& timeline, const Question& question);
    void sampleGround(Frame& frame, const Simulation& simulation, const FrameRequest& request);

    std::shared_ptr<const Battle> battle_;
    std::shared_ptr<const ReplayLog> replay_;
    std::shared_ptr<const SavedState> start_;
    std::shared_ptr<const Alternative> alternative_;
    RunPair runs_;
    std::unique_ptr<Timeline> original_;
    std::unique_ptr<Timeline> other_;

    /// Kept, because answering again means going back to the tick before.
    Question answered_;
    std::optional<Explanation> explanation_;
    StepDetails details_;

    /// For the overlays, and for the flow panel.
    std::array<FlowSampler, 2> flow_;
    std::array<CellSampler, 2> cells_;
};

} // namespace muster::editor
