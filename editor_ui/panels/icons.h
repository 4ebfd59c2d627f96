// The SVG icons of resources/icons, in any colour and sharp at any size.
#pragma once

#include "core/scenario/archetype.h"
#include "editor_ui/viewport/palette.h"

#include <QIcon>

namespace muster::editor {

/// `name` is the file's, without its extension.
QIcon icon(const QString& name, const QColor& colour = palette::text);

QIcon icon(MoveModel model, const QColor& colour = palette::text);

} // namespace muster::editor
