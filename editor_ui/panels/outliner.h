// The panel that lists everything in the scenario, and finds an agent by its id.
#pragma once

#include "editor_ui/panels/outliner_model.h"
#include "editor_ui/viewport/view.h"

#include <QWidget>

class QLineEdit;
class QTreeView;

namespace muster::editor {

class Outliner : public QWidget {
public:
    Outliner(Document& document, View& view);

private:
    void showSelection();
    void findAgent();

    Document* document_;
    View* view_;
    OutlinerModel model_;
    QLineEdit* search_;
    QTreeView* tree_;
};

} // namespace muster::editor
