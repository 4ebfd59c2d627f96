// The document's battle being run on a worker thread. Ask for a tick, and a frame arrives.
#pragma once

#include "editor_ui/document/document.h"
#include "editor_ui/document/frame.h"
#include "editor_ui/document/worker.h"

namespace muster::editor {

class FrameMaker;

/// How far past its first tick the playhead can go: more than a day at the highest tick rate.
inline constexpr Tick longestRunTicks = 20'000'000;

/// Follows the document: an edit recomputes the run to the same tick, and the selected agent is explained.
/// Requests never queue up. When the worker comes free it takes the latest.
class RunController : public QObject {
    Q_OBJECT

public:
    explicit RunController(const Document& document);

    /// Null until the first one arrives.
    const std::shared_ptr<const Frame>& frame() const { return frame_; }
    /// The tick asked for, which the frame may not have reached yet.
    Tick playhead() const { return wanted_.tick; }
    int tickRate() const { return document_->scenario().sim.tickRate; }
    bool isSettled() const { return !worker_.activity(); }
    std::optional<Activity> activity() const;
    /// The open save's state. Null for any other file, and while the scenario differs from the save's.
    const std::shared_ptr<const SavedState>& start() const { return start_; }
    /// The playhead stays between these two.
    Tick firstTick() const { return start_ ? start_->tick() : 0; }
    Tick lastTick() const { return firstTick() + longestRunTicks; }
    /// The battle that the run is of.
    const std::shared_ptr<const Battle>& battle() const { return battle_; }
    /// The latest tick computed so far.
    Tick furthest() const { return frame_ ? frame_->runs.latest()->history->furthest() : firstTick(); }
    /// Where the timeline ends: after a minute, or with a recording. Its length doubles whenever the playhead
    /// passes the end.
    Tick horizon() const;
    bool isCatchingUp() const { return catchingUp_; }
    /// Whether the playhead waits for ticks that have never been computed.
    bool isComputing() const { return !isSettled() && (catchingUp_ || wanted_.tick > furthest()); }

    std::optional<AgentId> agent() const { return wanted_.agent; }
    const FrameExtras& extras() const { return wanted_.extras; }
    /// Null with no fork and no comparison.
    const std::shared_ptr<const Alternative>& alternative() const { return wanted_.alternative; }
    /// Null unless a recording is open. After an edit it keeps its commands, but not its hashes.
    std::shared_ptr<const ReplayLog> replay() const;

    void seek(Tick tick);
    /// Where frames should sample the flow field and the cells, if at all.
    void watch(const std::optional<GroundWindow>& flow, const std::optional<GroundWindow>& cells);
    void setExtras(const FrameExtras& extras);
    /// A fork ends with the next edit, and either kind with the document.
    void setAlternative(std::shared_ptr<const Alternative> alternative);
    void setBudget(std::size_t bytes);
    /// Stops at the tick reached.
    void cancel();

Q_SIGNALS:
    void frameChanged();
    void playheadChanged();
    void alternativeChanged();
    /// After an edit the save's state no longer fits, so the run now starts at tick 0.
    void saveSetAside();
    void activityChanged();
    void failed(const muster::Problems& problems);

private:
    void restart();
    void refresh();
    void receive(const FrameRequest& request, const std::shared_ptr<const Frame>& frame);

    const Document* document_;
    std::shared_ptr<const Battle> battle_;
    std::shared_ptr<const SavedState> start_;
    /// Only jobs call it.
    std::shared_ptr<FrameMaker> maker_;
    FrameRequest wanted_;
    std::optional<FrameRequest> answered_;
    /// The ticks at which the present seek began, and that it has reached.
    Tick seekStart_ = 0;
    Tick reached_ = 0;
    Tick latestAsked_ = 0;
    bool isEdited_ = false;
    /// After an edit the old frame stays up until the new run has caught up with it.
    bool catchingUp_ = false;
    std::shared_ptr<const Frame> frame_;
    Worker worker_;
};

} // namespace muster::editor
