#include "core/authoring/review_models.h"

#include "core/authoring/field_edits.h"

namespace muster {

std::vector<Finding> reviewModels(const Scenario& scenario, ModelCache& cache, const std::stop_token& stop) {
    cache.keepOnly(scenario.archetypes);
    std::vector<Finding> findings;
    for (std::uint32_t index = 0; index < scenario.archetypes.size() && !stop.stop_requested(); ++index) {
        const Archetype& archetype = scenario.archetypes[index];
        const std::optional<ModelSpec>& spec = archetype.appearance.model;
        if (!spec ||
            (archetype.parent &&
             isModelUsed(*spec, std::span(scenario.archetypes).subspan(indexOf(*archetype.parent), 1)))) {
            continue;
        }
        const ObjectId object{ObjectKind::Archetype, index};
        const LoadedModel loaded = cache.load(*spec);
        for (const Problem& problem : loaded.problems) {
            findings.push_back(
                warningAbout(scenario, object, "appearance.model." + problem.place, problem.cause));
            if (!loaded.model) {
                findings.back().fix = {
                    "Use a figure", [object](Draft& draft) {
                        setPresent(draft, object, chainTo(schemaOf<Archetype>(), "appearance.model"), false);
                    }};
            }
        }
    }
    return findings;
}

} // namespace muster
