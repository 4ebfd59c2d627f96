// Shares whole runs among threads. A run on each thread beats all threads on each run, since part of every
// tick is serial.
#pragma once

#include <functional>
#include <stop_token>

namespace muster {

struct TrialOptions {
    /// 0 is one for each core.
    int threads = 0;
    std::stop_token stop{};
};

/// Calls `run` with each index below `count`, and with the threads that it may use. They start in order, and
/// none starts after a stop. An exception stops the others, and is passed on.
void runInParallel(std::size_t count, const TrialOptions& options,
                   const std::function<void(std::size_t index, const TrialOptions& own)>& run);

} // namespace muster
