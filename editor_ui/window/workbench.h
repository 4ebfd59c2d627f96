// The editor's state, wired together, with no widgets.
#pragma once

#include "editor_ui/document/playback.h"
#include "editor_ui/document/storage.h"
#include "editor_ui/tools/tool_chain.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

struct Workbench {
    Workbench();

    Document document;
    Storage storage{document};
    Run run{document};
    Playback playback{run};
    View view;
    ToolChain tools;
};

} // namespace muster::editor
