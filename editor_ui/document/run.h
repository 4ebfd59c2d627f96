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
    /// The latest tick computed so far.
    Tick furthest() const { return frame_ ? frame_->courses.latest()->history->furthest() : 0; }
    /// Where the timeline ends: after a minute, or with a recording. It doubles whenever the playhead passes
    /// it.
    Tick horizon() const;
    bool isCatchingUp() const { return catchingUp_; }
    /// Whether the playhead waits for ticks that have never been computed.
    bool isComputing() const { return !isSettled() && (catchingUp_ || wanted_.tick > furthest()); }

    std::optional<AgentId> agent() const { return wanted_.agent; }
    const Wishes& wishes() const { return wanted_.wishes; }
    /// Null with no fork and no comparison.
    const std::shared_ptr<const Alternative>& alternative() const { return wanted_.alternative; }
    /// Null unless a recording is open. After an edit it keeps its commands, but not its hashes.
    std::shared_ptr<const ReplayLog> replay() const;

    void seek(Tick tick);
    /// Where frames should sample the flow field and the cells, if at all.
    void watch(const std::optional<GroundWindow>& flow, const std::optional<GroundWindow>& cells);
    void setWishes(const Wishes& wishes);
    /// A fork ends with the next edit, and either kind with the document.
    void setAlternative(std::shared_ptr<const Alternative> alternative);
    void setBudget(std::size_t bytes);
    /// Stops at the tick reached.
    void cancel();

Q_SIGNALS:
    void frameChanged();
    void playheadChanged();
    void alternativeChanged();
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
    Tick latestAsked_ = 0;
    bool isEdited_ = false;
    /// After an edit the old frame stays up until the new run has caught up with it.
    bool catchingUp_ = false;
    std::shared_ptr<const Frame> frame_;
    Worker worker_;
};

} // namespace muster::editor
