// The widget that draws a view whenever it changes.
#pragma once

#include "editor_ui/viewport/render_window.h"
#include "editor_ui/viewport/scene.h"

#include <QWidget>

namespace muster::editor {

class Viewport : public QWidget {
public:
    Viewport(View& view, Graphics graphics);

    /// The window that gets the mouse's events.
    QWindow& surface() const { return *window_; }
    const std::vector<Legend>& legends() const { return scene_.legends(); }

    /// Waits until the view as it is now has been loaded and drawn, and returns the picture. A still need not
    /// be quick, so on software OpenGL too it has the detail of a graphics card.
    QImage capture();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { view_->resize(size()); }

private:
    void redraw(std::size_t triangleBudget);

    View* view_;
    RenderWindow* window_;
    Scene scene_;
    /// Folds the changes of one turn of the event loop into one redraw.
    QTimer pending_;
};

} // namespace muster::editor
