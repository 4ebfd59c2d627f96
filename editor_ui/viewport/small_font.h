// The font of legends, labels and plots.
#pragma once

#include <QFont>
#include <QGuiApplication>

namespace muster::editor {

inline QFont smallFont(bool bold = false) {
    constexpr int pixels = 11;
    QFont font = QGuiApplication::font();
    font.setPixelSize(pixels);
    font.setBold(bold);
    return font;
}

} // namespace muster::editor
