#include "editor_ui/debugger/row_list.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/viewport/palette.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

namespace muster::editor {

RowList::RowList(const QString& name, const std::vector<Column>& columns, Highlight& highlight)
    : highlight_(&highlight) {
    setObjectName(name);
    setColumnCount(static_cast<int>(columns.size()));
    for (int index = 0; const Column& column : columns) {
        headerItem()->setText(index, tr(column.title));
        headerItem()->setToolTip(index, plainToolTip(tr(column.help)));
        headerItem()->setTextAlignment(index++,
                                       (column.isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    }
    header()->setMinimumSectionSize(24);
    header()->setResizeContentsPrecision(40);
    for (int column = 0; column < columnCount(); ++column) {
        setColumnWidth(column, header()->sectionSizeHint(column));
    }
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setMouseTracking(true);
    setHorizontalScrollMode(ScrollPerPixel);
    setMinimumSize(60, 40);
    connect(this, &QTreeWidget::itemClicked, this,
            [this](QTreeWidgetItem* item) { Q_EMIT chosen(indexOfTopLevelItem(item)); });
    connect(&highlight, &Highlight::moved, viewport(), qOverload<>(&QWidget::update));
}

void RowList::setRows(std::vector<Row> rows) {
    rows_ = std::move(rows);
    resizeChildren(*invisibleRootItem(), rows_.size());
    for (int index = 0; const Row& row : rows_) {
        QTreeWidgetItem* item = topLevelItem(index);
        QFont weighted = font();
        weighted.setBold(row.isBold);
        item->setForeground(0, row.colour.value_or(palette::text));
        for (int column = 0; column < columnCount(); ++column) {
            item->setText(column, row.cells.value(column));
            item->setFont(column, weighted);
            item->setData(column, Qt::TextAlignmentRole, headerItem()->data(column, Qt::TextAlignmentRole));
        }
        ++index;
    }
    // Columns only grow, so that they hold still while the run plays.
    for (int column = 0; column + 1 < columnCount(); ++column) {
        setColumnWidth(column, std::max(columnWidth(column), sizeHintForColumn(column)));
    }
    viewport()->update();
}

void RowList::setHint(const QString& hint) {
    hint_ = hint;
    viewport()->update();
}

void RowList::drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QTreeWidget::drawRow(painter, option, index);
    const Row& row = rows_.at(index.row());
    if (row.share) {
        QRectF bar = visualRect(index.siblingAtColumn(columnCount() - 1)).adjusted(4, 5, -4, -5);
        bar.setWidth(bar.width() * *row.share);
        painter->fillRect(bar, palette::accent);
    }
    if (highlight_->isOn(row.target)) {
        painter->fillRect(option.rect, palette::faded(palette::accent, 0.25F));
    }
}

void RowList::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (rows_.empty()) {
        QPainter painter(viewport());
        painter.setPen(palette::muted);
        painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         hint_);
    }
}

void RowList::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    if (currentItem() != nullptr) {
        scrollToItem(currentItem());
    }
}

void RowList::mouseMoveEvent(QMouseEvent* event) {
    QTreeWidget::mouseMoveEvent(event);
    const QModelIndex index = indexAt(event->position().toPoint());
    highlight_->moveTo(index.isValid() ? rows_.at(index.row()).target : HighlightTarget());
}

void RowList::leaveEvent(QEvent* event) {
    QTreeWidget::leaveEvent(event);
    highlight_->moveTo({});
}

void RowList::keyPressEvent(QKeyEvent* event) {
    const int before = currentIndex().row();
    QTreeWidget::keyPressEvent(event);
    if (const int row = currentIndex().row(); row >= 0 && (row != before || event->key() == Qt::Key_Return)) {
        Q_EMIT chosen(row);
    }
}

} // namespace muster::editor
