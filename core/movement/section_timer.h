// Times the sections of a real move, for the profiler. A move that is not timed pays only for null checks.
#pragma once

#include "core/movement/section.h"

#include <atomic>
#include <chrono>

namespace muster {

/// Nanoseconds, summed over all threads.
using SectionTimes = EnumArray<Section, std::atomic<std::int64_t>>;

/// Adds its own lifetime to a section's time, unless `times` is null.
class SectionTimer {
public:
    SectionTimer(SectionTimes* times, Section section) : times_(times), section_(section) {
        if (times_ != nullptr) [[unlikely]] {
            start_ = Clock::now();
        }
    }
    ~SectionTimer() {
        if (times_ != nullptr) [[unlikely]] {
            (*times_)[section_] += std::chrono::nanoseconds(Clock::now() - start_).count();
        }
    }
    SectionTimer(const SectionTimer&) = delete;
    SectionTimer& operator=(const SectionTimer&) = delete;

private:
    using Clock = std::chrono::steady_clock;

    SectionTimes* times_;
    Section section_;
    Clock::time_point start_;
};

} // namespace muster
