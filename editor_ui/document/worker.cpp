#include "editor_ui/document/worker.h"

#include <atomic>

namespace muster::editor {

Worker::Worker() {
    thread_.setMaxThreadCount(1);
}

Worker::~Worker() {
    stop_.request_stop();
    thread_.waitForDone();
}

void Worker::start(const QString& title, Job job) {
    std::exchange(stop_, {}).request_stop();
    activity_ = Activity{title, std::nullopt};
    thread_.start([this, job = std::move(job), stop = stop_.get_token()] { perform(job, stop); });
    Q_EMIT activityChanged();
}

void Worker::cancel() {
    stop_.request_stop();
    activity_.reset();
    Q_EMIT activityChanged();
}

void Worker::perform(const Job& job, const std::stop_token& stop) {
    std::atomic<int> percent = 0;
    const Report report = [&](double share) {
        if (const auto now = static_cast<int>(100 * share); percent.exchange(now) != now) {
            post(stop, [this, share] {
                activity_.value().share = share;
                Q_EMIT activityChanged();
            });
        }
    };
    std::function<void()> finish;
    try {
        finish = job(stop, report);
    } catch (const InputError& error) {
        finish = [this, problems = error.problems()] { Q_EMIT failed(problems); };
    } catch (const std::exception& error) {
        // A cancelled bake, or a fault that must not take the user's edits down with it.
        finish = [this, problem = Problem{{}, {}, error.what()}] { Q_EMIT failed({problem}); };
    }
    post(stop, [this, finish = std::move(finish)] {
        activity_.reset();
        finish();
        Q_EMIT activityChanged();
    });
}

void Worker::post(const std::stop_token& stop, std::function<void()> action) {
    QMetaObject::invokeMethod(
        this,
        [stop, action = std::move(action)] {
            if (!stop.stop_requested()) {
                action();
            }
        },
        Qt::QueuedConnection);
}

} // namespace muster::editor
