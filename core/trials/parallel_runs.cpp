#include "core/trials/parallel_runs.h"

#include "core/jobs/jobs.h"

#include <atomic>
#include <future>

namespace muster {

void runInParallel(std::size_t count, const TrialOptions& options,
                   const std::function<void(std::size_t index, const TrialOptions& own)>& run) {
    const std::size_t threads = options.threads > 0 ? options.threads : availableThreads();
    const std::size_t lanes = std::min(threads, count);
    std::stop_source stop;
    const std::stop_callback cancelled(options.stop, [&] { stop.request_stop(); });
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            const TrialOptions own{static_cast<int>(threads / lanes), stop.get_token()};
            for (std::size_t index = next++; index < count && !stop.stop_requested(); index = next++) {
                run(index, own);
            }
        } catch (...) {
            stop.request_stop();
            throw;
        }
    };
    std::vector<std::future<void>> running(lanes);
    std::ranges::generate(running, [&] { return std::async(std::launch::async, work); });
    std::ranges::for_each(running, &std::future<void>::get);
}

} // namespace muster
