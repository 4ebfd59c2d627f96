// A run's saved state: a plain copy.
#pragma once

#include "core/sim/run_state.h"
#include "core/sim/simulation.h"

namespace muster {

class Keyframe final : public SavedState {
public:
    Keyframe(RunState state, std::shared_ptr<const ecs::PartCatalog> catalog, MathMode math)
        : state_(std::move(state)), catalog_(std::move(catalog)), math_(math) {}

    /// As `SavedState::read`, for a battle whose ticks are single steps.
    static std::shared_ptr<const Keyframe> read(ColumnReader& reader, const Battle& battle);

    Tick tick() const override { return state_.tick; }
    std::size_t bytes() const override { return state_.bytes(); }
    void write(ColumnWriter& writer) const override;

    /// A copy in which each agent has the random stream that `seed` gives to its id.
    std::shared_ptr<const SavedState> reseeded(std::uint64_t seed) const;

    /// Throws std::logic_error for a run in the other number type.
    void copyTo(RunState& state, MathMode math) const;

private:
    RunState state_;
    std::shared_ptr<const ecs::PartCatalog> catalog_;
    MathMode math_;
};

} // namespace muster
