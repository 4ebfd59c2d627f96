// A grid of coloured cells with a legend. Each cell also says its value, so colour is never the only cue.
#pragma once

#include <QWidget>

#include <optional>
#include <vector>

namespace muster::editor {

struct HeatMapContent {
    enum class Colours : std::uint8_t {
        /// From dark to light.
        Rising,
        /// From orange through grey to blue, which colour-blind users can tell apart.
        Diverging,
    };

    struct Cell {
        /// From 0 to 1 along the colours. Empty for a cell that has no result.
        std::optional<double> value{};
        QString text{};
        /// Under the text, if there is room.
        QString note{};
        QString toolTip{};
    };

    QString rowTitle{};
    QString columnTitle{};
    QStringList rows{};
    QStringList columns{};
    /// Row by row.
    std::vector<Cell> cells{};

    Colours colours = Colours::Rising;
    QString legendTitle{};
    QString low{};
    QString high{};
};

class HeatMap : public QWidget {
    Q_OBJECT

public:
    /// `hint` is shown while there are no cells.
    explicit HeatMap(QString hint);

    void setContent(HeatMapContent content);
    const HeatMapContent& content() const { return content_; }

    /// The x of a cell is its column, and the y its row.
    QPoint selected() const { return selected_; }
    const HeatMapContent::Cell& cellAt(QPoint cell) const;
    QRectF areaOf(QPoint cell) const;

Q_SIGNALS:
    void selectionChanged();
    /// The selected cell got a double click, or Enter.
    void activated();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* /*event*/) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF grid() const;
    std::optional<QPoint> cellUnder(QPointF pixel) const;
    void select(QPoint cell);
    void paintCell(QPainter& painter, QPoint cell) const;
    void paintLabels(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;

    QString hint_;
    HeatMapContent content_;
    /// In pixels.
    int rowLabelWidth_ = 0;
    QPoint selected_;
};

} // namespace muster::editor
