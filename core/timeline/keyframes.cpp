#include "core/timeline/keyframes.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <utility>

namespace muster {
namespace {

/// Every narrower spacing divides it, so that moving away from a tick only ever drops keyframes.
constexpr Tick widestSpacing = 16;

Tick spacingAt(Tick distance) {
    if (distance >= widestSpacing) {
        return widestSpacing;
    }
    return distance < widestSpacing / 2 ? 1 : 2;
}

/// Further from the focus than this share of the run, every tick is as likely a target as any other.
constexpr double nearShare = 0.125;

} // namespace

Keyframes::Keyframes(std::shared_ptr<const SavedState> first, std::size_t budgetBytes)
    : budgetBytes_(budgetBytes), bytes_(first->bytes()), focus_(first->tick()) {
    states_.emplace(focus_, std::move(first));
}

void Keyframes::setBudget(std::size_t bytes) {
    budgetBytes_ = bytes;
    thinOut();
}

void Keyframes::focusOn(Tick tick) {
    focus_ = tick;
    for (auto keyframe = std::next(states_.cbegin()); keyframe != states_.end();) {
        // One off the grid stays if the budget has already taken its neighbours.
        const bool stays = isOnGrid(keyframe->first) || gapWithout(keyframe) > widestSpacing;
        keyframe = stays ? std::next(keyframe) : drop(keyframe);
    }
}

bool Keyframes::wants(Tick tick) const {
    return isOnGrid(tick) && !states_.contains(tick);
}

std::optional<Tick> Keyframes::gapBehindFocus() const {
    for (Tick tick = focus_ - 1; tick > std::max(firstTick(), focus_ - widestSpacing); --tick) {
        if (wants(tick)) {
            return tick;
        }
    }
    return std::nullopt;
}

void Keyframes::add(std::shared_ptr<const SavedState> state) {
    const Tick tick = state->tick();
    if (states_.contains(tick)) {
        return;
    }
    bytes_ += state->bytes();
    states_[tick] = std::move(state);
    thinOut();
}

std::shared_ptr<const SavedState> Keyframes::nextToPack() const {
    std::shared_ptr<const SavedState> furthest;
    Tick distance = widestSpacing;
    for (const auto& [tick, state] : states_) {
        // The others are dropped soon enough, when the focus moves on.
        if (tick % widestSpacing == 0 && !state->isPacked() && std::abs(tick - focus_) > distance) {
            furthest = state;
            distance = std::abs(tick - focus_);
        }
    }
    return bytes_ > budgetBytes_ / 2 ? furthest : nullptr;
}

void Keyframes::replace(const std::shared_ptr<const SavedState>& loose,
                        std::shared_ptr<const SavedState> packed) {
    if (const auto found = states_.find(loose->tick()); found != states_.end() && found->second == loose) {
        bytes_ += packed->bytes() - loose->bytes();
        found->second = std::move(packed);
    }
}

void Keyframes::thinOut() {
    while (bytes_ > budgetBytes_ && states_.size() > 1) {
        drop(leastWorth());
    }
}

void Keyframes::dropFrom(Tick tick) {
    for (auto keyframe = std::as_const(states_).lower_bound(tick); keyframe != states_.end();) {
        keyframe = drop(keyframe);
    }
}

const std::shared_ptr<const SavedState>& Keyframes::atOrBefore(Tick tick) const {
    return std::prev(states_.upper_bound(tick))->second;
}

std::vector<Tick> Keyframes::ticks() const {
    std::vector<Tick> ticks;
    std::ranges::transform(states_, std::back_inserter(ticks), &States::value_type::first);
    return ticks;
}

bool Keyframes::isOnGrid(Tick tick) const {
    return tick % spacingAt(std::abs(tick - focus_)) == 0;
}

Tick Keyframes::gapWithout(States::const_iterator keyframe) const {
    const auto next = std::next(keyframe);
    return (next == states_.end() ? std::max(focus_, keyframe->first) : next->first) -
           std::prev(keyframe)->first;
}

/// The gap that dropping it would leave, over its distance from the focus.
double Keyframes::worth(States::const_iterator keyframe) const {
    const Tick tick = keyframe->first;
    if (tick == focus_ - 1 || tick == focus_) {
        // Explaining the tick in focus starts from the one, and comes back to the other.
        return std::numeric_limits<double>::infinity();
    }
    const Tick end = std::max(focus_, states_.rbegin()->first);
    const double distance = std::min<double>(std::abs(tick - focus_), nearShare * (end - firstTick()));
    return gapWithout(keyframe) / (distance + 1);
}

Keyframes::States::const_iterator Keyframes::leastWorth() const {
    auto least = std::next(states_.begin());
    double lowest = worth(least);
    for (auto keyframe = std::next(least); keyframe != states_.end(); ++keyframe) {
        if (const double value = worth(keyframe); value < lowest) {
            least = keyframe;
            lowest = value;
        }
    }
    return least;
}

Keyframes::States::const_iterator Keyframes::drop(States::const_iterator keyframe) {
    bytes_ -= keyframe->second->bytes();
    return states_.erase(keyframe);
}

} // namespace muster
