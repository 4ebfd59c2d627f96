#include "editor_ui/panels/outliner.h"

#include "editor_ui/panels/icons.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <QToolTip>
#include <QTreeView>
#include <QVBoxLayout>

namespace muster::editor {
namespace {

/// A title with its count at the right. A column of counts would take the widest one's room from every row.
class CountedTitle : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        constexpr int margin = 4;
        QStyleOptionViewItem item = option;
        initStyleOption(&item, index);
        const QStyle* style = item.widget->style();
        const QRect room = style->subElementRect(QStyle::SE_ItemViewItemText, &item, item.widget)
                               .adjusted(margin, 0, -margin, 0);
        const QString count = index.data(OutlinerModel::countRole).toString();
        const int countWidth = count.isEmpty() ? 0 : item.fontMetrics.horizontalAdvance(count) + margin;
        item.text = item.fontMetrics.elidedText(item.text, Qt::ElideRight, room.width() - countWidth);
        style->drawControl(QStyle::CE_ItemViewItem, &item, painter, item.widget);
        painter->save();
        painter->setPen(palette::muted);
        painter->drawText(room, Qt::AlignRight | Qt::AlignVCenter, count);
        painter->restore();
    }
};

} // namespace

Outliner::Outliner(Document& document, View& view)
    : document_(&document), view_(&view), model_(document), search_(new QLineEdit), tree_(new QTreeView) {
    search_->setObjectName("findAgent");
    search_->setPlaceholderText(tr("Go to agent id"));
    search_->setToolTip(tr("Type an agent's id and press Enter"));
    search_->addAction(icon("search", palette::muted), QLineEdit::LeadingPosition);
    tree_->setObjectName("outlinerTree");
    tree_->setModel(&model_);
    tree_->setItemDelegateForColumn(OutlinerModel::Title, new CountedTitle(tree_));
    tree_->setUniformRowHeights(true);
    tree_->setIndentation(12);
    tree_->setIconSize({14, 14});
    tree_->setHeaderHidden(true);
    tree_->setSelectionMode(QTreeView::ExtendedSelection);
    tree_->setExpandsOnDoubleClick(false);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setMinimumSectionSize(10);
    tree_->header()->setSectionResizeMode(OutlinerModel::Title, QHeaderView::Stretch);
    tree_->viewport()->installEventFilter(this);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 6, 4, 4);
    layout->addWidget(search_);
    layout->addWidget(tree_);

    connect(search_, &QLineEdit::returnPressed, this, &Outliner::findAgent);
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &Outliner::takeSelection);
    connect(tree_, &QTreeView::activated, this, [this] { view_->frameSelection(document_->selection()); });
    connect(tree_, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { unfolded_[model_.keyOf(index)] = true; });
    connect(tree_, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { unfolded_[model_.keyOf(index)] = false; });
    connect(&document, &Document::selectionChanged, this, &Outliner::showSelection);
    for (const auto signal : {&Document::replaced, &Document::edited, &Document::hiddenOrLockedChanged}) {
        connect(&document, signal, tree_->viewport(), qOverload<>(&QWidget::update));
    }
    connect(&model_, &OutlinerModel::modelReset, this, [this] {
        tree_->header()->resizeSection(OutlinerModel::Hidden, 19);
        tree_->header()->resizeSection(OutlinerModel::Locked, 21);
        restoreFolds({});
        showSelection();
    });
}

void Outliner::restoreFolds(const QModelIndex& parent) {
    constexpr int fewRows = 12;
    for (int row = 0; row < model_.rowCount(parent); ++row) {
        const QModelIndex index = model_.index(row, 0, parent);
        if (const int rows = model_.rowCount(index); rows > 0) {
            const auto known = unfolded_.find(model_.keyOf(index));
            tree_->setExpanded(index, known != unfolded_.end() ? known->second
                                                               : !parent.isValid() && rows <= fewRows);
            if (tree_->isExpanded(index)) {
                restoreFolds(index);
            }
        }
    }
}

bool Outliner::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick) {
        return false;
    }
    const QModelIndex index = tree_->indexAt(dynamic_cast<QMouseEvent&>(*event).position().toPoint());
    if (index.column() < OutlinerModel::Hidden || index.data(Qt::DecorationRole).isNull()) {
        return false;
    }
    const ObjectSet objects = model_.selectionAt(index);
    ObjectFlags flags = document_->flags();
    ObjectSet& marked = index.column() == OutlinerModel::Hidden ? flags.hidden : flags.locked;
    marked = marked.contains(*objects.begin()) ? marked.without(objects) : marked.with(objects);
    document_->setFlags(std::move(flags));
    return true;
}

void Outliner::takeSelection() {
    if (isFollowing_) {
        return;
    }
    const QScopedValueRollback following(isFollowing_, true);
    std::vector<ObjectId> objects;
    for (const QModelIndex& row : tree_->selectionModel()->selectedRows()) {
        std::ranges::copy(model_.selectionAt(row), std::back_inserter(objects));
    }
    document_->select(Selection(std::move(objects)));
}

void Outliner::showSelection() {
    if (isFollowing_) {
        return;
    }
    const QScopedValueRollback following(isFollowing_, true);
    const QItemSelection rows = model_.find(document_->selection());
    tree_->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (rows.size() == 1) {
        tree_->selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
        tree_->scrollTo(rows.front().topLeft());
    }
}

void Outliner::findAgent() {
    bool isNumber = false;
    const AgentId agent{search_->text().toUInt(&isNumber)};
    // The dead count too, since the inspector says what killed them.
    const bool hasSpawned = view_->frame() && indexOf(agent) < view_->frame()->agentsMade;
    if (isNumber && (hasSpawned || indexOf(agent) < document_->scenario().agents.size())) {
        document_->select(agent);
        view_->frameSelection(agent);
        search_->clear();
        tree_->setFocus();
    } else {
        QToolTip::showText(search_->mapToGlobal(search_->rect().bottomLeft()),
                           tr("There is no such agent at this tick. Ids count from 0."));
    }
}

void Outliner::focusSearch() {
    search_->setFocus();
}

void Outliner::setContextMenu(const QList<QAction*>& actions) {
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
    tree_->addActions(actions);
}

} // namespace muster::editor
