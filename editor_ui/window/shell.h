// What a feature needs in order to join the window: a place for its actions and its panels.
#pragma once

#include "editor_ui/window/file_commands.h"
#include "editor_ui/window/layouts.h"

#include <QAction>

namespace muster::editor {

class Viewport;

enum class Menu : std::uint8_t { File, Edit, Add, Tools, View, Run, Window, Help };

/// An action is disabled while this is missing.
enum class Needs : std::uint8_t {
    Nothing,
    Document,
    /// A document whose map is baked as it now stands.
    Battle,
};

struct ActionSpec {
    Menu menu{};
    /// Of the action, and of its icon if resources/icons has one.
    const char* name = nullptr;
    const char* title = nullptr;
    const char* keys = "";
    const char* help = "";
    Needs needs = Needs::Document;
};

class Shell {
public:
    Shell(QMainWindow& mainWindow, Workbench& workbench, Notice& strip, Viewport& centre);

    /// At the end of its menu, and in the command search.
    QAction* addAction(const ActionSpec& spec, std::function<void()> perform);
    QDockWidget* addPanel(const PanelSpec& spec, QWidget* panel) { return layouts.add(spec, panel); }
    void addSeparator(Menu which) const;
    QMenu& menu(Menu which) const { return *menus_.at(indexOf(which)); }

    /// A passing word in the status bar.
    void say(const QString& message) const;

    QMainWindow& window;
    Workbench& bench;
    Notice& notice;
    Viewport& viewport;
    FileCommands files;
    Layouts layouts;

private:
    std::vector<QMenu*> menus_;
};

/// Every feature's actions and panels, in the order of the menus and tabs.
void addFeatures(Shell& shell);

} // namespace muster::editor
