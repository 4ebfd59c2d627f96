// A run's saved state: a plain copy, or one with its agents compressed.
#pragma once

#include "core/sim/run.h"

namespace muster {

class Keyframe final : public SavedState {
public:
    Keyframe(RunState state, MathMode math) : state_(std::move(state)), math_(math) {}

    Tick tick() const override { return state_.tick; }
    std::size_t bytes() const override { return state_.bytes() + rows_.capacity(); }
    bool isPacked() const override { return !rows_.empty(); }
    std::shared_ptr<const SavedState> packed() const override;

    /// Throws std::logic_error for a run in the other number type.
    void copyTo(RunState& state, MathMode math) const;

private:
    RunState state_;
    MathMode math_;
    /// When packed: a zstd frame of the rows, which the registry and the directory then lack.
    std::vector<std::byte> rows_;
};

} // namespace muster
