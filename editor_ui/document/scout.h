// Works in the background on what the playhead will want: the run ahead of it, the keyframes just behind it,
// and the selected agent's trace. It steps aside while the playhead itself has ticks to compute.
#pragma once

#include "core/analysis/agent_trace.h"
#include "editor_ui/document/run.h"

#include <QTimer>

namespace muster::editor {

class Scout : public QObject {
    Q_OBJECT

public:
    /// In pieces, by the tick before each one's first. Those near the playhead come first.
    using Trace = std::map<Tick, std::shared_ptr<const AgentTrace>>;

    explicit Scout(const Run& run);

    /// Of the run on show. For a fork, that is the original up to the fork's tick.
    const RunStats& survey() const { return courses_.forked ? joined_ : surveys_[0]; }
    const RunStats& surveyOfOriginal() const { return surveys_[0]; }
    const RunStats& surveyOfOther() const { return surveys_[1]; }
    const Trace& trace() const { return trace_; }
    bool isIdle() const { return !worker_.activity() && !pause_.isActive(); }

    void setComputesAhead(bool computes);
    /// While it is held, it computes no tick.
    void hold(bool held);

Q_SIGNALS:
    void surveyed();
    void traced();
    /// From that tick on, this version does not reproduce the open recording.
    void parted(muster::Tick tick);

private:
    /// A fraction of a second's work, and what to do afterwards on the window's thread.
    struct Chore {
        std::function<void(Bypaths&, const Timeline::Progress&)> work;
        std::function<void()> finish{};
    };

    void follow();
    void carryOn();
    std::optional<Chore> nextChore();
    std::optional<Chore> filling();
    std::optional<Chore> tracing(Tick reach);
    std::optional<Chore> computingAhead() const;
    bool surveysAreStale() const;
    void receive(std::array<RunStats, 2> surveys);

    const Run* run_;
    Courses courses_;
    std::optional<AgentId> agent_;
    bool computesAhead_ = true;
    bool held_ = false;
    bool hasParted_ = false;
    Tick filledBehind_ = 0;
    std::array<RunStats, 2> surveys_;
    RunStats joined_;
    Trace trace_;
    /// Only jobs call it.
    std::shared_ptr<Bypaths> bypaths_ = std::make_shared<Bypaths>();
    QTimer pause_;
    Worker worker_;
};

} // namespace muster::editor
