// The docked panels, and the two arrangements of them. Each remembers how the user left it.
#pragma once

#include <QDockWidget>
#include <QMainWindow>
#include <QPointer>

#include <cstdint>
#include <optional>
#include <vector>

namespace muster::editor {

enum class Layout : std::uint8_t { Author, Debug };

/// Panels that share an area are tabs.
enum class DockArea : std::uint8_t {
    Left,
    LowerLeft,
    Right,
    /// Between the viewport and the timeline.
    Drawer,
    Timeline,
};

/// Where a panel is open until the user says otherwise.
enum class Opens : std::uint8_t { Always, InAuthor, InDebug, OnRequest };

struct PanelSpec {
    /// The dock's, under which its place is remembered.
    const char* name = nullptr;
    const char* title = nullptr;
    DockArea area{};
    Opens opens = Opens::Always;
    /// Brings it to the front, or closes it if it is there.
    const char* keys = "";
};

class Layouts : public QObject {
    Q_OBJECT

public:
    explicit Layouts(QMainWindow& window);

    QDockWidget* add(const PanelSpec& spec, QWidget* panel);
    /// Arranges the panels as they were left. Call it once they are all added. The two panels are those that
    /// each layout has in front, on the right.
    void start(const QWidget& authorFront, const QWidget& debugFront);

    Layout current() const { return current_; }
    void switchTo(Layout layout);
    /// Puts the current layout back as it came.
    void reset();
    /// Keeps the window's size and the current layout for the next start.
    void remember() const;

    /// Opens a panel that was added, and brings its tab to the front.
    void reveal(const QWidget& panel);
    /// Brings its tab to the front, if it is open.
    void raise(const QWidget& panel) { dockOf(panel).raise(); }
    /// Reveals it or, if it is in view already, closes it.
    void toggle(const QWidget& panel);
    /// Closes the drawer's panels or, if none is open, opens those that it closed.
    void toggleDrawer();
    /// Makes a side panel's column wide enough for a picture while the panel is in front.
    void widenFor(const QWidget& panel);
    /// Gives the panel the whole window or, if one has that, puts everything back.
    void toggleMaximized(const QWidget& panel);

    struct Panel {
        PanelSpec spec;
        QDockWidget* dock = nullptr;
    };
    const std::vector<Panel>& panels() const { return panels_; }

Q_SIGNALS:
    void switched();
    void maximizedChanged(bool maximized);

private:
    QDockWidget& dockOf(const QWidget& panel) const;
    void restore();
    void unmaximize();
    void hideTitlesUnderTabs();

    QMainWindow* window_;
    Layout current_;
    std::vector<Panel> panels_;
    const QWidget* authorFront_ = nullptr;
    const QWidget* debugFront_ = nullptr;
    /// What `toggleDrawer` last closed, with the front tab last.
    std::vector<QDockWidget*> folded_;
    /// While a panel is maximised: the arrangement to go back to.
    std::optional<QByteArray> unmaximized_;
    QPointer<QWidget> focusBeforeMaximized_;
};

} // namespace muster::editor
