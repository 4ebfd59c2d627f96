// The editor's window: the viewport in the middle, and panels, menus and bars around it.
#pragma once

#include "editor_ui/viewport/viewport.h"
#include "editor_ui/window/shell.h"

namespace muster::editor {

class MainWindow : public QMainWindow {
public:
    /// `bench` must outlive the window.
    MainWindow(Workbench& bench, Graphics graphics);

    Viewport& viewport() const { return *viewport_; }
    Notice& notice() const { return *notice_; }
    Shell& shell() { return shell_; }

    /// The whole window, with the viewport as it is now.
    QImage screenshot();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addStatusBar();
    void showTitle();

    Workbench* bench_;
    Notice* notice_;
    Viewport* viewport_;

    Shell shell_;
};

} // namespace muster::editor
