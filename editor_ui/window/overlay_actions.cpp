#include "editor_ui/window/overlay_actions.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace muster::editor {
namespace {

struct OverlayGroup {
    const char* title = nullptr;
    const char* help = nullptr;
    std::vector<OverlaySubject> subjects;
};

/// "Map", "Map: Slope", "Map: Navmesh +1"
QString captionOfGroup(const QString& title, const QList<QAction*>& actions) {
    QStringList shown;
    for (const QAction* action : actions) {
        if (action->isChecked()) {
            shown.append(action->iconText());
        }
    }
    if (shown.isEmpty()) {
        return title;
    }
    return title + ": " + shown.front() +
           (shown.size() > 1 ? QString(" +%1").arg(shown.size() - 1) : QString());
}

QAction* addOverlayAction(Shell& shell, const Overlay& overlay) {
    View& view = shell.bench.view;
    QAction* action =
        shell.addAction({Menu::View, overlay.name, overlay.title, overlay.key, overlay.help, Needs::Nothing},
                        [&view, id = overlay.id] { view.show(id, !view.shows(id)); });
    action->setCheckable(true);
    QObject::connect(&view, &View::overlaysChanged, action,
                     [action, &view, id = overlay.id] { action->setChecked(view.shows(id)); });
    return action;
}

void addOverlayGroup(Shell& shell, QToolBar& bar, const OverlayGroup& group) {
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    shell.addSeparator(Menu::View);
    for (const Overlay& overlay : overlays()) {
        if (std::ranges::count(group.subjects, overlay.subject) > 0) {
            menu->addAction(addOverlayAction(shell, overlay));
        }
    }
    const QString title = QObject::tr(group.title);
    button->setObjectName(QString("overlays ") + group.title);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIcon(icon("chevron_down", palette::muted));
    button->setIconSize({12, 12});
    button->setText(title);
    button->setToolTip(QObject::tr(group.help));
    button->setFocusPolicy(Qt::NoFocus);
    button->setCheckable(true);
    QObject::connect(&shell.bench.view, &View::overlaysChanged, button, [button, menu, title] {
        button->setText(captionOfGroup(title, menu->actions()));
        button->setChecked(button->text() != title);
    });
    bar.addWidget(button);
}

} // namespace

void addOverlayActions(Shell& shell, QToolBar& bar) {
    bar.addWidget(plainLabel(QObject::tr("Overlays") + ' ', TextRole::Muted));
    addOverlayGroup(
        shell, bar,
        {"Agent", "Why the selected agent moves as it does", {OverlaySubject::Agent, OverlaySubject::Flow}});
    addOverlayGroup(shell, bar, {"Crowd", "Colours for every agent", {OverlaySubject::Crowd}});
    addOverlayGroup(
        shell, bar,
        {"Map", "Where agents can go, and at what cost", {OverlaySubject::Map, OverlaySubject::Cells}});
    shell.addSeparator(Menu::View);
}

} // namespace muster::editor
