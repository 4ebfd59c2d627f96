#include "app/cli/progress_bar.h"

#include "core/platform/system.h"

#include <fmt/format.h>

#include <cstdio>

namespace muster::cli {
namespace {

constexpr std::chrono::milliseconds redrawInterval{100};
constexpr std::size_t barWidth = 30;
constexpr const char* eraseLine = "\r\x1B[K";

} // namespace

ProgressBar::ProgressBar(std::string_view label) : label_(label), onTerminal_(isTerminal(stderr)) {}

ProgressBar::~ProgressBar() {
    if (drawn_ != start_) {
        static_cast<void>(std::fputs(eraseLine, stderr));
    }
}

void ProgressBar::update(double share) {
    if (!onTerminal_ || share <= 0 || Clock::now() - drawn_ < redrawInterval) {
        return;
    }
    drawn_ = Clock::now();
    const double secondsLeft = std::chrono::duration<double>(drawn_ - start_).count() * (1 - share) / share;
    const std::string filled(static_cast<std::size_t>(share * barWidth), '#');
    fmt::print(stderr, "{}{} [{:-<{}}] {:3.0f}%  {:.0f} s left", eraseLine, label_, filled, barWidth,
               100 * share, secondsLeft);
}

} // namespace muster::cli
