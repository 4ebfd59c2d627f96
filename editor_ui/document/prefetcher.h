// Works in the background on what the playhead will want: the run ahead of it, the keyframes just behind it,
// and the selected agent's trace. It pauses while the playhead itself has ticks to compute.
#pragma once

#include "core/analysis/agent_trace.h"
#include "editor_ui/document/background_timelines.h"
#include "editor_ui/document/run_controller.h"

#include <QTimer>

namespace muster::editor {

class Prefetcher : public QObject {
    Q_OBJECT

public:
    /// The selected agent's trace in pieces, keyed by the tick before each piece. Those near the playhead are
    /// computed first.
    using Trace = std::map<Tick, std::shared_ptr<const AgentTrace>>;

    explicit Prefetcher(const RunController& run);

    /// Of the run on show. For a fork, that is the original up to the fork's tick.
    const RunStats& stats() const { return runs_.forked ? joined_ : stats_[0]; }
    const RunStats& statsOfOriginal() const { return stats_[0]; }
    const RunStats& statsOfOther() const { return stats_[1]; }
    const Trace& trace() const { return trace_; }
    /// Of the run on show, as far as it is computed.
    std::vector<NoteSpan> notes() const {
        return runs_.original ? runs_.latest()->monitor->notes() : std::vector<NoteSpan>();
    }
    bool isIdle() const { return !worker_.activity() && !delay_.isActive(); }

    void setComputesAhead(bool computes);
    /// While paused, it computes no tick.
    void setPaused(bool paused);

Q_SIGNALS:
    void statsChanged();
    void traced();
    /// From that tick on, this version does not reproduce the open recording.
    void diverged(muster::Tick tick);

private:
    /// A fraction of a second's work, and what to do afterwards on the window's thread.
    struct WorkItem {
        std::function<void(BackgroundTimelines&, const Timeline::Progress&)> work;
        std::function<void()> finish{};
    };

    void follow();
    void startNextWork();
    std::optional<WorkItem> nextWorkItem();
    std::optional<WorkItem> keyframeWork();
    std::optional<WorkItem> traceWork(Tick reach);
    std::optional<WorkItem> aheadWork() const;
    bool statsAreStale() const;
    void receive(std::array<RunStats, 2> stats);

    const RunController* run_;
    RunPair runs_;
    std::optional<AgentId> agent_;
    bool computesAhead_ = true;
    bool paused_ = false;
    bool hasDiverged_ = false;
    Tick filledBehind_ = 0;
    std::array<RunStats, 2> stats_;
    RunStats joined_;
    Trace trace_;
    /// Only the worker's jobs use it, so it needs no lock.
    std::shared_ptr<BackgroundTimelines> timelines_ = std::make_shared<BackgroundTimelines>();
    QTimer delay_;
    Worker worker_;
};

} // namespace muster::editor
