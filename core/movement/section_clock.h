// Times the sections of a real move, for the profiler. A move that is not timed pays a null check for each
// section of each block.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <string_view>

namespace muster {

/// Sections 8 and 9 share one pass over the lanes.
enum class Lap : std::uint8_t {
    Distance,
    Direction,
    MoveState,
    Speed,
    Velocity,
    Launch,
    Avoidance,
    Collision,
    Yaw,
    Tilt
};

inline constexpr std::array<std::string_view, 10> lapNames{
    "1 Distance", "2 Direction", "3 Move state", "4 Speed",
    "5 Velocity", "6 Launch",    "7 Avoidance",  "8 Collision, 9 Pressure",
    "10 Yaw",     "11 Tilt"};

/// Nanoseconds, summed over all threads.
using LapTimes = std::array<std::atomic<std::int64_t>, lapNames.size()>;

class SectionClock {
public:
    explicit SectionClock(LapTimes* times)
        : times_(times), last_(times != nullptr ? Clock::now() : Clock::time_point()) {}

    /// Charges the time since the last call.
    void lap(Lap ended) {
        if (times_ != nullptr) [[unlikely]] {
            const Clock::time_point now = Clock::now();
            (*times_)[static_cast<std::size_t>(ended)] += std::chrono::nanoseconds(now - last_).count();
            last_ = now;
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    LapTimes* times_;
    Clock::time_point last_;
};

} // namespace muster
