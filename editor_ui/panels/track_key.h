// The line under the timeline that says what the tracks' colours and shapes mean.
#pragma once

#include <QPen>
#include <QWidget>

namespace muster::editor {

enum class KeyShape : std::uint8_t { Box, Diamond, Ring, Line, DashedLine, DottedLine };

struct KeyEntry {
    QString name;
    QColor colour;
    KeyShape shape = KeyShape::Box;

    bool operator==(const KeyEntry&) const = default;
};

/// For one of the lines.
QPen penOf(KeyShape shape, const QColor& colour);
void paintKeyShape(QPainter& painter, KeyShape shape, const QColor& colour, QPointF centre);

class TrackKey : public QWidget {
public:
    /// The entries of one track.
    struct Group {
        QString title;
        std::vector<KeyEntry> entries;
    };

    TrackKey();

    /// What does not fit is cut off, so the track that is pointed at should come first.
    void setGroups(std::vector<Group> groups, const QFont& font);
    const std::vector<Group>& groups() const { return groups_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Group> groups_;
    QFont font_;
};

} // namespace muster::editor
