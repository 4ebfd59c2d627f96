#include "core/sim/keyframe.h"

#include "core/ecs/query.h"
#include "core/sim/rulebook.h"
#include "core/sim/state_check.h"
#include "core/state/column_reader.h"
#include "core/state/column_writer.h"

namespace muster {
namespace {

template <Number Real>
std::shared_ptr<const Keyframe> readKeyframe(ColumnReader& reader, const Battle& battle) {

    std::optional<Rulebook<Real>> book;
    RunState state = RunState::read(reader, [&](const Tuning& tuning) -> const ecs::PartCatalog& {
        return *book.emplace(borrow(battle), tuning).catalog;
    });
    reader.finish();
    checkLoadedState(state, battle, book.value());
    return std::make_shared<const Keyframe>(std::move(state), book->catalog, battle.scenario.sim.math);
}

} // namespace

std::shared_ptr<const Keyframe> Keyframe::read(ColumnReader& reader, const Battle& battle) {
    return battle.scenario.sim.math == MathMode::Fixed ? readKeyframe<Fixed>(reader, battle)
                                                       : readKeyframe<float>(reader, battle);
}

void Keyframe::write(ColumnWriter& writer) const {
    state_.write(writer, *catalog_);
}

std::shared_ptr<const SavedState> Keyframe::reseeded(std::uint64_t seed) const {
    RunState state;
    copyTo(state, math_);
    for (const auto chunk : ecs::Query<Identity>(state.registry)) {
        for (Identity& identity : chunk.get<Identity>()) {
            identity.random = RandomStream(seed, indexOf(identity.id));
        }
    }
    return std::make_shared<const Keyframe>(std::move(state), catalog_, math_);
}

void Keyframe::copyTo(RunState& state, MathMode math) const {
    if (math != math_) {
        throw std::logic_error("a state was restored into a run of the other number type");
    }
    state = state_;
}

} // namespace muster
