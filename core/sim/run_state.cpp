#include "core/sim/run_state.h"

#include "core/ecs/query.h"
#include "core/state/column_reader.h"
#include "core/state/column_writer.h"
#include "core/state/state_walk.h"

namespace muster {
namespace {

constexpr std::string_view runColumn = "run";

void rebuildDirectory(RunState& state) {
    std::vector<AgentDirectory::Entry> entries;
    entries.reserve(state.registry.size());
    for (const auto chunk : ecs::Query<const Identity>(state.registry)) {
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            entries.push_back({chunk.get<Identity>()[row].id, chunk.entities()[row]});
        }
    }
    if (!state.agents.rebuild(std::move(entries))) {
        refuseState("identity.id", "an id is repeated, or has not been given out");
    }
}

} // namespace

StateView RunState::shared() const {
    return StateView::of(runColumn, *this);
}

Hash RunState::hash(const ecs::ChunkVisitor& alsoVisit) const {
    return registry.hash(hashState(shared(), {}), alsoVisit);
}

std::size_t RunState::bytes() const {
    return sizeof(RunState) + registry.bytes() + agents.bytes() + heapBytesOf(shared());
}

void RunState::write(ColumnWriter& writer, const ecs::PartCatalog& catalog) const {
    writer.add(shared());
    registry.write(writer, catalog);
}

RunState RunState::read(ColumnReader& reader,
                        const std::function<const ecs::PartCatalog&(const Tuning&)>& catalogFor) {
    auto state = reader.read<RunState>(runColumn);
    state.registry = ecs::Registry::read(reader, catalogFor(state.tuning));
    rebuildDirectory(state);
    return state;
}

} // namespace muster
