// The docked panels, and the two arrangements of them. Each remembers how the user left it.
#pragma once

#include "editor_ui/window/workbench.h"

#include <QDockWidget>
#include <QMainWindow>

namespace muster::editor {

enum class Layout : std::uint8_t { Author, Debug };

/// Panels that share a berth are tabs.
enum class Berth : std::uint8_t {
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
    const char* name = nullptr;
    const char* title = nullptr;
    Berth berth{};
    Opens opens = Opens::Always;
    /// Brings it to the front, or closes it if it is there.
    const char* keys = "";
};

class Layouts : public QObject {
    Q_OBJECT

public:
    explicit Layouts(QMainWindow& window);

    QDockWidget* add(const PanelSpec& spec, QWidget* panel);
    /// Arranges the panels as they were left. Call it once they are all added.
    void start();

    Layout current() const { return current_; }
    void switchTo(Layout layout);
    /// Puts the current layout back as it came.
    void reset();
    /// Keeps the window's size and the current layout for the next start.
    void remember() const;

    /// Opens the panel of that name, in front of its fellows.
    QDockWidget& reveal(const QString& name);
    /// In front of its fellows, if it is open.
    void raise(const QString& name) { dockNamed(name).raise(); }
    /// Reveals it or, if it is in view already, closes it.
    void toggle(const QString& name);
    std::vector<PanelSpec> panels() const;

Q_SIGNALS:
    void switched();

private:
    struct Panel {
        PanelSpec spec;
        QDockWidget* dock = nullptr;
    };

    QDockWidget& dockNamed(const QString& name) const;
    void restore();
    void hideTitlesUnderTabs();

    QMainWindow* window_;
    Layout current_;
    std::vector<Panel> panels_;
};

} // namespace muster::editor
