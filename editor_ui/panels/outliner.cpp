#include "editor_ui/panels/outliner.h"

#include "editor_ui/panels/icons.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QToolTip>
#include <QTreeView>
#include <QVBoxLayout>

namespace muster::editor {

Outliner::Outliner(Document& document, View& view)
    : document_(&document), view_(&view), model_(document), search_(new QLineEdit), tree_(new QTreeView) {
    search_->setObjectName("findAgent");
    search_->setPlaceholderText(tr("Go to agent id"));
    search_->setToolTip(tr("Type an agent's id and press Enter"));
    search_->addAction(icon("search", palette::muted), QLineEdit::LeadingPosition);
    tree_->setObjectName("outlinerTree");
    tree_->setModel(&model_);
    tree_->setUniformRowHeights(true);
    tree_->setIndentation(14);
    tree_->setHeaderHidden(true);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 6, 4, 4);
    layout->addWidget(search_);
    layout->addWidget(tree_);

    connect(search_, &QLineEdit::returnPressed, this, &Outliner::findAgent);
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) {
                if (!rows.empty()) {
                    document_->select(model_.selectionAt(rows.front().topLeft()));
                }
            });
    connect(tree_, &QTreeView::activated, this, [this] { view_->frameSelection(document_->selection()); });
    connect(&document, &Document::selectionChanged, this, &Outliner::showSelection);
    connect(&document, &Document::edited, tree_->viewport(), qOverload<>(&QWidget::update));
    connect(&model_, &OutlinerModel::modelReset, this, [this] {
        const QString widest = QString("%L1").arg(document_->scenario().agents.size());
        tree_->header()->resizeSection(1, fontMetrics().horizontalAdvance(widest) + 14);
        tree_->expandToDepth(0);
    });
}

void Outliner::showSelection() {
    if (tree_->selectionModel()->hasSelection() &&
        model_.selectionAt(tree_->currentIndex()) == document_->selection()) {
        return;
    }
    const QModelIndex index = model_.find(document_->selection());
    tree_->selectionModel()->setCurrentIndex(index,
                                             QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    tree_->scrollTo(index, QTreeView::PositionAtCenter);
}

void Outliner::findAgent() {
    bool isNumber = false;
    const AgentId agent{search_->text().toUInt(&isNumber)};
    if (isNumber && model_.find(agent).isValid()) {
        document_->select(agent);
        view_->frameSelection(agent);
        search_->clear();
        tree_->setFocus();
    } else {
        QToolTip::showText(search_->mapToGlobal(search_->rect().bottomLeft()),
                           tr("No such agent. There are %L1, and ids count from 0.")
                               .arg(document_->scenario().agents.size()));
    }
}

} // namespace muster::editor
