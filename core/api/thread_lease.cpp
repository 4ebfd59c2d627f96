#include "core/api/thread_lease.h"

#include "core/jobs/idle_threads.h"
#include "core/platform/system.h"

#include <mutex>

namespace muster::api {
namespace {

struct Leases {
    std::mutex mutex;
    int held = 0;
};

/// Never freed: a game may release a pack from its own static destructors.
Leases& leases() {
    static auto* const all = new Leases;
    return *all;
}

} // namespace

ThreadLease::ThreadLease() {
    const std::scoped_lock lock(leases().mutex);
    ++leases().held;
    keepLibraryLoaded(true);
    if (isLibraryKeptLoaded()) {
        keepIdleThreads();
    }
}

ThreadLease::~ThreadLease() {
    const std::scoped_lock lock(leases().mutex);
    if (--leases().held == 0 && isLibraryKeptLoaded() && stopIdleThreads()) {
        keepLibraryLoaded(false);
    }
}

} // namespace muster::api
