// Writes the run on show as a recording, and compares the document with another file.
#pragma once

#include "core/analysis/diff.h"
#include "editor_ui/document/run_controller.h"

namespace muster::editor {

class Recordings : public QObject {
    Q_OBJECT

public:
    struct Comparison {
        std::filesystem::path file;
        Tick ticks = 0;
        /// Empty if the runs agree up to that tick.
        std::optional<Difference> difference;
    };

    Recordings(const Document& document, RunController& run);

    /// As far as the run has been computed. It needs a frame.
    void save(const std::filesystem::path& file);
    /// The other run becomes the alternative. After each edit the two are compared again.
    void compareWith(const std::filesystem::path& file);
    const std::optional<Comparison>& comparison() const { return comparison_; }

    /// The document's guard, which here also protects the file that the run is compared with.
    FileGuard guard() const;
    Worker& saver() { return saver_; }
    Worker& comparer() { return comparer_; }

Q_SIGNALS:
    void saved(const QString& fileName);
    void comparisonChanged();
    /// `compareWith` has finished. It is not emitted when an edit compares the runs again.
    void compared();
    void reported(const QString& title, const muster::Problems& problems);

private:
    struct Request {
        std::filesystem::path file;
        /// It runs on the worker.
        std::function<std::shared_ptr<const Alternative>(const std::stop_token&, Problems&)> open;
    };

    void compare(const Request& request);

    const Document* document_;
    RunController* run_;
    std::optional<Comparison> comparison_;
    /// An edit starts it again, if it is still under way.
    Request latest_;
    /// The titles under which each worker's failure is reported.
    QString saveFailure_;
    QString compareFailure_;
    /// Two workers, so that starting or dropping a comparison never cancels a save.
    Worker saver_;
    Worker comparer_;
};

} // namespace muster::editor
