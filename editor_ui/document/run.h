// The document's battle being run on a worker thread. Ask for a tick, and a frame arrives.
#pragma once

#include "editor_ui/document/document.h"
#include "editor_ui/document/frame.h"
#include "editor_ui/document/worker.h"

namespace muster::editor {

class FrameMaker;

/// The furthest that the playhead goes: more than a day at the highest tick rate.
inline constexpr Tick lastTick = 20'000'000;

/// Follows the document: an edit recomputes the run to the same tick, and the selected agent is explained.
/// Requests never queue up. When the worker comes free it takes the latest.
class Run : public QObject {
    Q_OBJECT

public:
    explicit Run(const Document& document);

    /// Null until the first one arrives.
    const std::shared_ptr<const Frame>& frame() const { return frame_; }
    /// The tick asked for, which the frame may not have reached yet.
    Tick playhead() const { return wanted_.tick; }
    int tickRate() const { return document_->scenario().sim.tickRate; }
    bool isSettled() const { return !worker_.activity(); }
    std::optional<Activity> activity() const;

    void seek(Tick tick);
    /// Where frames should sample the flow field and the cells, if at all.
    void watch(const std::optional<GroundWindow>& flow, const std::optional<GroundWindow>& cells);
    /// Stops at the tick reached.
    void cancel();

Q_SIGNALS:
    void frameChanged();
    void playheadChanged();
    void activityChanged();
    void failed(const muster::Problems& problems);

private:
    void restart();
    void refresh();
    void receive(const FrameRequest& request, const std::shared_ptr<const Frame>& frame);

    const Document* document_;
    /// Only jobs call it.
    std::shared_ptr<FrameMaker> maker_;
    FrameRequest wanted_;
    std::optional<FrameRequest> answered_;
    /// The ticks at which the present seek began, and that it has reached.
    Tick departure_ = 0;
    Tick reached_ = 0;
    /// After an edit the old frame stays up until the new run has caught up with it.
    bool catchingUp_ = false;
    std::shared_ptr<const Frame> frame_;
    Worker worker_;
};

} // namespace muster::editor
