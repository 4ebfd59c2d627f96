#include "editor_ui/panels/outliner.h"

#include "core/authoring/editor_infos.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/outliner_title.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QTimer>
#include <QToolTip>
#include <QTreeView>
#include <QVBoxLayout>

namespace muster::editor {

Outliner::Outliner(Document& document, View& view)
    : document_(&document),
      view_(&view),
      model_(document),
      search_(searchBox("findAgent", tr("Go to agent id"))),
      tree_(new QTreeView) {
    search_->setToolTip(tr("Type an agent's id and press Enter"));
    tree_->setObjectName("outlinerTree");
    tree_->setModel(&model_);
    tree_->setItemDelegateForColumn(OutlinerModel::Title,
                                    new OutlinerTitle(*tree_, std::bind_front(&Outliner::rename, this)));
    tree_->setEditTriggers(QTreeView::NoEditTriggers);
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
    // Either can change how a row's text wraps, and so its height.
    for (const auto signal : {&Document::replaced, &Document::edited}) {
        connect(&document, signal, tree_, &QTreeView::doItemsLayout);
    }
    connect(tree_->header(), &QHeaderView::sectionResized, tree_, &QTreeView::doItemsLayout,
            Qt::QueuedConnection);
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
            const bool startsOpen = !parent.isValid() && rows <= fewRows && !model_.holdsRanges(index);
            tree_->setExpanded(index, known != unfolded_.end() ? known->second : startsOpen);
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
    const auto& click = dynamic_cast<QMouseEvent&>(*event);
    const QModelIndex index = tree_->indexAt(click.position().toPoint());
    if (click.button() != Qt::LeftButton || index.column() < OutlinerModel::Hidden ||
        index.data(Qt::DecorationRole).isNull()) {
        return false;
    }
    const ObjectSet objects = model_.selectionAt(index);
    const bool hides = index.column() == OutlinerModel::Hidden;
    const bool isSet = (hides ? document_->hidden() : document_->locked()).contains(*objects.begin());
    const std::array titles =
        hides ? std::array{tr("Hide %1"), tr("Show %1")} : std::array{tr("Lock %1"), tr("Unlock %1")};
    document_->tryEdit(titles.at(isSet ? 1 : 0).arg(toQString(describeSet(objects))), [&](Draft& draft) {
        setEditorFlag(draft.scenario, objects, hides ? &EditorInfo::hidden : &EditorInfo::locked, !isSet);
    });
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
        const QModelIndex row = rowToShow(rows.front().topLeft());
        tree_->selectionModel()->setCurrentIndex(row, QItemSelectionModel::NoUpdate);
        tree_->scrollTo(row);
    }
    tree_->viewport()->update();
}

QModelIndex Outliner::rowToShow(const QModelIndex& row) const {
    constexpr int maxRowsToOpen = 30;
    QModelIndex shown = row;
    for (QModelIndex holder = row.parent(); holder.isValid(); holder = holder.parent()) {
        if (!tree_->isExpanded(holder) &&
            (model_.rowCount(holder) > maxRowsToOpen || model_.holdsRanges(holder))) {
            shown = holder;
        }
    }
    return shown;
}

bool Outliner::editName() {
    const QItemSelection rows = model_.find(document_->selection());
    const QModelIndex row = rows.size() == 1 ? QModelIndex(rows.front().topLeft()) : QModelIndex();
    if (!row.isValid() || !row.flags().testFlag(Qt::ItemIsEditable) || tree_->visibleRegion().isEmpty() ||
        !(tree_->hasFocus() || model_.isGroup(row))) {
        return false;
    }
    tree_->scrollTo(row);
    tree_->edit(row);
    return true;
}

void Outliner::rename(const QModelIndex& row, const QString& name) {
    // The edit may rebuild the rows, which must wait until the view has closed its editor.
    QTimer::singleShot(
        0, this,
        [this, title = tr("Rename %1").arg(row.data().toString()),
         edit = model_.renaming(row, name.toStdString())] { document_->tryEdit(title, edit); });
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
