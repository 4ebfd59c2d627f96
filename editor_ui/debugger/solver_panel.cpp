#include "editor_ui/debugger/solver_panel.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>
#include <QSlider>
#include <QTimer>

namespace muster::editor {
namespace {

/// Empty if the frame has a move that went through the sections.
QString whyNoSolving(const Frame& frame) {
    if (!frame.explanation) {
        return QObject::tr("Click an agent to go through its move, a step at a time.");
    }
    if (!frame.explanation->record) {
        return QObject::tr("Step forward to see its next move.");
    }
    return frame.move() == nullptr || coasts(*frame.move()) ? toQString(frame.explanation->summary)
                                                            : QString();
}

} // namespace

SolverPanel::SolverPanel(Debugger& debugger, const QString& name, int extraWidth)
    : DebugPanel(debugger),
      name_(name),
      extraWidth_(extraWidth),
      hint_(hintLabel({})),
      content_(new QWidget),
      chart_(new ChartView(debugger.highlight, [this](Chart& chart) { draw(chart, slider_->value()); })),
      lists_(new QHBoxLayout),
      play_(panelButton("play", {}, tr("Play the steps"), [this] { setPlaying(!clock_.isActive()); })),
      slider_(new QSlider(Qt::Horizontal)),
      count_(plainLabel({}, TextRole::Muted)),
      sentence_(sentenceLabel(name + "Sentence")) {
    chart_->setObjectName(name + "Chart");
    slider_->setObjectName(name + "Step");
    slider_->setToolTip(tr("Drag through the solver's steps"));
    slider_->setFocusPolicy(Qt::NoFocus);
    const auto stepper = [this](int steps) {
        return [this, steps] {
            setPlaying(false);
            slider_->setValue(slider_->value() + steps);
        };
    };
    auto* controls = new QHBoxLayout;
    controls->setSpacing(2);
    controls->addWidget(panelButton("step_back", {}, tr("The solver's step before"), stepper(-1)));
    controls->addWidget(play_);
    controls->addWidget(panelButton("step_forward", {}, tr("The solver's next step"), stepper(1)));
    controls->addWidget(slider_, 1);
    count_->setContentsMargins(6, 0, 6, 0);
    controls->addWidget(count_);

    auto* column = new QVBoxLayout;
    column->setContentsMargins(0, 2, 4, 0);
    column->setSpacing(2);
    column->addLayout(controls);
    column->addWidget(sentence_);
    column->addLayout(lists_, 1);
    auto* row = new QHBoxLayout(content_);
    row->setContentsMargins({});
    row->addWidget(chart_);
    row->addLayout(column, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(hint_);
    layout->addWidget(content_);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    content_->hide();

    connect(slider_, &QSlider::valueChanged, this, &SolverPanel::showStep);
    connect(&clock_, &QTimer::timeout, this, [this] {
        slider_->setValue(slider_->value() + 1);
        if (slider_->value() == slider_->maximum()) {
            setPlaying(false);
        }
    });
}

RowList* SolverPanel::addStepList(const std::vector<RowList::Column>& columns) {
    stepList_ = new RowList(name_ + "Steps", columns, debugger().highlight);
    connect(stepList_, &RowList::chosen, slider_, &QSlider::setValue);
    lists_->addWidget(stepList_);
    return stepList_;
}

HighlightTarget SolverPanel::targetOf(std::optional<AgentId> agent, std::optional<std::size_t> wall) const {
    const std::vector<WallRecord>& walls = move().avoidance.walls;
    if (agent) {
        return *agent;
    }
    return wall && *wall < walls.size() ? HighlightTarget(walls[*wall]) : HighlightTarget();
}

QString SolverPanel::titleOf(const HighlightTarget& target) const {
    if (const auto* agent = std::get_if<AgentId>(&target)) {
        return tr("agent %1").arg(indexOf(*agent));
    }
    const auto* wall = std::get_if<WallRecord>(&target);
    return wall != nullptr ? toQString(describeWall(move(), *wall)).remove("the ") : tr("a wall");
}

void SolverPanel::resizeEvent(QResizeEvent* /*event*/) {
    chart_->setFixedWidth(std::min(height() + extraWidth_, width() / 2));
}

void SolverPanel::display(const Frame& frame) {
    const bool sameMove = frame_ && frame.explanation && frame_->explanation && frame_->tick == frame.tick &&
                          frame_->explanation->agent == frame.explanation->agent;
    frame_ = debugger().run.frame();
    const QString whyNone = whyNoSolving(frame);
    const Steps steps = whyNone.isEmpty() ? prepare() : Steps{{}, whyNone};
    const bool keepsStep = sameMove && steps.sentences.size() == sentences_.size();
    sentences_ = steps.sentences;
    hint_->setText(steps.whyNone);
    hint_->setVisible(sentences_.empty());
    content_->setHidden(sentences_.empty());
    if (!keepsStep) {
        setPlaying(false);
        slider_->setMaximum(std::max(static_cast<int>(sentences_.size()) - 1, 0));
        slider_->setValue(slider_->maximum());
    }
    showStep();
}

void SolverPanel::showStep() {
    count_->setText(tr("Step %1 of %2").arg(slider_->value()).arg(slider_->maximum()));
    sentence_->setText(sentences_.value(slider_->value()));
    if (stepList_ != nullptr) {
        stepList_->setCurrentRow(slider_->value());
    }
    chart_->update();
}

void SolverPanel::setPlaying(bool playing) {
    play_->setIcon(playing ? icon("pause", palette::accent) : icon("play"));
    clock_.stop();
    if (playing) {
        constexpr int wholeMilliseconds = 4000;
        constexpr int slowest = 600;
        slider_->setValue(slider_->value() == slider_->maximum() ? 0 : slider_->value());
        clock_.start(std::min(wholeMilliseconds / (slider_->maximum() + 1), slowest));
    }
}

} // namespace muster::editor
