#include "editor_ui/panels/outliner_title.h"

#include "editor_ui/panels/outliner_model.h"
#include "editor_ui/viewport/palette.h"

#include <QLineEdit>
#include <QPainter>
#include <QTreeView>

namespace muster::editor {
namespace {

/// In pixels.
constexpr int titleMargin = 4;
constexpr int wrappedRowPadding = 3;

QRect titleRoomOf(const QStyleOptionViewItem& item) {
    return item.widget->style()
        ->subElementRect(QStyle::SE_ItemViewItemText, &item, item.widget)
        .adjusted(titleMargin, 0, -titleMargin, 0);
}

int wrappedHeightOf(const QFontMetrics& metrics, const QString& text, int width) {
    return metrics.boundingRect(QRect(0, 0, width, 0), Qt::TextWordWrap, text).height();
}

} // namespace

OutlinerTitle::OutlinerTitle(QTreeView& tree, Rename rename)
    : QStyledItemDelegate(&tree), tree_(&tree), rename_(std::move(rename)) {}

bool OutlinerTitle::hidesSelection(const QModelIndex& index) const {
    return !tree_->isExpanded(index) &&
           std::ranges::any_of(tree_->selectionModel()->selection(), [&](const QItemSelectionRange& rows) {
               QModelIndex holder = rows.parent();
               while (holder.isValid() && holder != index) {
                   holder = holder.parent();
               }
               return holder.isValid();
           });
}

void OutlinerTitle::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
    QStyleOptionViewItem item = option;
    initStyleOption(&item, index);
    QRect room = titleRoomOf(item);
    const QString title = std::exchange(item.text, {});
    item.widget->style()->drawControl(QStyle::CE_ItemViewItem, &item, painter, item.widget);

    const QString count = index.data(OutlinerModel::countRole).toString();
    const QString detail = index.data(OutlinerModel::detailRole).toString();
    painter->save();
    painter->setClipRect(option.rect);
    painter->setPen(!count.isEmpty() && hidesSelection(index) ? palette::accent : palette::text);
    if (detail.isEmpty()) {
        const int countWidth = count.isEmpty() ? 0 : item.fontMetrics.horizontalAdvance(count) + titleMargin;
        painter->drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                          item.fontMetrics.elidedText(title, Qt::ElideRight, room.width() - countWidth));
        painter->setPen(palette::muted);
        painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter, count);
    } else {
        room.setTop(option.rect.top() + wrappedRowPadding);
        room.setBottom(option.rect.bottom());
        painter->drawText(room, Qt::TextWordWrap, title);
        room.setTop(room.top() + wrappedHeightOf(item.fontMetrics, title, room.width()));
        painter->setPen(palette::muted);
        painter->drawText(room, Qt::TextWordWrap, detail);
    }
    painter->restore();
}

QSize OutlinerTitle::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QSize size = QStyledItemDelegate::sizeHint(option, index);
    if (const QString detail = index.data(OutlinerModel::detailRole).toString(); !detail.isEmpty()) {
        // A tree does not tell how wide the row will be.
        QStyleOptionViewItem item = option;
        initStyleOption(&item, index);
        item.rect = {0, 0, tree_->columnWidth(index.column()), size.height()};
        for (QModelIndex holder = index; holder.isValid(); holder = holder.parent()) {
            item.rect.adjust(tree_->indentation(), 0, 0, 0);
        }
        const int width = titleRoomOf(item).width();
        size.setHeight(wrappedHeightOf(item.fontMetrics, item.text, width) +
                       wrappedHeightOf(item.fontMetrics, detail, width) + 2 * wrappedRowPadding);
    }
    return size;
}

void OutlinerTitle::setModelData(QWidget* editor, QAbstractItemModel* /*model*/,
                                 const QModelIndex& index) const {
    if (auto* box = qobject_cast<QLineEdit*>(editor); box != nullptr && box->isModified()) {
        box->setModified(false);
        rename_(index, box->text().trimmed());
    }
}

} // namespace muster::editor
