// The states of one run that are in memory as they lie, chosen around a focus (the playhead, or where a seek
// is going).
//
// Every tick near the focus is kept, then every second, and beyond that every sixteenth. So stepping back
// replays a few ticks at most. Past the budget, those furthest from the focus go.
#pragma once

#include "core/sim/simulation.h"

#include <map>
#include <memory>

namespace muster {

class Keyframes {
public:
    /// Every narrower spacing divides it, so that moving away from a tick only ever drops keyframes.
    static constexpr Tick widestSpacing = 16;

    /// A pinned keyframe stays until it has been stored elsewhere.
    enum class Retention : std::uint8_t { Droppable, Pinned };

    /// `first` is always kept, even if it alone is past the budget.
    Keyframes(std::shared_ptr<const SavedState> first, std::size_t budgetBytes);

    void setBudget(std::size_t bytes);

    /// Drops the keyframes that were only kept for being near the old focus.
    void focusOn(Tick tick);

    /// Whether that tick is missing and worth saving.
    [[nodiscard]] bool wants(Tick tick) const;

    /// The latest tick shortly before the focus that is wanted.
    [[nodiscard]] std::optional<Tick> gapBehindFocus() const;

    void add(std::shared_ptr<const SavedState> state, Retention retention);

    /// The pinned keyframe to store next. Null while those take less than half the budget.
    [[nodiscard]] std::shared_ptr<const SavedState> nextToStore() const;
    /// It may now be dropped.
    void noteStored(Tick tick);

    /// Drops those at `tick` and later, which must be after the first.
    void dropFrom(Tick tick);

    /// `tick` must not be before the first.
    [[nodiscard]] const std::shared_ptr<const SavedState>& atOrBefore(Tick tick) const;

    [[nodiscard]] Tick firstTick() const { return states_.begin()->first; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Kept {
        std::shared_ptr<const SavedState> state;
        std::size_t bytes = 0;
        Retention retention{};
    };
    using States = std::map<Tick, Kept>;

    [[nodiscard]] bool isOnGrid(Tick tick) const;
    /// The end if there is none.
    [[nodiscard]] States::const_iterator furthestWith(Retention retention) const;
    void thinOut();
    States::const_iterator drop(States::const_iterator keyframe);

    States states_;
    std::size_t budgetBytes_;
    std::size_t bytes_;
    std::size_t pinnedBytes_ = 0;
    /// Of the latest that was added.
    std::size_t stateBytes_;
    Tick focus_;
};

} // namespace muster
