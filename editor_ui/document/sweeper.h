// The editor's sweep: made or loaded on a worker thread, with the battle that its runs vary.
#pragma once

#include "core/trials/sweep.h"
#include "editor_ui/document/document.h"

#include <mutex>

namespace muster::editor {

class Sweeper : public QObject {
    Q_OBJECT

public:
    explicit Sweeper(Document& document);

    /// The runs so far. Null before the first sweep.
    const std::shared_ptr<const Sweep>& sweep() const { return sweep_; }
    /// Of the battle that was swept. None for results that were only loaded.
    std::vector<TeamSpec> teams() const { return base_ ? base_->scenario.teams : std::vector<TeamSpec>(); }
    const std::optional<Activity>& activity() const { return worker_.activity(); }

    /// Sweeps the open battle, which fills in the plan's name and first seed. Throws InputError.
    void start(SweepPlan plan);
    /// Keeps the runs that have ended.
    void stop() { worker_.cancel(); }
    /// Results, or the journals of some shards.
    void load(std::vector<std::filesystem::path> files);
    /// Throws InputError.
    void save(const std::filesystem::path& file) const;

    /// Opens that run's battle as an unsaved document, if `mayReplace` allows it once the battle is ready.
    void openRun(std::size_t run, std::function<bool()> mayReplace);

Q_SIGNALS:
    void changed();
    void activityChanged();
    void runOpened();
    void failed(const muster::Problems& problems);

private:
    /// A sweep under way.
    struct PartialSweep {
        std::mutex mutex;
        Sweep sweep;
    };

    void gather();
    bool showsOwnRun() const;

    Document* document_;
    std::shared_ptr<const Sweep> sweep_;
    std::shared_ptr<PartialSweep> partial_;
    /// Null for results that were loaded, until one of their runs is opened.
    std::shared_ptr<const Battle> base_;
    Origin baseOrigin_;
    /// The files that `sweep_` was loaded from, or the scenario that was swept.
    std::vector<std::filesystem::path> sources_;
    std::filesystem::path openedRun_;
    Worker worker_;
    Worker opener_;
};

} // namespace muster::editor
