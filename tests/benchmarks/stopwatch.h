// Adds up the time of several spells of work. On a busy machine, trust the CPU time: it leaves out waiting.
#pragma once

#include <chrono>
#include <ctime>

namespace muster::bench {

class Stopwatch {
public:
    template <typename Work>
    void time(const Work& work) {
        const auto wallStart = std::chrono::steady_clock::now();
        const std::clock_t cpuStart = std::clock();
        work();
        cpuMs_ += 1000.0 * static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC;
        wallMs_ +=
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - wallStart).count();
    }

    /// Of the whole process, so that work handed to another thread still counts.
    double cpuMs() const { return cpuMs_; }
    double wallMs() const { return wallMs_; }

private:
    double cpuMs_ = 0;
    double wallMs_ = 0;
};

} // namespace muster::bench
