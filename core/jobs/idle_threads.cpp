#include "core/jobs/idle_threads.h"

#include <tbb/global_control.h>

namespace muster {
namespace {

/// Never freed, since a game may call from its own static destructors.
tbb::task_scheduler_handle& keptScheduler() {
    static auto* const handle = new tbb::task_scheduler_handle;
    return *handle;
}

} // namespace

void keepIdleThreads() {
    if (!keptScheduler()) {
        keptScheduler() = tbb::task_scheduler_handle(tbb::attach{});
    }
}

bool stopIdleThreads() {
    keepIdleThreads();
    const bool stopped = tbb::finalize(keptScheduler(), std::nothrow);
    if (!stopped) {
        keepIdleThreads();
    }
    return stopped;
}

} // namespace muster
