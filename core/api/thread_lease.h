#pragma once

namespace muster::api {

/// oneTBB's idle threads outlive a simulation, and would crash a host that unloads the library under them. So
/// the library stays loaded while any lease is held. The last to end stops those threads and lets it go.
class ThreadLease {
public:
    ThreadLease();
    ~ThreadLease();
    ThreadLease(const ThreadLease&) = delete;
    ThreadLease& operator=(const ThreadLease&) = delete;
};

} // namespace muster::api
