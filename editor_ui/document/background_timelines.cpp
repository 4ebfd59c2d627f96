#include "editor_ui/document/background_timelines.h"

#include <QThread>

namespace muster::editor {

Timeline& BackgroundTimelines::timelineOf(const RunPair& runs,
                                          const std::shared_ptr<const SharedRun>& sharedRun) {
    std::erase_if(timelines_,
                  [&](const auto& each) { return each.first != runs.original && each.first != runs.other; });
    if (!timelines_.contains(sharedRun)) {
        // Half the cores are left to the playhead and the window.
        const RunOptions options{.threads = std::max(QThread::idealThreadCount() / 2, 1)};
        timelines_.try_emplace(sharedRun, sharedRun->history, options);
    }
    return timelines_.at(sharedRun);
}

} // namespace muster::editor
