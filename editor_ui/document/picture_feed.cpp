#include "editor_ui/document/picture_feed.h"

#include "editor_ui/document/picture_maker.h"

namespace muster::editor {

PictureFeed::PictureFeed() {
    delay_.setSingleShot(true);
    delay_.setTimerType(Qt::PreciseTimer);
    connect(&delay_, &QTimer::timeout, this, &PictureFeed::startNext);
}

void PictureFeed::setRuns(const RunPair& runs) {
    if (runs != runs_) {
        runs_ = runs;
        cancel();
        forgetFrames();
    }
}

void PictureFeed::forgetFrames() {
    maker_ = runs_.original ? std::make_shared<PictureMaker>(runs_) : nullptr;
}

void PictureFeed::request(Tick tick, std::optional<AgentId> selected, std::chrono::milliseconds delay) {
    next_ = {tick, selected};
    if (delay.count() > 0) {
        delay_.start(delay);
    } else {
        delay_.stop();
        startNext();
    }
}

void PictureFeed::cancel() {
    next_.reset();
    delay_.stop();
    worker_.cancel();
}

void PictureFeed::startNext() {
    if (!next_ || isBusy() || delay_.isActive()) {
        return;
    }
    const auto done = std::make_shared<std::promise<void>>();
    made_ = done->get_future();
    worker_.start({}, [this, done, maker = maker_, request = *std::exchange(next_, std::nullopt)](
                          const std::stop_token& stop, const Worker::Report& /*report*/) {
        // Nobody waits for one that was cancelled before it began.
        const std::shared_ptr<const Frame> picture =
            stop.stop_requested() ? nullptr : maker->make(request.tick, request.selected);
        done->set_value();
        return [this, picture] {
            startNext();
            if (picture) {
                Q_EMIT arrived(picture);
            }
        };
    });
}

} // namespace muster::editor
