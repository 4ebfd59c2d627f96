#include "core/timeline/keyframes.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <utility>

namespace muster {

Keyframes::Keyframes(std::shared_ptr<const SavedState> first, std::size_t budgetBytes)
    : budgetBytes_(budgetBytes), bytes_(first->bytes()), stateBytes_(bytes_), focus_(first->tick()) {
    states_.emplace(focus_, Kept{std::move(first), bytes_, Retention::Droppable});
}

void Keyframes::setBudget(std::size_t bytes) {
    budgetBytes_ = bytes;
    thinOut();
}

void Keyframes::focusOn(Tick tick) {
    // Only those near the old focus can be off the widest grid.
    auto keyframe = std::as_const(states_).upper_bound(std::max(focus_ - widestSpacing, firstTick()));
    const Tick end = std::exchange(focus_, tick) + widestSpacing;
    while (keyframe != states_.end() && keyframe->first < end) {
        keyframe = isOnGrid(keyframe->first) ? std::next(keyframe) : drop(keyframe);
    }
}

bool Keyframes::wants(Tick tick) const {
    // A copy that the budget would drop at once only keeps a seek waiting. Explaining the tick in focus
    // starts from the one before, though.
    const auto room = static_cast<Tick>(std::min<std::size_t>(
        (budgetBytes_ - std::min(budgetBytes_, pinnedBytes_)) / stateBytes_, widestSpacing));
    const bool hasRoom = tick % widestSpacing == 0 || std::abs(tick - focus_) < std::max(room, 2);
    return isOnGrid(tick) && hasRoom && !states_.contains(tick);
}

std::optional<Tick> Keyframes::gapBehindFocus() const {
    for (Tick tick = focus_ - 1; tick > std::max(firstTick(), focus_ - widestSpacing); --tick) {
        if (wants(tick)) {
            return tick;
        }
    }
    return std::nullopt;
}

void Keyframes::add(std::shared_ptr<const SavedState> state, Retention retention) {
    const Tick tick = state->tick();
    if (const auto found = states_.find(tick); found != states_.end()) {
        if (retention == Retention::Droppable) {
            return;
        }
        drop(found);
    }
    stateBytes_ = state->bytes();
    bytes_ += stateBytes_;
    pinnedBytes_ += retention == Retention::Pinned ? stateBytes_ : 0;
    states_.emplace(tick, Kept{std::move(state), stateBytes_, retention});
    thinOut();
}

std::shared_ptr<const SavedState> Keyframes::nextToStore() const {
    const bool isCrowded = pinnedBytes_ > budgetBytes_ / 2 || (pinnedBytes_ > 0 && bytes_ > budgetBytes_);
    return isCrowded ? furthestWith(Retention::Pinned)->second.state : nullptr;
}

void Keyframes::noteStored(Tick tick) {
    if (const auto found = states_.find(tick);
        found != states_.end() && found->second.retention == Retention::Pinned) {
        found->second.retention = Retention::Droppable;
        pinnedBytes_ -= found->second.bytes;
        thinOut();
    }
}

void Keyframes::dropFrom(Tick tick) {
    for (auto keyframe = std::as_const(states_).lower_bound(tick); keyframe != states_.end();) {
        keyframe = drop(keyframe);
    }
}

const std::shared_ptr<const SavedState>& Keyframes::atOrBefore(Tick tick) const {
    return std::prev(states_.upper_bound(tick))->second.state;
}

bool Keyframes::isOnGrid(Tick tick) const {
    const Tick distance = std::abs(tick - focus_);
    if (distance >= widestSpacing) {
        return tick % widestSpacing == 0;
    }
    return distance < widestSpacing / 2 || tick % 2 == 0;
}

Keyframes::States::const_iterator Keyframes::furthestWith(Retention retention) const {
    const auto matches = [retention](const States::value_type& keyframe) {
        return keyframe.second.retention == retention;
    };
    const auto earliest = std::find_if(std::next(states_.begin()), states_.end(), matches);
    if (earliest == states_.end()) {
        return earliest;
    }
    const auto latest = std::prev(std::ranges::find_if(states_.rbegin(), states_.rend(), matches).base());
    // On a tie the earlier one stays, since it also leads to the focus.
    return focus_ - earliest->first > latest->first - focus_ ? earliest : latest;
}

void Keyframes::thinOut() {
    for (auto keyframe = states_.cend();
         bytes_ > budgetBytes_ && (keyframe = furthestWith(Retention::Droppable)) != states_.end();) {
        drop(keyframe);
    }
}

Keyframes::States::const_iterator Keyframes::drop(States::const_iterator keyframe) {
    bytes_ -= keyframe->second.bytes;
    pinnedBytes_ -= keyframe->second.retention == Retention::Pinned ? keyframe->second.bytes : 0;
    return states_.erase(keyframe);
}

} // namespace muster
