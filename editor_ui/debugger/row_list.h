// A table of text whose rows are tied to the shared highlight: pointing at one lights up its agent or wall,
// and the other way round.
#pragma once

#include "editor_ui/debugger/highlight.h"

#include <QTreeWidget>

namespace muster::editor {

class RowList : public QTreeWidget {
    Q_OBJECT

public:
    struct Column {
        const char* title = nullptr;
        const char* help = nullptr;
        bool isNumber = false;
    };

    struct Row {
        QStringList cells;
        HighlightTarget target{};
        /// Of the first cell's text.
        std::optional<QColor> colour = std::nullopt;
        bool isBold = false;
        /// From 0 to 1: a bar in the last column.
        std::optional<double> share = std::nullopt;
    };

    RowList(const QString& name, const std::vector<Column>& columns, Highlight& highlight);

    /// The scroll position and the current row stay.
    void setRows(std::vector<Row> rows);
    const std::vector<Row>& rows() const { return rows_; }
    /// What it says while it has no rows.
    void setHint(const QString& hint);
    void setCurrentRow(int row) { setCurrentItem(topLevelItem(row)); }

Q_SIGNALS:
    /// By a click, or by the keys.
    void chosen(int row);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Highlight* highlight_;
    std::vector<Row> rows_;
    QString hint_;
};

} // namespace muster::editor
