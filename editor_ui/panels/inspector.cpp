#include "editor_ui/panels/inspector.h"

#include "core/analysis/sections.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/text.h"

#include <QVBoxLayout>

namespace muster::editor {

namespace {

/// To two decimals at most. A whole number stays exact, since a variable may hold an id.
QString roundedText(double number) {
    return formatNumber((number == std::floor(number) ? number : std::round(number * 100) / 100) + 0.0);
}

/// What a game has given the agent. Empty if that is nothing.
QString describeGameState(const AgentPose& agent, const Scenario& scenario) {
    QStringList facts;
    if (agent.stunned) {
        facts.append(Inspector::tr("stunned"));
    }
    if (agent.scale != 1) {
        facts.append(Inspector::tr("scale %1").arg(roundedText(agent.scale)));
    }
    if (agent.tag != AgentTag::None) {
        facts.append(Inspector::tr("tag %1").arg(indexOf(agent.tag)));
    }
    for (std::size_t index = 0; agent.variables && index < scenario.variables.size(); ++index) {
        facts.append(toQString(scenario.variables[index].name) + QChar(QChar::Nbsp) +
                     roundedText(agent.variables->values.at(index)));
    }
    return facts.join(" · ");
}

/// A line of its own for the note that last touched the selected agent. Empty if there is none.
QString noteLine(const Frame& frame) {
    if (!frame.explanation || !frame.explanation->record || !frame.explanation->record->decision.note) {
        return {};
    }
    return '\n' + toQString(describeNote(*frame.explanation->record->decision.note)) + '.';
}

QString describeStructure(const AgentPose& structure, const Archetype& archetype) {
    QStringList lines{Inspector::tr("%1 × %2 m and %3 m high, at (%4, %5), turned %6°.")
                          .arg(roundedText(2 * structure.halfSize.x), roundedText(2 * structure.halfSize.y),
                               roundedText(structure.height), roundedText(structure.position.x),
                               roundedText(structure.position.y),
                               roundedText(std::round(structure.yawDegrees())))};
    if (const std::optional<Health>& health = archetype.health) {
        lines.append(Inspector::tr("Health: %1 of %2 HP, with %3 HP of armor.")
                         .arg(roundedText(structure.hitPoints), roundedText(health->maximum),
                              roundedText(health->armor)));
        lines.append(archetype.structure.value().drawsAttacks
                         ? Inspector::tr("Enemies with nothing else to do attack it.")
                         : Inspector::tr("Enemies attack it only under orders, or to get through."));
    } else {
        lines.append(Inspector::tr("It has no health, so it cannot be broken."));
    }
    return lines.join('\n');
}

} // namespace

Inspector::Inspector(const Document& document, const RunController& run, const Prefetcher& prefetcher,
                     const QList<QAction*>& actions)
    : document_(&document),
      run_(&run),
      prefetcher_(&prefetcher),
      caveat_(plainLabel({}, TextRole::Warning)),
      hint_(hintLabel({})),
      header_(new QWidget),
      heading_(new Heading),
      summary_(plainLabel()),
      gameState_(plainLabel({}, TextRole::Muted)),
      fight_(new FightList),
      sections_(new SectionList) {
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    summary_->setAlignment(Qt::AlignTop);
    summary_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    summary_->setContentsMargins(10, 0, 10, 6);
    // Room for the usual sentence, so that the sections hold still during playback.
    summary_->setMinimumHeight(3 * fontMetrics().lineSpacing() + 6);
    gameState_->setObjectName("gameState");
    gameState_->setWordWrap(true);
    gameState_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    gameState_->setContentsMargins(summary_->contentsMargins());
    gameState_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    gameState_->setToolTip(tr("What a game has given it. To plot a variable, click it in the first section"));
    hint_->setObjectName("inspectorHint");
    caveat_->setObjectName("inspectorCaveat");
    caveat_->setWordWrap(true);
    caveat_->setContentsMargins(10, 4, 10, 4);
    caveat_->hide();

    auto* top = new QHBoxLayout;
    top->setContentsMargins(0, 0, 6, 0);
    top->addWidget(heading_, 1);
    for (QAction* action : actions) {
        top->addWidget(actionButton(action, Qt::ToolButtonIconOnly, Qt::NoFocus));
    }

    auto* column = new QVBoxLayout(header_);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(summary_);
    column->addWidget(gameState_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(header_);
    layout->addWidget(hint_);
    layout->addWidget(fight_);
    layout->addWidget(sections_, 1);
    // At the foot, so that the rows hold still as it comes and goes.
    layout->addWidget(caveat_);
    // A long list of blows scrolls before it takes the last of these.
    constexpr int minSectionLines = 10;
    sections_->setMinimumHeight(minSectionLines * fontMetrics().lineSpacing());
    connect(&prefetcher, &Prefetcher::traced, this, &Inspector::showFight);
    connect(&run, &RunController::frameChanged, this, &Inspector::refresh);
    connect(&run, &RunController::pictureChanged, this, &Inspector::showCaveat);
}

void Inspector::refresh() {
    if (!isVisible()) {
        return;
    }
    const Frame* frame = run_->frame().get();
    const AgentPose* agent = frame != nullptr && frame->explanation ? frame->selectedAgent() : nullptr;
    showCaveat();
    hint_->setVisible(agent == nullptr);
    header_->setVisible(agent != nullptr);
    sections_->setVisible(agent != nullptr);
    showFight();
    if (frame != nullptr && frame->isPicture) {
        hint_->setText(tr("This version of Muster does not reproduce tick %L1 of the recording, so it cannot "
                          "say why anyone moved.\n\nThe picture is the recorded one.")
                           .arg(frame->tick));
        return;
    }
    if (agent == nullptr) {
        const auto wanted = selected<AgentId>(document_->selection());
        hint_->setText(wanted && frame != nullptr && frame->find(*wanted) == nullptr
                           ? tr("Agent %1 is gone by this tick.%2\n\nScrub back to see its last move.")
                                 .arg(QString::number(indexOf(*wanted)), noteLine(*frame))
                           : tr("Click an agent to see why it moved as it did.\n\nAny tick will do: play, or "
                                "drag the timeline."));
        return;
    }
    showMove(*frame, *agent);
}

void Inspector::showCaveat() {
    const Frame* frame = run_->frame().get();
    const bool explains = frame != nullptr && run_->agent();
    if (explains && run_->isBehindPicture()) {
        caveat_->setText(tr("Catching up with tick %L1…").arg(run_->picture()->tick));
    } else if (explains && frame->explanation && !frame->isAsRecorded) {
        caveat_->setText(tr("Not as recorded: this is how the agent moves in this version of Muster."));
    } else {
        caveat_->clear();
    }
    caveat_->setHidden(caveat_->text().isEmpty());
}

void Inspector::showFight() {
    const Frame* frame = run_->frame().get();
    const std::optional<AgentId> agent = run_->agent();
    // A frame that is on its way may still be of the agent before.
    const bool isOfAgent =
        frame != nullptr && !frame->isPicture && agent &&
        (frame->explanation ? frame->explanation->agent == agent && frame->explanation->record
                            : frame->find(*agent) == nullptr);
    fight_->setVisible(isOfAgent);
    if (isOfAgent && isVisible()) {
        const std::optional<FightHistory> history =
            fightHistoryUpTo(prefetcher_->trace(), frame->tick, run_->firstTick());
        const AgentRecord* record = frame->explanation ? &frame->explanation->record.value() : nullptr;
        fight_->showFight(*agent, explainFight(*agent, record, history ? &*history : nullptr));
    }
}

void Inspector::showMove(const Frame& frame, const AgentPose& agent) {
    const Archetype& archetype = frame.archetypeOf(agent);
    heading_->set(icon(archetype, palette::team(frame.teams(), agent.team)),
                  (agent.isStructure() ? tr("Structure %1 at tick %L2") : tr("Agent %1 at tick %L2"))
                      .arg(indexOf(agent.id))
                      .arg(frame.tick),
                  toQString(archetype.name) + ", " + teamName(frame.teams(), agent.team));
    QString summary = toQString(frame.explanation->summary);
    if (agent.isStructure()) {
        const bool fights = archetype.attack && frame.explanation->record;
        summary = describeStructure(agent, archetype) + (fights ? "\n" + summary : noteLine(frame));
    }
    summary_->setText(summary);
    gameState_->setText(describeGameState(agent, frame.battle->scenario));
    gameState_->setHidden(gameState_->text().isEmpty());
    sections_->showExplanation(*frame.explanation, frame.details.before, agent.archetype, archetype);
    // A structure makes no move. Only the first section, which holds a tower's target and the variables, can
    // apply to it.
    const bool hasDecision = archetype.attack || agent.variables;
    for (int row = 0; row < sections_->topLevelItemCount(); ++row) {
        sections_->topLevelItem(row)->setHidden(agent.isStructure() && (row > 0 || !hasDecision));
    }
}

} // namespace muster::editor
