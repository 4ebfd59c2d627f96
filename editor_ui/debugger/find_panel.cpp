#include "editor_ui/debugger/find_panel.h"

#include "core/analysis/condition.h"
#include "editor_ui/debugger/condition_box.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace muster::editor {

FindPanel::FindPanel(Debugger& debugger)
    : DebugPanel(debugger),
      filter_(conditionBox(debugger.document, "filter",
                           tr("An id, or a filter such as: team = 1 and state = moving and speed < 0.5"))),
      count_(plainLabel({}, TextRole::Muted)),
      matches_(new RowList("matches",
                           {{"Agent", "Click to go to it"},
                            {"Archetype", ""},
                            {"Team", ""},
                            {"Speed, m/s", "", true},
                            {"Behaviour", ""},
                            {"State", "Its move state"}},
                           debugger.highlight)) {
    auto* top = new QHBoxLayout;
    top->setContentsMargins(6, 4, 8, 0);
    top->addWidget(filter_, 1);
    top->addWidget(count_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(top);
    column->addWidget(matches_);
    setFocusProxy(filter_);

    const auto goToRow = [this, &debugger](int row) {
        if (std::cmp_less(row, matches_->rows().size())) {
            debugger.goTo(debugger.run.playhead(), std::get<AgentId>(matches_->rows()[row].target));
        }
    };
    connect(filter_, &QLineEdit::textChanged, this, &FindPanel::refresh);
    connect(filter_, &QLineEdit::returnPressed, this, [goToRow] { goToRow(0); });
    connect(matches_, &RowList::chosen, this, goToRow);
}

void FindPanel::requestExtras(FrameExtras& /*extras*/, bool inView) {
    if (!inView) {
        debugger().setFound({});
    }
}

void FindPanel::display(const Frame& frame) {
    constexpr std::size_t maxRows = 200;
    std::vector<AgentId> found;
    std::vector<RowList::Row> rows;
    QString hint = tr("Type a filter. The agents that pass it are listed here, and ringed in the viewport.");
    try {
        if (!filter_->text().trimmed().isEmpty()) {
            const Condition condition(filter_->text().toStdString(), frame.battle->scenario);
            hint = tr("No agent passes this filter at this tick.");
            for (const AgentPose& agent : frame.agents) {
                if (condition.holdsFor(agent, frame.events)) {
                    found.push_back(agent.id);
                }
            }
        }
    } catch (const InputError& error) {
        hint = toQString(error.what());
    }
    for (const AgentId id : std::span(found).first(std::min(found.size(), maxRows))) {
        const AgentPose& agent = *frame.find(id);
        rows.push_back({{QString::number(indexOf(id)), toQString(frame.archetypeOf(agent).name),
                         teamName(frame.teams(), agent.team), decimal(length(agent.velocity.xy())),
                         toQString(nameOf(agent.behavior)), toQString(nameOf(agent.state))},
                        id,
                        palette::accent});
    }
    count_->setText(found.size() > maxRows ? tr("first %1 of %L2").arg(maxRows).arg(found.size())
                                           : tr("%L1 found").arg(found.size()));
    matches_->setHint(hint);
    matches_->setRows(std::move(rows));
    debugger().setFound(std::move(found));
}

} // namespace muster::editor
