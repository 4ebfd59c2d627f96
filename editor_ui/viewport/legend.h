// What an overlay's marks mean.
#pragma once

#include "editor_ui/viewport/palette.h"

#include <QSize>
#include <QString>

#include <optional>
#include <vector>

class QPainter;

namespace muster::editor {

struct Legend {
    enum class Mark : std::uint8_t { Line, Arrow, Ring, Patch };

    struct Key {
        Mark mark = Mark::Line;
        QColor colour;
        QString meaning;

        bool operator==(const Key&) const = default;
    };
    struct Scale {
        palette::Ramp ramp = palette::Ramp::Cool;
        QString low;
        QString high;

        bool operator==(const Scale&) const = default;
    };

    QString title;
    std::optional<Scale> scale;
    std::vector<Key> keys;
    /// Says what is shown, or why nothing is.
    QString note;

    bool operator==(const Legend&) const = default;
};

/// The size of the card that `paintLegends` paints: a row for each legend, wrapped to `widest`.
QSize legendsSize(const std::vector<Legend>& legends, int widest);
void paintLegends(QPainter& painter, const std::vector<Legend>& legends, QSize size);

} // namespace muster::editor
