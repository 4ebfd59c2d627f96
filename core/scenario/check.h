// The rules that tie a scenario's fields together. Each field's own range is in the schema.
#pragma once

#include "core/base/input_error.h"
#include "core/scenario/scenario.h"

namespace muster {

/// Errors and warnings that need no file to be read. The problems name no file.
Problems checkScenario(const Scenario& scenario);

} // namespace muster
