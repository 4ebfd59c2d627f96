#include "editor_ui/debugger/effect_menu.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/team_box.h"
#include "editor_ui/panels/text.h"

#include <QInputDialog>

namespace muster::editor {

EffectMenu::EffectMenu(Debugger& debugger, std::function<std::vector<AgentId>()> selected, QWidget* parent)
    : QMenu(parent), debugger_(&debugger), selected_(std::move(selected)) {
    constexpr double defaultHitPoints = 25;
    constexpr double defaultSeconds = 3;
    needHealth_ = {
        addAmount({tr("Damage"), tr("Hit points to take, whatever the armour:"), defaultHitPoints,
                   &ForkController::damage}),
        addAmount({tr("Heal"), tr("Hit points to give back:"), defaultHitPoints, &ForkController::heal})};
    addAmount({tr("Stun"), tr("Seconds in which they neither move nor strike:"), defaultSeconds,
               &ForkController::stun});
    teams_ = addMenu(tr("Change team"));
    connect(this, &QMenu::aboutToShow, this, &EffectMenu::prepare);
}

QAction* EffectMenu::addAmount(Amount amount) {
    // Within the range of all three commands.
    constexpr double least = 0.1;
    constexpr double most = 1e6;
    QAction* action = addAction(amount.title + "…");
    connect(action, &QAction::triggered, this, [this, amount = std::move(amount)]() mutable {
        bool accepted = false;
        const double value = QInputDialog::getDouble(parentWidget(), amount.title, amount.question,
                                                     amount.value, least, most, 1, &accepted);
        if (accepted) {
            amount.value = value;
            (debugger_->forks.*amount.give)(agents_, value);
        }
    });
    return action;
}

void EffectMenu::prepare() {
    debugger_->playback.setPlaying(false);
    agents_ = selected_();
    const Frame& frame = *debugger_->run.frame();
    const auto hasHealth = [&](AgentId id) { return frame.archetypeOf(*frame.find(id)).health.has_value(); };
    for (QAction* action : needHealth_) {
        action->setEnabled(std::ranges::any_of(agents_, hasHealth));
    }
    std::set<TeamId> teams = teamsIn(frame);
    teams.merge(teamsToOffer(frame.battle->scenario));
    std::ranges::transform(frame.teams(), std::inserter(teams, teams.end()), &TeamSpec::team);
    teams_->clear();
    for (const TeamId team : teams) {
        teams_
            ->addAction(teamIcon(frame.teams(), team), teamName(frame.teams(), team).replace('&', "&&"),
                        [this, team] { debugger_->forks.changeTeam(agents_, team); })
            ->setEnabled(
                std::ranges::any_of(agents_, [&](AgentId id) { return frame.find(id)->team != team; }));
    }
}

} // namespace muster::editor
