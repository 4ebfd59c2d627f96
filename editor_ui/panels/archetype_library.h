// The panel that lists the scenario's unit types.
#pragma once

#include "editor_ui/document/document.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace muster::editor {

class ArchetypeLibrary : public QWidget {
public:
    /// `actions` become its row of buttons. The first has a menu, and shows its text.
    ArchetypeLibrary(Document& document, const QList<QAction*>& actions);

    void setContextMenu(const QList<QAction*>& actions);

private:
    void refresh();
    void showSelection();

    Document* document_;
    QTreeWidget* list_;
    QLabel* hint_;
};

} // namespace muster::editor
