// How a job of the editor bakes a map.
#pragma once

#include "core/open/open_battle.h"
#include "editor_ui/document/worker.h"

namespace muster::editor {

/// It uses the user's cache, and stops and reports as the job does.
inline BakeOptions bakeOptionsFor(const std::stop_token& stop, const Worker::Report& report = {}) {
    return {.cacheFolder = userCacheFolder(), .progress = report, .stop = stop};
}

} // namespace muster::editor
