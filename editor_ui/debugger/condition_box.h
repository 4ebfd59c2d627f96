// A text box for a condition on agents.
#pragma once

#include "editor_ui/document/document.h"

#include <QLineEdit>

namespace muster::editor {

/// Its tooltip lists what one may ask, with the document's variables.
QLineEdit* conditionBox(const Document& document, const QString& name, const QString& example);

} // namespace muster::editor
