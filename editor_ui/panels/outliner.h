// The panel that lists everything in the scenario, renames, hides and locks it, and finds an agent by its id.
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
    /// Lets a new name be typed in the selection's row, if that is a group or the list has the keyboard.
    /// Returns whether it did.
    bool editName();
    void setContextMenu(const QList<QAction*>& actions);

protected:
    /// A press on an eye or a lock switches it, and selects nothing.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void takeSelection();
    void showSelection();
    void restoreFolds(const QModelIndex& parent);
    /// `row`, or else the closed branch around it that is too long to open unasked.
    QModelIndex rowToShow(const QModelIndex& row) const;
    void rename(const QModelIndex& row, const QString& name);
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
