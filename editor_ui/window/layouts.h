// The docked panels, and the two arrangements of them. Each remembers how the user left it.
#pragma once

#include "editor_ui/window/workbench.h"

#include <QDockWidget>
#include <QMainWindow>

namespace muster::editor {

enum class Layout : std::uint8_t { Author, Debug };

class Layouts : public QObject {
public:
    /// `transport` is the timeline's row of buttons.
    Layouts(QMainWindow& window, Workbench& bench, const QList<QAction*>& transport);

    Layout current() const { return current_; }
    void switchTo(Layout layout);
    /// Puts the current layout back as it came.
    void reset();
    /// Keeps the window's size and the current layout for the next start.
    void remember() const;

    /// Those that show and hide each panel.
    QList<QAction*> panelActions() const;
    void focusSearch();

private:
    QDockWidget* addDock(const char* name, const QString& title, QWidget* panel);
    void restore();
    void hideTitlesUnderTabs();
    void raisePanelFor(const Selection& selection);

    QMainWindow* window_;
    Layout current_;
    std::vector<QDockWidget*> docks_;
    QDockWidget* outliner_;
    QDockWidget* library_;
    QDockWidget* inspector_;
    QDockWidget* properties_;
    QDockWidget* timeline_;
};

} // namespace muster::editor
