#include "editor_ui/panels/archetype_library.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QHeaderView>

namespace muster::editor {

ArchetypeLibrary::ArchetypeLibrary(Document& document) : document_(&document) {
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setObjectName("library");
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);

    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        for (QTreeWidgetItem* item : selectedItems()) {
            document_->select(static_cast<ArchetypeId>(indexOfTopLevelItem(item)));
        }
    });
    connect(&document, &Document::replaced, this, &ArchetypeLibrary::refresh);
    connect(&document, &Document::edited, this, &ArchetypeLibrary::refresh);
    connect(&document, &Document::selectionChanged, this, &ArchetypeLibrary::showSelection);
}

void ArchetypeLibrary::refresh() {
    clear();
    for (const Archetype& archetype : document_->scenario().archetypes) {
        auto* item =
            new QTreeWidgetItem(this, {toQString(archetype.name), tr("%1 m/s").arg(archetype.move.speed)});
        item->setIcon(0, icon(archetype.move.model));
        item->setToolTip(0, plainToolTip(item->text(0)));
        item->setForeground(1, palette::muted);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    showSelection();
}

void ArchetypeLibrary::showSelection() {
    if (const auto archetype = selected<ArchetypeId>(document_->selection())) {
        setCurrentItem(topLevelItem(indexOf(*archetype)), 0,
                       QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    } else {
        clearSelection();
    }
}

} // namespace muster::editor
