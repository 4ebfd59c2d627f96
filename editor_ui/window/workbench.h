// The editor's state, wired together, with no widgets.
#pragma once

#include "editor_ui/debugger/debugger.h"
#include "editor_ui/document/autosave.h"
#include "editor_ui/document/disk_watch.h"
#include "editor_ui/document/odds_study.h"
#include "editor_ui/document/playback.h"
#include "editor_ui/document/shrinker.h"
#include "editor_ui/document/storage.h"
#include "editor_ui/document/visibility_filter.h"
#include "editor_ui/tools/tool_chain.h"
#include "editor_ui/tools/toolbox.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

struct Workbench {
    Workbench();

    /// Whether the frame on show is the one asked for, with no file being read and no map being baked.
    bool isSettled() const {
        return !storage.activity() && !document.activity() && run.isSettled() && visibility.isSettled();
    }

    Document document;
    Storage storage{document};
    RunController run{document};
    Playback playback{run};
    OddsStudy odds{document, run};
    IncidentShrinker shrinker{document, run};
    Checker checker{document};
    Autosave autosave{document};
    DiskWatch diskWatch{document};
    VisibilityFilter visibility{document};
    View view{document.models()};
    Toolbox toolbox{document, view, checker};
    Debugger debugger{document, run, playback, view};
    ToolChain tools;
};

} // namespace muster::editor
