// The one place where a tick goes parallel, so that a game can lend it its own threads.
//
// The loops below run on the `Workers` that the calling thread is inside, or else on oneTBB's default
// threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

namespace muster {

using RangeWork = std::function<void(std::size_t begin, std::size_t end)>;

/// Calls `work` on ranges that cover 0 to `count` once, and returns when all have. `grain` is about the
/// shortest range worth a task.
using JobSystem = std::function<void(std::size_t count, std::size_t grain, const RangeWork& work)>;

/// No result may depend on where the ranges are cut.
void parallelRanges(std::size_t count, std::size_t grain, const RangeWork& work);

/// Calls `work` with each index below `count`.
void parallelFor(std::size_t count, const auto& work) {
    parallelRanges(count, 1, [&work](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            work(index);
        }
    });
}

/// Of work that takes nanoseconds for each agent: about what pays for a task.
inline constexpr std::size_t rowsPerTask = 1024;
inline constexpr std::size_t chunksPerTask = 16;

/// The same as `parallelFor`, for such work.
void parallelRows(std::size_t count, const auto& work) {
    parallelRanges(count, rowsPerTask, [&work](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            work(index);
        }
    });
}

/// Calls both, side by side if the work on that many rows pays for a task.
void parallelPair(std::size_t rows, const auto& first, const auto& second) {
    parallelRanges(2, rows > rowsPerTask ? 1 : 2, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            index == 0 ? first() : second();
        }
    });
}

/// Leaves `count` values of zero.
void resetInParallel(auto& values, std::size_t count) {
    constexpr std::size_t valuesPerTask = 16 * rowsPerTask;
    values.resize(count);
    parallelRanges(count, valuesPerTask, [&](std::size_t begin, std::size_t end) {
        std::fill_n(values.data() + begin, end - begin, std::remove_cvref_t<decltype(values.front())>{});
    });
}

/// Calls `work(index, list)` with each index below `count`, and returns what those calls appended, in the
/// order of the indices.
template <typename Value>
std::vector<Value> parallelCollect(std::size_t count, std::size_t grain, const auto& work) {
    std::vector<std::vector<Value>> lists((count + grain - 1) / grain);
    parallelFor(lists.size(), [&](std::size_t task) {
        std::vector<Value> list;
        for (std::size_t index = task * grain; index < std::min(task * grain + grain, count); ++index) {
            work(index, list);
        }
        lists[task] = std::move(list);
    });
    std::vector<Value> all;
    all.reserve(
        std::transform_reduce(lists.begin(), lists.end(), std::size_t{0}, std::plus(), std::ranges::size));
    for (const std::vector<Value>& list : lists) {
        all.insert(all.end(), list.begin(), list.end());
    }
    return all;
}

/// Cuts a list into a few parts of equal size, for work whose cost grows with the number of tasks.
class EvenParts {
public:
    explicit EvenParts(std::size_t size)
        : count_(std::clamp<std::size_t>(size / (2 * rowsPerTask), 1, mostParts)) {}

    std::size_t count() const { return count_; }
    /// Of that list, or of the chunks that hold it.
    template <typename Value>
    std::span<Value> of(std::span<Value> list, std::size_t part) const {
        return list.first(list.size() * (part + 1) / count_).subspan(list.size() * part / count_);
    }

private:
    static constexpr std::size_t mostParts = 32;

    std::size_t count_;
};

/// No two keys may be equal, so that the order cannot depend on how the work is cut.
template <typename Value>
void parallelSort(std::span<Value> list, const auto& keyOf) {
    if (std::ranges::is_sorted(list, {}, keyOf)) {
        return;
    }
    const EvenParts parts(list.size());
    parallelFor(parts.count(), [&](std::size_t part) { std::ranges::sort(parts.of(list, part), {}, keyOf); });
    for (std::size_t width = 1; width < parts.count(); width *= 2) {
        parallelFor((parts.count() + width - 1) / (2 * width), [&](std::size_t pair) {
            const std::size_t first = pair * 2 * width;
            std::ranges::inplace_merge(parts.of(list, first).begin(), parts.of(list, first + width).begin(),
                                       parts.of(list, std::min(first + 2 * width, parts.count()) - 1).end(),
                                       {}, keyOf);
        });
    }
}

/// How many cores the process may use.
int availableThreads();

class Workers {
public:
    /// Exactly `threads` threads, where 0 is one for each core. With a `lent` system, none but that system's.
    explicit Workers(int threads, JobSystem lent = {});
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    /// Calls `work` on this thread, with the loops inside it on these workers.
    auto run(const auto& work) const {
        if constexpr (std::is_void_v<decltype(work())>) {
            enter(std::cref(work));
        } else {
            decltype(work()) result{};
            enter([&] { result = work(); });
            return result;
        }
    }

private:
    struct Arena;

    void enter(const std::function<void()>& work) const;

    JobSystem lent_;
    std::unique_ptr<Arena> arena_;
};

} // namespace muster
