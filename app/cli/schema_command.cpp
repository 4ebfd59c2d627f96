// `muster schema`: describes every field of a scenario, for people or for tools.
#include "app/cli/commands.h"
#include "app/cli/schema_documents.h"

#include <fmt/core.h>

namespace muster::cli {

void schemaCommand(Style style) {
    fmt::print("{}", style == Style::Json ? jsonSchemaText() : fieldReferenceText());
}

} // namespace muster::cli
