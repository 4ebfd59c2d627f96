// A background thread's own timelines, one for each run. Each is made when it is first needed.
#pragma once

#include "editor_ui/document/shared_run.h"

namespace muster::editor {

class BackgroundTimelines {
public:
    /// `sharedRun` is one of `runs`. The timelines of any other runs are dropped.
    Timeline& timelineOf(const RunPair& runs, const std::shared_ptr<const SharedRun>& sharedRun);

private:
    std::map<std::shared_ptr<const SharedRun>, Timeline> timelines_;
};

} // namespace muster::editor
