#include "editor_ui/window/odds_actions.h"

#include "editor_ui/panels/controls.h"

#include <QActionGroup>
#include <QMenu>

namespace muster::editor {
namespace {

struct DetailChoice {
    const char* name = nullptr;
    const char* title = nullptr;
    OddsDetail detail;
};

constexpr std::array detailChoices{DetailChoice{"odds_rough", "&Rough odds", {.points = 8, .seeds = 10}},
                                   DetailChoice{"odds_usual", "&Usual odds", {}},
                                   DetailChoice{"odds_fine", "&Fine odds", {.points = 40, .seeds = 100}}};
constexpr std::size_t defaultDetail = 1;

} // namespace

QAction* addOddsActions(Shell& shell) {
    OddsStudy& odds = shell.bench.odds;
    auto* details = new QActionGroup(&shell.window);
    const auto start = [&odds, details] {
        finishTyping();
        odds.start(detailChoices.at(details->actions().indexOf(details->checkedAction())).detail);
    };
    QAction* toggle = shell.addAction(
        {Menu::Run, "odds", "O&dds", "Ctrl+Shift+O",
         "Plot each team's chance of winning from each moment. Again to cancel or hide it", Needs::Battle},
        [&odds, start] { odds.isOn() ? odds.drop() : start(); });
    toggle->setCheckable(true);
    QObject::connect(&odds, &OddsStudy::changed, toggle, [toggle, &odds] {
        toggle->setChecked(odds.isOn());
        toggle->setIconText(odds.activity() ? QAction::tr("Cancel") : QAction::tr("Odds"));
    });
    QObject::connect(&odds, &OddsStudy::failed, &shell.notice, [&shell](const Problems& problems) {
        shell.notice.report(QObject::tr("There are no odds to plot"), problems);
    });

    QMenu* menu = shell.menu(Menu::Run).addMenu(QMenu::tr("Detail of the odds"));
    for (const DetailChoice& choice : detailChoices) {
        QAction* action =
            details->addAction(menu->addAction(QAction::tr("%1: about %2 moments, %3 seeds each")
                                                   .arg(QAction::tr(choice.title))
                                                   .arg(choice.detail.points)
                                                   .arg(choice.detail.seeds)));
        action->setObjectName(choice.name);
        action->setCheckable(true);
    }
    details->actions().at(defaultDetail)->setChecked(true);
    QObject::connect(details, &QActionGroup::triggered, &odds, [&odds, start] {
        if (odds.isOn()) {
            start();
        }
    });
    shell.addSeparator(Menu::Run);
    return toggle;
}

} // namespace muster::editor
