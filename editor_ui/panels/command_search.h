// Finds any command of the menus by a few of its words, and runs it.
#pragma once

#include <QDialog>

class QLineEdit;
class QTreeWidget;

namespace muster::editor {

class CommandSearch : public QDialog {
public:
    /// `menus` are searched with their submenus.
    CommandSearch(QWidget& window, const QList<QAction*>& menus);

    /// Null if none matches.
    QAction* chosen() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Command {
        QAction* action = nullptr;
        QString menu;
    };

    void gather(const QList<QAction*>& actions, const QString& menu);
    void filter();

    std::vector<Command> commands_;
    std::vector<QAction*> listed_;
    QLineEdit* words_;
    QTreeWidget* list_;
};

} // namespace muster::editor
