// One way that a battle goes, as all the threads that compute it or look at it share it.
#pragma once

#include "core/analysis/run_stats.h"
#include "core/timeline/fork.h"
#include "core/timeline/recording.h"
#include "editor_ui/document/chronicle.h"

#include <mutex>

namespace muster::editor {

/// What has been seen of a run so far. Any thread may read it.
class Annals {
public:
    /// Each tick is held to the hashes of `replay`, unless that is null.
    Annals(const World& world, std::shared_ptr<const ReplayLog> replay, Chronicle earlier);

    /// Call for consecutive ticks.
    void note(const Simulation& simulation);

    RunStats survey() const;
    /// The first tick that did not have its recorded hash.
    std::optional<Tick> partedAt() const;
    /// For a fork to go on from.
    Chronicle chronicleUpTo(Tick tick) const;
    Aftermath aftermathAt(Tick tick, int tickRate) const;
    std::shared_ptr<const std::vector<Census>> census() const;

private:
    /// Apart, so that a frame never waits for the slow survey.
    mutable std::mutex surveying_;
    StatsCollector survey_;
    mutable std::mutex mutex_;
    Chronicle chronicle_;
    std::shared_ptr<const ReplayLog> take_;
    std::optional<Tick> partedAt_;
};

struct Course {
    std::shared_ptr<const Battle> battle;
    std::shared_ptr<RunHistory> history;
    std::shared_ptr<const Annals> annals;
};

/// Keeps annals of the timeline's run, which must not have left its first tick.
std::shared_ptr<const Course> courseOf(std::shared_ptr<const Battle> battle, const Timeline& timeline,
                                       std::shared_ptr<const ReplayLog> replay, Chronicle earlier = {});

/// A scenario, a pack or a recording that the document is compared with.
struct Rival {
    Battle battle;
    std::shared_ptr<const ReplayLog> replay;
};

/// A second run beside the document's own.
using Alternative = std::variant<Fork, Rival>;

struct Courses {
    std::shared_ptr<const Course> original;
    /// Null without an alternative.
    std::shared_ptr<const Course> other;
    bool forked = false;

    /// The last tick that the two share.
    Tick forkTick() const { return forked ? other->history->firstTick() : 0; }
    /// The one on show at that tick. The other run is drawn as ghosts.
    const std::shared_ptr<const Course>& at(Tick tick) const {
        return forked && tick > forkTick() ? other : original;
    }
    const std::shared_ptr<const Course>& latest() const { return forked ? other : original; }

    bool operator==(const Courses&) const = default;
};

/// A background thread's own timelines through the courses. Each is made when it is first needed.
class Bypaths {
public:
    /// `course` is one of `courses`. Timelines through any others are dropped.
    Timeline& through(const Courses& courses, const std::shared_ptr<const Course>& course);

private:
    std::map<std::shared_ptr<const Course>, Timeline> timelines_;
};

} // namespace muster::editor
