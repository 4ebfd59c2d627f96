// Labels and tooltips that show text as it is. Left to guess, Qt would read a name such as "<b>" as markup.
#pragma once

#include <QLabel>

#include <string_view>

namespace muster::editor {

/// The theme styles a label by these names.
enum class TextRole : std::uint8_t { Body, Muted, Title, Warning };

QLabel* plainLabel(const QString& text = {}, TextRole role = TextRole::Body);

/// What an empty panel shows.
QLabel* hintLabel(const QString& text);

QString plainToolTip(const QString& text);

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text);
}

} // namespace muster::editor
