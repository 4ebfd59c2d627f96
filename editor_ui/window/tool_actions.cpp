#include "editor_ui/panels/option_bar.h"
#include "editor_ui/panels/properties_panel.h"
#include "editor_ui/tools/build_tool.h"
#include "editor_ui/window/features.h"

#include <QActionGroup>
#include <QToolBar>

namespace muster::editor {
namespace {

void addBrushSizes(Shell& shell) {
    Toolbox& toolbox = shell.bench.toolbox;
    const auto scaleBy = [&toolbox](double factor) {
        return [&toolbox, factor] {
            ToolOptions options = toolbox.options();
            options.radius = std::clamp(std::round(options.radius * factor * 10) / 10, toolRadiusRange.low,
                                        toolRadiusRange.high);
            toolbox.setOptions(options);
        };
    };
    shell.addSeparator(Menu::Tools);
    shell.addAction({Menu::Tools, "smaller_brush", "Smaller brush", "[", "For sculpting and painting"},
                    scaleBy(0.8));
    shell.addAction({Menu::Tools, "larger_brush", "Larger brush", "]", "For sculpting and painting"},
                    scaleBy(1.25));
}

void addBuilding(Shell& shell) {
    constexpr double turnDegrees = 45;
    Toolbox& toolbox = shell.bench.toolbox;
    const auto turnBy = [&toolbox](double degrees) {
        return [&toolbox, degrees] {
            ToolOptions options = toolbox.options();
            options.yaw = std::remainder(options.yaw + degrees, 360) + 0.0;
            toolbox.setOptions(options);
        };
    };
    shell.addAction({Menu::Tools, "turn_left", "Turn the next structure left", "E", "For building, by 45°"},
                    turnBy(turnDegrees));
    shell.addAction(
        {Menu::Tools, "turn_right", "Turn the next structure right", "Shift+E", "For building, by 45°"},
        turnBy(-turnDegrees));
    QObject::connect(&toolbox, &Toolbox::structureNeeded, &shell.window, [&shell] {
        shell.notice.offer(Toolbox::tr("There is nothing to build yet"),
                           Toolbox::tr("No archetype is a structure. Add a piece of wall, or switch on "
                                       "Structure in an archetype's fields."),
                           {{Toolbox::tr("Add a wall archetype"), [&shell] {
                                 shell.bench.document.tryEdit(Toolbox::tr("Add a wall archetype"),
                                                              addWallArchetype);
                             }}});
    });
}

} // namespace

void addTools(Shell& shell) {
    Toolbox& toolbox = shell.bench.toolbox;
    shell.window.addToolBarBreak();
    QToolBar* bar = shell.window.addToolBar(QToolBar::tr("Tools"));
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->toggleViewAction()->setVisible(false);
    auto* group = new QActionGroup(bar);
    for (const ToolInfo& tool : toolInfos()) {
        if (tool.id == ToolId::Wall || tool.id == ToolId::Rampart || tool.id == ToolId::Area ||
            tool.id == ToolId::Agents || tool.id == ToolId::Measure) {
            bar->addSeparator();
            shell.addSeparator(Menu::Tools);
        }
        const std::string name(enumName(tool.id));
        QAction* action = shell.addAction(
            {Menu::Tools, name.c_str(), tool.title, tool.keys, tool.hint}, [&shell, &toolbox, id = tool.id] {
                if (id != ToolId::Look && id != ToolId::Measure && id != ToolId::Probe) {
                    shell.layouts.raise(*shell.controls.properties);
                }
                toolbox.use(id);
            });
        action->setCheckable(true);
        bar->addAction(group->addAction(action));
    }
    bar->addSeparator();
    bar->addWidget(new OptionBar(toolbox, shell.bench.document));
    addBrushSizes(shell);
    addBuilding(shell);

    QObject::connect(&toolbox, &Toolbox::toolChanged, bar, [&shell, &toolbox, bar, group] {
        group->actions().at(indexOf(toolbox.current().id))->setChecked(true);
        bar->setVisible(shell.layouts.current() == Layout::Author || toolbox.current().id != ToolId::Look);
    });
    // A stray drag must not edit a battle that is only being watched.
    QObject::connect(&shell.layouts, &Layouts::switched, bar, [&shell, &toolbox] {
        toolbox.use(shell.layouts.current() == Layout::Author ? ToolId::Select : ToolId::Look);
    });
}

} // namespace muster::editor
