#include "core/analysis/sample_grid.h"

#include "core/jobs/jobs.h"

namespace muster {

SampleGrid::SampleGrid(std::span<const AgentSample> samples) : samples_(samples), entries_(samples.size()) {
    std::vector<SlotGrid::Place> places(samples.size());
    parallelRows(samples.size(),
                 [&](std::size_t index) { places[index] = placeOf(samples[index].position.xy()); });
    grid_.sort(places);
    parallelRows(samples.size(), [&](std::size_t index) {
        entries_[grid_.slotOf(index)] = {samples[index].position.xy(), static_cast<std::uint32_t>(index)};
    });
}

} // namespace muster
