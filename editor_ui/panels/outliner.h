// The panel that lists everything in the scenario, hides and locks it, and finds an agent by its id.
#pragma once

#include "editor_ui/panels/outliner_model.h"
#include "editor_ui/viewport/view.h"

#include <QWidget>

#include <map>

class QLineEdit;
class QTreeView;

namespace muster::editor {

class Outliner : public QWidget {
public:
    Outliner(Document& document, View& view);

    void focusSearch();
    void setContextMenu(const QList<QAction*>& actions);

protected:
    /// A press on an eye or a lock switches it, and selects nothing.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void takeSelection();
    void showSelection();
    void restoreFolds(const QModelIndex& parent);
    void findAgent();

    Document* document_;
    View* view_;
    OutlinerModel model_;
    QLineEdit* search_;
    QTreeView* tree_;
    /// Whether a branch is open, by its key.
    std::map<QString, bool> unfolded_;
    /// While one selection is being made to follow the other.
    bool isFollowing_ = false;
};

} // namespace muster::editor
