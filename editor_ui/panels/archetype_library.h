// The panel that lists the scenario's unit types.
#pragma once

#include "editor_ui/document/document.h"

#include <QTreeWidget>

namespace muster::editor {

class ArchetypeLibrary : public QTreeWidget {
public:
    explicit ArchetypeLibrary(Document& document);

private:
    void refresh();
    void showSelection();

    Document* document_;
};

} // namespace muster::editor
