// Draws and edits the title of an outliner's row.
#pragma once

#include <QStyledItemDelegate>

#include <functional>

class QTreeView;

namespace muster::editor {

/// A branch has its count at the right, since a column of counts would take the widest one's room from every
/// row. A row that has a detail wraps both that and its title, so that neither is cut short.
class OutlinerTitle : public QStyledItemDelegate {
public:
    using Rename = std::function<void(const QModelIndex&, const QString& name)>;

    OutlinerTitle(QTreeView& tree, Rename rename);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

private:
    /// Whether it is a closed branch with a selected row inside.
    bool hidesSelection(const QModelIndex& index) const;

    QTreeView* tree_;
    Rename rename_;
};

} // namespace muster::editor
