// The document's battle being run on a worker thread. Ask for a tick, and a frame arrives.
#pragma once

#include "editor_ui/document/document.h"
#include "editor_ui/document/frame.h"
#include "editor_ui/document/picture_feed.h"
#include "editor_ui/document/scratch_folder.h"
#include "editor_ui/document/worker.h"

#include <QElapsedTimer>

namespace muster::editor {

class FrameMaker;

/// How far past its first tick the playhead can go: more than a day at the highest tick rate.
inline constexpr Tick longestRunTicks = 20'000'000;

/// Follows the document: an edit recomputes the run to the same tick, and the selected agent is explained.
/// Requests never queue up. When the worker comes free it takes the latest. While a tick that has a stored
/// frame is being computed again, its picture is shown first.
class RunController : public QObject {
    Q_OBJECT

public:
    explicit RunController(const Document& document);

    /// Null until the first one arrives.
    const std::shared_ptr<const Frame>& frame() const { return frame_; }
    /// What to draw: that frame, or a picture of a tick that it has yet to reach.
    const std::shared_ptr<const Frame>& picture() const { return picture_; }
    bool isBehindPicture() const { return picture_ != frame_; }
    /// The tick asked for, which the frame may not have reached yet.
    Tick playhead() const { return wanted_.tick; }
    int tickRate() const { return document_->scenario().sim.tickRate; }
    bool isSettled() const { return !worker_.activity(); }
    /// Whether the playhead's tick is on show, or will be at once.
    bool canPlayOn() const { return isSettled() || (pictures_.has(wanted_.tick) && !pictures_.isBusy()); }
    std::optional<Activity> activity() const;
    /// The state of the open save, or of a recording that starts late. Null for any other file, and while the
    /// scenario differs from that file's.
    const std::shared_ptr<const SavedState>& start() const { return start_; }
    /// The playhead stays between these two.
    Tick firstTick() const { return start_ ? start_->tick() : 0; }
    Tick lastTick() const;
    /// The battle that the run is of.
    const std::shared_ptr<const Battle>& battle() const { return battle_; }
    /// The latest tick that has been computed, or that the open recording has a frame of.
    Tick furthest() const;
    /// Where the timeline ends: after a minute, or with a recording. Its length doubles whenever the playhead
    /// passes the end.
    Tick horizon() const;
    /// How far work in the background may go.
    Tick computeLimit() const {
        return isGrowing_ && recordingFile() != nullptr ? computeLimit_ : std::max(horizon(), furthest());
    }
    bool isCatchingUp() const { return catchingUp_; }
    /// Whether the frame on show is of the scenario as it is now. After an edit it is not, until the map is
    /// baked and the new run has caught up.
    bool isCurrent() const { return frame_ && document_->isBaked() && !catchingUp_; }
    /// Whether the playhead waits for more than a few ticks.
    bool isComputing() const {
        return !isSettled() && (catchingUp_ || isBehindPicture() || wanted_.tick > furthest());
    }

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
    const HistoryBudget& budget() const { return wanted_.budget; }
    void setBudget(std::size_t memoryBytes, std::uint64_t diskBytes);
    /// Adds a command to the fork on show.
    void record(Tick tick, const Command& command);
    /// While the open recording grows, the playhead stays within it, since the commands after it are still to
    /// come.
    void setGrowing(bool grows);
    /// The recording has more ticks, which may replace those from `replaced` on.
    void noteGrowth(std::optional<Tick> replaced);
    /// Stops at the tick reached.
    void cancel();

Q_SIGNALS:
    void frameChanged();
    void pictureChanged();
    void playheadChanged();
    void grew();
    void alternativeChanged();
    /// After an edit the save's state no longer fits, so the run now starts at tick 0.
    void saveSetAside();
    void activityChanged();
    void failed(const muster::Problems& problems);

private:
    void restart();
    void refresh();
    void askForPicture(std::chrono::milliseconds delay);
    const RecordingFile* recordingFile() const;
    void receive(const FrameRequest& request, const std::shared_ptr<const Frame>& frame);

    const Document* document_;
    ScratchFolder scratch_;
    std::shared_ptr<const Battle> battle_;
    /// The battle as the open recording has it. Null for any other file.
    std::shared_ptr<const Battle> unedited_;
    std::shared_ptr<const SavedState> start_;
    /// Only the worker's jobs use it, so it needs no lock.
    std::shared_ptr<FrameMaker> maker_;
    FrameRequest wanted_;
    std::optional<FrameRequest> answered_;
    /// The ticks at which the present seek began, and that it has reached.
    Tick seekStart_ = 0;
    Tick reached_ = 0;
    Tick latestAsked_ = 0;
    /// How far background work may go while the recording grows.
    Tick computeLimit_ = 0;
    bool isEdited_ = false;
    bool isGrowing_ = false;
    /// The last frame took longer than a picture is worth waiting for.
    bool isSlow_ = false;
    QElapsedTimer asked_;
    /// After an edit the old frame stays up until the new run has caught up with it.
    bool catchingUp_ = false;
    std::shared_ptr<const Frame> frame_;
    std::shared_ptr<const Frame> picture_;
    PictureFeed pictures_;
    Worker worker_;
};

} // namespace muster::editor
