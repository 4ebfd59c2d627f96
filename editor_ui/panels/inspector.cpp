#include "editor_ui/panels/inspector.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QToolButton>
#include <QVBoxLayout>

namespace muster::editor {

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
    heading_->set(icon(archetype.move.model, palette::team(agent->team)),
                  tr("Agent %1 at tick %L2").arg(indexOf(agent->id)).arg(frame->tick),
                  tr("%1, team %2").arg(toQString(archetype.name), QString::number(indexOf(agent->team))));
    summary_->setText(toQString(frame->explanation->summary));
    sections_->showExplanation(*frame->explanation, frame->details.before, agent->archetype, archetype);
}

} // namespace muster::editor
