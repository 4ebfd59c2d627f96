// A field's value as a line of text, for panels that only show it.
#pragma once

#include "core/scenario/schema.h"

#include <QString>

namespace muster::editor {

/// "3 m/s", "orca", "0, 0.1 s"
QString valueText(const Field& field, const Value& value);

} // namespace muster::editor
