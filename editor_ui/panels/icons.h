// The SVG icons of resources/icons, in any colour and sharp at any size.
#pragma once

#include "core/authoring/objects.h"
#include "editor_ui/viewport/palette.h"

#include <QIcon>

namespace muster::editor {

/// `name` is the file's, without its extension.
QIcon icon(const QString& name, const QColor& colour = palette::text);

QIcon icon(const Archetype& archetype, const QColor& colour = palette::text);

QIcon teamIcon(std::span<const TeamSpec> teams, TeamId team);

QIcon iconOf(ObjectKind kind, const QColor& colour = palette::text);
/// An agent and a spawner are in their team's colour.
QIcon iconOf(const Scenario& scenario, ObjectId object);

} // namespace muster::editor
