// The two documents that are generated from the field schema.
#pragma once

#include <string>

namespace muster::cli {

/// resources/scenario.schema.json
std::string jsonSchemaText();

/// docs/fields.md
std::string fieldReferenceText();

} // namespace muster::cli
