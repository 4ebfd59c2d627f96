#include "editor_ui/panels/team_box.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QAbstractItemView>
#include <QLineEdit>
#include <QWheelEvent>

namespace muster::editor {

constexpr int lastTeamNumber = std::numeric_limits<std::underlying_type_t<TeamId>>::max();

TeamBox::TeamBox(QString noTeam) : noTeam_(std::move(noTeam)) {
    setEditable(true);
    setInsertPolicy(NoInsert);
    setCompleter(nullptr);
    setIconSize({fontMetrics().height(), fontMetrics().height()});
    setFocusPolicy(Qt::StrongFocus);
    connect(this, &QComboBox::activated, this, [this](int row) { choose(rows_.at(row)); });
    connect(lineEdit(), &QLineEdit::editingFinished, this, &TeamBox::takeTyped);
    // The keys go back to being shortcuts.
    connect(lineEdit(), &QLineEdit::returnPressed, this, &QWidget::clearFocus, Qt::QueuedConnection);
    list();
}

void TeamBox::offer(std::span<const TeamSpec> specs, std::set<TeamId> others) {
    if (!std::ranges::equal(specs, specs_) || others != others_) {
        specs_.assign(specs.begin(), specs.end());
        others_ = std::move(others);
        list();
    }
}

void TeamBox::setTeam(std::optional<TeamId> team) {
    if (std::exchange(team_, team) != team) {
        list();
    }
}

QSize TeamBox::sizeHint() const {
    constexpr int width = 104;
    return {width, QComboBox::sizeHint().height()};
}

void TeamBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

void TeamBox::list() {
    std::set<TeamId> teams = others_;
    std::ranges::transform(specs_, std::inserter(teams, teams.end()), &TeamSpec::team);
    if (team_) {
        teams.insert(*team_);
    }
    rows_.assign(noTeam_.isEmpty() ? 0 : 1, std::nullopt);
    rows_.insert(rows_.end(), teams.begin(), teams.end());
    clear();
    for (const std::optional<TeamId> team : rows_) {
        addItem(team ? teamIcon(specs_, *team) : QIcon(), team ? teamName(specs_, *team) : noTeam_);
    }
    // The list has room for names that the box cuts short.
    constexpr int widestList = 300;
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + iconSize().width(), widestList));
    const auto row = std::ranges::find(rows_, team_);
    setCurrentIndex(row == rows_.end() ? -1 : static_cast<int>(row - rows_.begin()));
    lineEdit()->setCursorPosition(0);
}

void TeamBox::choose(std::optional<TeamId> team) {
    team_ = team;
    list();
    clearFocus();
    Q_EMIT chosen();
}

void TeamBox::takeTyped() {
    if (!lineEdit()->isModified()) {
        return;
    }
    lineEdit()->setModified(false);
    const QString text = currentText().trimmed();
    bool isNumber = false;
    if (const int number = text.toInt(&isNumber); isNumber && number >= 0 && number <= lastTeamNumber) {
        choose(static_cast<TeamId>(number));
    } else if (const int row = findText(text, Qt::MatchFixedString); row >= 0) {
        choose(rows_.at(row));
    } else if (text.isEmpty() && !noTeam_.isEmpty()) {
        choose(std::nullopt);
    } else {
        list();
        Q_EMIT refused(tr("a team's name is needed, or a number from 0 to %1").arg(lastTeamNumber));
    }
}

std::set<TeamId> teamsToOffer(const Scenario& scenario) {
    std::set<TeamId> teams;
    for (const Placement& agent : scenario.agents) {
        teams.insert(agent.team);
    }
    for (const Spawner& spawner : scenario.spawners) {
        teams.insert(spawner.team);
    }
    for (int number = 0; number <= lastTeamNumber; ++number) {
        if (teams.insert(static_cast<TeamId>(number)).second) {
            break;
        }
    }
    return teams;
}

std::set<TeamId> teamsIn(const Frame& frame) {
    std::set<TeamId> teams;
    for (const TeamReport& team : frame.report.teams) {
        teams.insert(team.team);
    }
    return teams;
}

} // namespace muster::editor
