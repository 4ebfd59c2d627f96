// Pictures from a run's stored frames, made on a thread of their own so that they never wait for a
// simulation.
#pragma once

#include "editor_ui/document/frame.h"
#include "editor_ui/document/worker.h"

#include <QTimer>

#include <future>

namespace muster::editor {

class PictureMaker;

/// Requests never queue up. When the worker comes free it takes the latest.
class PictureFeed : public QObject {
    Q_OBJECT

public:
    PictureFeed();

    /// An empty pair has no pictures.
    void setRuns(const RunPair& runs);
    /// For runs whose stored frames have been replaced.
    void forgetFrames();
    bool has(Tick tick) const { return runs_.original && runs_.at(tick)->history->hasFrame(tick); }
    bool isBusy() const { return worker_.activity().has_value(); }
    /// Ready once the picture that is under way has been made. Any thread may wait for it.
    std::shared_future<void> made() const { return made_; }

    /// The work starts after `delay`, unless it is cancelled first.
    void request(Tick tick, std::optional<AgentId> selected, std::chrono::milliseconds delay);
    void cancel();

Q_SIGNALS:
    void arrived(const std::shared_ptr<const muster::editor::Frame>& picture);

private:
    struct Request {
        Tick tick = 0;
        std::optional<AgentId> selected;
    };

    void startNext();

    RunPair runs_;
    /// Only the worker's jobs use it, so it needs no lock.
    std::shared_ptr<PictureMaker> maker_;
    std::optional<Request> next_;
    std::shared_future<void> made_ = std::promise<void>().get_future();
    QTimer delay_;
    Worker worker_;
};

} // namespace muster::editor
