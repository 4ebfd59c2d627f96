// A thread for work that would stall the window.
#pragma once

#include "core/base/input_error.h"

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <optional>
#include <stop_token>

namespace muster::editor {

/// What a progress bar shows.
struct Activity {
    QString title;
    /// From 0 to 1, if it is known.
    std::optional<double> share;
};

/// Runs one job at a time. Everything but the job itself happens on the thread that made the worker.
class Worker : public QObject {
    Q_OBJECT

public:
    /// Reports the share done, from 0 to 1.
    using Report = std::function<void(double share)>;
    /// Runs on the worker's thread, and returns what to do with its result back on the owner's.
    using Job = std::function<std::function<void()>(const std::stop_token&, const Report&)>;

    Worker();
    ~Worker() override;

    /// Cancels the job before it.
    void start(const QString& title, Job job);
    /// The job's result, or its failure, is dropped.
    void cancel();

    /// Empty when idle.
    const std::optional<Activity>& activity() const { return activity_; }

Q_SIGNALS:
    void activityChanged();
    /// The job threw.
    void failed(const muster::Problems& problems);

private:
    void perform(const Job& job, const std::stop_token& stop);
    void post(const std::stop_token& stop, std::function<void()> action);

    std::optional<Activity> activity_;
    std::stop_source stop_;
    QThreadPool thread_;
};

} // namespace muster::editor
