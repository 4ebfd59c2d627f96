// Labels and tooltips that show text as it is. Left to guess, Qt would read a name such as "<b>" as markup.
#pragma once

#include "core/scenario/teams.h"
#include "editor_ui/document/qt_strings.h"

#include <QLabel>

#include <string_view>

namespace muster::editor {

/// The theme styles a label by these names.
enum class TextRole : std::uint8_t { Body, Muted, Title, Warning };

constexpr std::string_view enumName(TextRole role) {
    switch (role) {
    case TextRole::Body:
        return "Body";
    case TextRole::Muted:
        return "Muted";
    case TextRole::Title:
        return "Title";
    case TextRole::Warning:
        return "Warning";
    }
    return {};
}

QLabel* plainLabel(const QString& text = {}, TextRole role = TextRole::Body);

/// What an empty panel shows.
QLabel* hintLabel(const QString& text);

/// For a sentence that may be long. It wraps, and never widens its panel.
QLabel* sentenceLabel(const QString& name, int lines = 2, TextRole role = TextRole::Body);

QString plainToolTip(const QString& text);

inline QString teamName(std::span<const TeamSpec> teams, TeamId team) {
    return toQString(nameOfTeam(teams, team));
}

} // namespace muster::editor
