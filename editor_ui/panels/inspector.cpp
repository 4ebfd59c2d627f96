#include "editor_ui/panels/inspector.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QToolButton>
#include <QVBoxLayout>

namespace muster::editor {

namespace {

QString describeStructure(const AgentPose& structure, const Archetype& archetype) {
    const auto tidy = [](double number) { return QString::number(std::round(number * 100) / 100 + 0.0); };
    QStringList lines{Inspector::tr("%1 × %2 m and %3 m high, at (%4, %5), turned %6°.")
                          .arg(tidy(2 * structure.halfSize.x), tidy(2 * structure.halfSize.y),
                               tidy(structure.height), tidy(structure.position.x), tidy(structure.position.y),
                               tidy(std::round(structure.yawDegrees())))};
    if (const std::optional<Health>& health = archetype.health) {
        lines.append(
            Inspector::tr("Health: %1 of %2 HP, with %3 HP of armor.")
                .arg(tidy(structure.health * health->maximum), tidy(health->maximum), tidy(health->armor)));
        lines.append(archetype.structure.value().drawsAttacks
                         ? Inspector::tr("Enemies with nothing else to do attack it.")
                         : Inspector::tr("Enemies attack it only under orders, or to get through."));
    } else {
        lines.append(Inspector::tr("It has no health, so it cannot be broken."));
    }
    return lines.join('\n');
}

} // namespace

Inspector::Inspector(const Document& document, const RunController& run, const QList<QAction*>& actions)
    : document_(&document),
      run_(&run),
      hint_(hintLabel({})),
      content_(new QWidget),
      heading_(new Heading),
      summary_(plainLabel()),
      sections_(new SectionList) {
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    summary_->setAlignment(Qt::AlignTop);
    summary_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    summary_->setContentsMargins(10, 0, 10, 6);
    // Room for the usual sentence, so that the sections hold still during playback.
    summary_->setMinimumHeight(3 * fontMetrics().lineSpacing() + 6);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(0, 0, 6, 0);
    top->addWidget(heading_, 1);
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        top->addWidget(button);
    }

    auto* column = new QVBoxLayout(content_);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(summary_);
    column->addWidget(sections_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(hint_);
    layout->addWidget(content_);
    connect(&run, &RunController::frameChanged, this, &Inspector::refresh);
}

void Inspector::refresh() {
    if (!isVisible()) {
        return;
    }
    const Frame* frame = run_->frame().get();
    const AgentPose* agent = frame != nullptr ? frame->selectedAgent() : nullptr;
    hint_->setVisible(agent == nullptr);
    content_->setVisible(agent != nullptr);
    if (agent == nullptr || !frame->explanation) {
        const auto wanted = selected<AgentId>(document_->selection());
        hint_->setText(wanted && frame != nullptr && frame->find(*wanted) == nullptr
                           ? tr("Agent %1 is gone by this tick.\n\nScrub back to see its last move.")
                                 .arg(indexOf(*wanted))
                           : tr("Click an agent to see why it moved as it did.\n\nAny tick will do: play, or "
                                "drag the timeline."));
        return;
    }
    const Archetype& archetype = frame->archetypeOf(*agent);
    heading_->set(icon(archetype, palette::team(agent->team)),
                  (agent->isStructure() ? tr("Structure %1 at tick %L2") : tr("Agent %1 at tick %L2"))
                      .arg(indexOf(agent->id))
                      .arg(frame->tick),
                  tr("%1, team %2").arg(toQString(archetype.name), QString::number(indexOf(agent->team))));
    QString summary = toQString(frame->explanation->summary);
    if (agent->isStructure()) {
        const bool fights = archetype.attack && frame->explanation->record;
        summary = describeStructure(*agent, archetype) + (fights ? "\n" + summary : QString());
    }
    summary_->setText(summary);
    sections_->showExplanation(*frame->explanation, frame->details.before, agent->archetype, archetype);
    // A structure makes no move. Only the first section, which holds a tower's target, can apply to it.
    for (int row = 0; row < sections_->topLevelItemCount(); ++row) {
        sections_->topLevelItem(row)->setHidden(agent->isStructure() && (row > 0 || !archetype.attack));
    }
}

} // namespace muster::editor
