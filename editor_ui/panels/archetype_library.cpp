#include "editor_ui/panels/archetype_library.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace muster::editor {

ArchetypeLibrary::ArchetypeLibrary(Document& document, const QList<QAction*>& actions)
    : document_(&document),
      list_(new QTreeWidget),
      hint_(hintLabel(tr("Add a unit type from the presets, and then place its agents."))) {
    list_->setObjectName("library");
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setSelectionMode(QTreeView::ExtendedSelection);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(4, 3, 4, 0);
    buttons->setSpacing(1);
    for (QAction* action : actions) {
        QToolButton* button = actionButton(action, Qt::ToolButtonIconOnly, Qt::NoFocus);
        button->setObjectName(action->objectName() + " button");
        buttons->addWidget(button);
        if (action == actions.front()) {
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            button->setPopupMode(QToolButton::InstantPopup);
            buttons->addStretch();
        }
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(buttons);
    layout->addWidget(list_, 1);
    layout->addWidget(hint_, 1);

    connect(list_, &QTreeWidget::itemSelectionChanged, this, [this] {
        std::vector<ObjectId> archetypes;
        for (QTreeWidgetItem* item : list_->selectedItems()) {
            archetypes.push_back(
                {ObjectKind::Archetype, static_cast<std::uint32_t>(list_->indexOfTopLevelItem(item))});
        }
        document_->select(Selection(std::move(archetypes)));
    });
    connect(&document, &Document::replaced, this, &ArchetypeLibrary::refresh);
    connect(&document, &Document::edited, this, &ArchetypeLibrary::refresh);
    connect(&document, &Document::selectionChanged, this, &ArchetypeLibrary::showSelection);
    refresh();
}

void ArchetypeLibrary::refresh() {
    const QSignalBlocker quiet(list_);
    const std::vector<Archetype>& archetypes = document_->scenario().archetypes;
    resizeChildren(*list_->invisibleRootItem(), archetypes.size());
    for (int row = 0; const Archetype& archetype : archetypes) {
        QTreeWidgetItem* item = list_->topLevelItem(row);
        item->setText(0, toQString(archetype.name));
        const QString detail =
            archetype.structure
                ? tr("%1 × %2 m").arg(archetype.structure->size.x).arg(archetype.structure->size.y)
                : tr("%1 m/s").arg(archetype.move.speed);
        item->setText(1,
                      archetype.parent
                          ? tr("from %1").arg(toQString(archetypes[indexOf(*archetype.parent)].name).left(14))
                          : detail);
        item->setIcon(0, icon(archetype));
        item->setToolTip(0, plainToolTip(item->text(0)));
        item->setForeground(1, palette::muted);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        ++row;
    }
    list_->setHidden(archetypes.empty());
    hint_->setVisible(archetypes.empty());
    showSelection();
}

void ArchetypeLibrary::showSelection() {
    const QSignalBlocker quiet(list_);
    for (int row = 0; row < list_->topLevelItemCount(); ++row) {
        list_->topLevelItem(row)->setSelected(
            document_->selection().contains({ObjectKind::Archetype, static_cast<std::uint32_t>(row)}));
    }
}

void ArchetypeLibrary::setContextMenu(const QList<QAction*>& actions) {
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->addActions(actions);
}

} // namespace muster::editor
