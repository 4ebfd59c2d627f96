#include "core/jobs/jobs.h"

#include "core/platform/float_environment.h"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <mutex>
#include <optional>
#include <utility>

namespace muster {
namespace {

/// Null while this thread's loops go to oneTBB.
thread_local const JobSystem* lentSystem = nullptr;

class LentSystemScope {
public:
    explicit LentSystemScope(const JobSystem* system) : before_(std::exchange(lentSystem, system)) {}
    ~LentSystemScope() { lentSystem = before_; }
    LentSystemScope(const LentSystemScope&) = delete;
    LentSystemScope& operator=(const LentSystemScope&) = delete;

private:
    const JobSystem* before_;
};

/// A game's job system is never entered from one of its own tasks, and no exception unwinds through it.
void runLent(const JobSystem& system, std::size_t count, std::size_t grain, const RangeWork& work) {
    static const JobSystem inPlace = [](std::size_t all, std::size_t, const RangeWork& inner) {
        inner(0, all);
    };
    std::once_flag failed;
    std::exception_ptr failure;
    system(count, grain, [&](std::size_t begin, std::size_t end) {
        const DefaultFloatEnvironment floats;
        const LentSystemScope nested(&inPlace);
        try {
            work(begin, end);
        } catch (...) {
            std::call_once(failed, [&] { failure = std::current_exception(); });
        }
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace

void parallelRanges(std::size_t count, std::size_t grain, const RangeWork& work) {
    if (count <= grain) {
        work(0, count);
    } else if (lentSystem != nullptr) {
        runLent(*lentSystem, count, grain, work);
    } else {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                          [&](const auto& range) { work(range.begin(), range.end()); });
    }
}

int availableThreads() {
    return tbb::info::default_concurrency();
}

struct Workers::Arena {
    explicit Arena(int threads) : tasks(threads > 0 ? threads : tbb::task_arena::automatic) {
        if (threads > availableThreads()) {
            allowance.emplace(tbb::global_control::max_allowed_parallelism, threads);
        }
    }

    std::optional<tbb::global_control> allowance;
    tbb::task_arena tasks;
};

Workers::Workers(int threads, JobSystem lent)
    : lent_(std::move(lent)), arena_(lent_ ? nullptr : std::make_unique<Arena>(threads)) {}

Workers::~Workers() = default;

void Workers::enter(const std::function<void()>& work) const {
    const LentSystemScope lending(lent_ ? &lent_ : nullptr);
    if (lent_) {
        work();
    } else {
        arena_->tasks.execute(work);
    }
}

} // namespace muster
