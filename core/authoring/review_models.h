// The part of a review that reads the archetypes' models.
#pragma once

#include "core/authoring/review.h"
#include "core/model/model_cache.h"

namespace muster {

/// Warnings, since a battle runs the same without its models. An heir that shares its parent's fault is not
/// listed again. It leaves in `cache` only the scenario's models.
std::vector<Finding> reviewModels(const Scenario& scenario, ModelCache& cache,
                                  const std::stop_token& stop = {});

} // namespace muster
