#include "editor_ui/debugger/solver_panel.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>
#include <QSlider>

namespace muster::editor {

SolverPanel::SolverPanel(Debugger& debugger, const QString& name)
    : DebugPanel(debugger),
      name_(name),
      hint_(hintLabel({})),
      content_(new QWidget),
      chart_(new ChartView(debugger.highlight, [this](Chart& chart) { draw(chart, slider_->value()); })),
      legend_(new LegendView),
      details_(new QWidget(content_)),
      column_(new QVBoxLayout(details_)),
      options_(new QHBoxLayout),
      play_(panelButton("play", {}, tr("Play the steps"), [this] { setPlaying(!clock_.isActive()); })),
      slider_(new QSlider(Qt::Horizontal)),
      count_(plainLabel({}, TextRole::Muted)),
      sentence_(sentenceLabel(name + "Sentence", 3)),
      terms_(sentenceLabel(name + "Terms", 2, TextRole::Muted)) {
    hint_->setObjectName(name + "Hint");
    chart_->setObjectName(name + "Chart");
    legend_->setObjectName(name + "Legend");
    terms_->setToolTip(tr("The same step in the solver's terms"));

    column_->setContentsMargins(6, 4, 6, 0);
    column_->setSpacing(2);
    column_->addWidget(legend_);
    column_->addLayout(makeStepControls());
    column_->addWidget(sentence_);
    column_->addWidget(terms_);
    column_->addLayout(options_);
    chart_->setParent(content_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(hint_);
    layout->addWidget(content_);
    content_->hide();

    connect(slider_, &QSlider::valueChanged, this, &SolverPanel::showStep);
    connect(&clock_, &QTimer::timeout, this, [this] {
        slider_->setValue(slider_->value() + 1);
        if (slider_->value() == slider_->maximum()) {
            setPlaying(false);
        }
    });
}

QBoxLayout* SolverPanel::makeStepControls() {
    const auto stepper = [this](int steps) {
        return [this, steps] {
            setPlaying(false);
            slider_->setValue(slider_->value() + steps);
        };
    };
    slider_->setObjectName(name_ + "Step");
    slider_->setToolTip(tr("Drag through the solver's steps"));
    slider_->setFocusPolicy(Qt::NoFocus);
    count_->setContentsMargins(6, 0, 0, 0);
    auto* controls = new QHBoxLayout;
    controls->setSpacing(2);
    controls->addWidget(panelButton("step_back", {}, tr("The solver's step before"), stepper(-1)));
    controls->addWidget(play_);
    controls->addWidget(panelButton("step_forward", {}, tr("The solver's next step"), stepper(1)));
    controls->addWidget(slider_, 1);
    controls->addWidget(count_);
    return controls;
}

RowList* SolverPanel::addStepList(const std::vector<RowList::Column>& columns) {
    stepList_ = new RowList(name_ + "Steps", columns, debugger().highlight);
    connect(stepList_, &RowList::chosen, slider_, &QSlider::setValue);
    addList(stepList_);
    return stepList_;
}

void SolverPanel::addList(RowList* list) {
    column_->addWidget(list, 1);
}

void SolverPanel::addOption(QWidget* option) {
    options_->addWidget(option);
}

HighlightTarget SolverPanel::targetOf(std::optional<AgentId> agent, std::optional<std::size_t> wall) const {
    const std::vector<WallRecord>& walls = move().avoidance.walls;
    if (agent) {
        return *agent;
    }
    return wall && *wall < walls.size() ? HighlightTarget(walls[*wall]) : HighlightTarget();
}

QString SolverPanel::titleOf(const HighlightTarget& target) {
    const auto* agent = std::get_if<AgentId>(&target);
    return agent != nullptr ? tr("agent %1").arg(indexOf(*agent)) : tr("wall");
}

Chart::Label SolverPanel::labelOf(const HighlightTarget& target, const QColor& colour) {
    const auto* agent = std::get_if<AgentId>(&target);
    return {agent != nullptr ? QString::number(indexOf(*agent)) : tr("wall"), colour, target};
}

StepWords SolverPanel::withResult(StepWords words, const QString& result) {
    words.technical += tr(" Result: %1.").arg(QString(result).replace(' ', QChar::Nbsp)).toStdString();
    return words;
}

Chart::Label SolverPanel::speedLabel(const QString& word, Vec2d velocity, const QColor& colour) {
    return {tr("%1 %2 m/s").arg(word, decimal(length(velocity), 1)), colour};
}

void SolverPanel::drawWall(Chart& chart, const WallRecord& wall, float width) const {
    const Vec2d here = move().positionBefore.xy();
    const Vec2d nearest = here - wall.normal * (wall.gap + move().radius);
    chart.edge(nearest, wall.normal, move().radius, {palette::yellow, width}, wall);
    chart.labelBeyond(here, nearest, labelOf(wall, palette::yellow));
}

void SolverPanel::resizeEvent(QResizeEvent* /*event*/) {
    // The picture's share of an upright panel, which leaves room for a few rows on a small screen.
    constexpr double pictureShare = 0.52;
    // Pixels for the words and lists beside the picture, in a panel that is wide enough for both.
    constexpr int columnWidth = 440;
    // By hand, since a layout would take room from the picture for the sentences.
    if (width() > height() && width() > 2 * columnWidth) {
        chart_->setGeometry(0, 0, width() - columnWidth, height());
        details_->setGeometry(chart_->width(), 0, columnWidth, height());
    } else {
        chart_->setGeometry(0, 0, width(), qRound(pictureShare * height()));
        details_->setGeometry(0, chart_->height(), width(), height() - chart_->height());
    }
}

QString SolverPanel::whyNoSteps() const {
    const Explanation& explanation = frame_->explanation.value();
    if (!explanation.record) {
        return tr("Step forward to see its next move.");
    }
    return frame_->move() == nullptr || coasts(move()) ? toQString(explanation.summary) : QString();
}

void SolverPanel::display(const Frame& frame) {
    const bool sameAgent = frame_ && frame.explanation && frame_->explanation &&
                           frame_->explanation->agent == frame.explanation->agent;
    const bool sameMove = sameAgent && frame_->tick == frame.tick;
    frame_ = debugger().run.frame();
    const QString whyNone =
        frame.explanation ? whyNoSteps() : tr("Click an agent to go through its move, a step at a time.");
    Steps steps = whyNone.isEmpty() ? prepare() : Steps{{}, whyNone};
    const bool keepsStep = sameMove && steps.words.size() == steps_.size();
    steps_ = std::move(steps.words);
    hint_->setText(steps.whyNone);
    hint_->setVisible(steps_.empty());
    content_->setHidden(steps_.empty());
    if (frame.explanation) {
        chart_->setTitle(tr("Agent %1, tick %L2").arg(indexOf(frame.explanation->agent)).arg(frame.tick));
    }
    if (!sameAgent) {
        chart_->resetZoom();
    }
    if (!keepsStep) {
        setPlaying(false);
        slider_->setMaximum(std::max(static_cast<int>(steps_.size()) - 1, 0));
        slider_->setValue(slider_->maximum());
    }
    showStep();
}

void SolverPanel::showStep() {
    const int step = slider_->value();
    if (std::cmp_greater_equal(step, steps_.size())) {
        return;
    }
    count_->setText(tr("Step %1 of %2").arg(step + 1).arg(steps_.size()));
    sentence_->setText(toQString(steps_[step].plain));
    terms_->setText(toQString(steps_[step].technical));
    legend_->setLegend(legend());
    if (stepList_ != nullptr) {
        stepList_->setCurrentRow(step);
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
