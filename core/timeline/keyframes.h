// The saved states of one run, chosen around a focus (the playhead, or where a seek is going).
//
// Every tick near the focus is kept, then every second, and beyond that every sixteenth.
// So stepping back replays a few ticks at most. Past half the memory budget the far ones are packed, and
// past all of it they thin out in the same shape.
#pragma once

#include "core/sim/simulation.h"

#include <map>
#include <memory>
#include <vector>

namespace muster {

class Keyframes {
public:
    /// `first` is always kept, even if it alone is past the budget.
    Keyframes(std::shared_ptr<const SavedState> first, std::size_t budgetBytes);

    void setBudget(std::size_t bytes);

    /// Drops the keyframes that were only kept for being near the old focus.
    void focusOn(Tick tick);

    /// Whether that tick is missing and worth saving.
    [[nodiscard]] bool wants(Tick tick) const;

    /// The latest tick shortly before the focus that is wanted.
    [[nodiscard]] std::optional<Tick> gapBehindFocus() const;

    void add(std::shared_ptr<const SavedState> state);

    /// The far keyframe to pack next. Null while there is room to spare.
    [[nodiscard]] std::shared_ptr<const SavedState> nextToPack() const;
    /// Does nothing if `loose` has been dropped meanwhile.
    void replace(const std::shared_ptr<const SavedState>& loose, std::shared_ptr<const SavedState> packed);

    /// Drops those at `tick` and later, which must be after the first.
    void dropFrom(Tick tick);

    /// `tick` must not be before the first.
    [[nodiscard]] const std::shared_ptr<const SavedState>& atOrBefore(Tick tick) const;

    [[nodiscard]] Tick firstTick() const { return states_.begin()->first; }
    [[nodiscard]] std::vector<Tick> ticks() const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    using States = std::map<Tick, std::shared_ptr<const SavedState>>;

    [[nodiscard]] bool isOnGrid(Tick tick) const;
    [[nodiscard]] Tick gapWithout(States::const_iterator keyframe) const;
    [[nodiscard]] double worth(States::const_iterator keyframe) const;
    [[nodiscard]] States::const_iterator leastWorth() const;
    void thinOut();
    States::const_iterator drop(States::const_iterator keyframe);

    States states_;
    std::size_t budgetBytes_;
    std::size_t bytes_;
    Tick focus_;
};

} // namespace muster
