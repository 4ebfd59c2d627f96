// What a feature needs in order to join the window: a place for its actions and its panels.
#pragma once

#include "editor_ui/window/file_commands.h"
#include "editor_ui/window/layouts.h"

#include <QAction>

namespace muster::editor {

class ArchetypeLibrary;
class BalancePanel;
class Inspector;
class Outliner;
class PropertiesPanel;
class Viewport;

enum class Menu : std::uint8_t { File, Edit, Add, Tools, View, Run, Window, Help };

/// Its title in the menu bar.
constexpr std::string_view enumName(Menu menu) {
    switch (menu) {
    case Menu::File:
        return "&File";
    case Menu::Edit:
        return "&Edit";
    case Menu::Add:
        return "&Add";
    case Menu::Tools:
        return "&Tools";
    case Menu::View:
        return "&View";
    case Menu::Run:
        return "&Run";
    case Menu::Window:
        return "&Window";
    case Menu::Help:
        return "&Help";
    }
    return {};
}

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

/// What one feature adds and others use. All are set by the time that the window is shown.
struct SharedControls {
    Outliner* outliner = nullptr;
    ArchetypeLibrary* archetypes = nullptr;
    BalancePanel* balance = nullptr;
    PropertiesPanel* properties = nullptr;
    Inspector* inspector = nullptr;
    QAction* frameSelection = nullptr;
};

class Shell {
public:
    Shell(QMainWindow& mainWindow, Workbench& workbench, Notice& strip, Viewport& centre);

    /// At the end of its menu, and in the command search.
    QAction* addAction(const ActionSpec& spec, std::function<void()> perform);
    QDockWidget* addPanel(const PanelSpec& spec, QWidget* panel) { return layouts.add(spec, panel); }
    void addSeparator(Menu which) const;
    QMenu& menu(Menu which) const { return *menus_[which]; }

    /// Opens the panel, and gives it back for a call.
    template <std::derived_from<QWidget> Panel>
    Panel& reveal(Panel* panel) {
        layouts.reveal(*panel);
        return *panel;
    }

    /// Shows it in the status bar for a few seconds.
    void showStatus(const QString& message) const;

    QMainWindow& window;
    Workbench& bench;
    Notice& notice;
    Viewport& viewport;
    FileCommands files;
    Layouts layouts;
    SharedControls controls;

private:
    EnumArray<Menu, QMenu*> menus_;
};

} // namespace muster::editor
