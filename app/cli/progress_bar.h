// A progress bar on standard error. It shows only on a terminal, and only once the work has taken a while.
#pragma once

#include <chrono>
#include <string_view>

namespace muster::cli {

class ProgressBar {
public:
    explicit ProgressBar(std::string_view label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    /// Erases the bar.
    ~ProgressBar();

    /// `share` runs from 0 to 1.
    void update(double share);

private:
    using Clock = std::chrono::steady_clock;

    std::string_view label_;
    bool onTerminal_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point drawn_ = start_;
};

} // namespace muster::cli
