#include "editor_ui/panels/timeline_panel.h"

#include "editor_ui/panels/text.h"
#include "editor_ui/panels/time_ruler.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSpinBox>
#include <QToolButton>

namespace muster::editor {
namespace {

QWidget* tickBox(const Run& run, Playback& playback) {
    auto* box = new QSpinBox;
    box->setObjectName("tick");
    box->setToolTip(TimelinePanel::tr("Type a tick and press Enter to go to it"));
    box->setRange(0, lastTick);
    box->setButtonSymbols(QSpinBox::NoButtons);
    box->setKeyboardTracking(false);
    box->setFocusPolicy(Qt::ClickFocus);
    box->setFixedWidth(76);
    QObject::connect(box, &QSpinBox::valueChanged, &playback, &Playback::jumpTo);
    QObject::connect(box, &QSpinBox::editingFinished, box, &QWidget::clearFocus);
    QObject::connect(&run, &Run::playheadChanged, box, [box, &run] {
        const QSignalBlocker quiet(box);
        box->setValue(run.playhead());
    });
    return box;
}

QWidget* clockLabel(const Run& run) {
    QLabel* label = plainLabel({}, TextRole::Title);
    label->setToolTip(TimelinePanel::tr("The simulated time on show, in minutes and seconds"));
    label->setFixedWidth(76);
    QObject::connect(&run, &Run::frameChanged, label, [label, &run] {
        const auto [seconds, ticks] = std::div(run.frame()->tick, run.tickRate());
        label->setText(minutesAndSeconds(seconds) +
                       QString(".%1").arg(100 * ticks / run.tickRate(), 2, 10, QChar('0')));
    });
    return label;
}

QWidget* speedBox(Playback& playback) {
    static constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};
    auto* box = new QComboBox;
    box->setToolTip(TimelinePanel::tr("Playback speed, against real time"));
    box->setFocusPolicy(Qt::TabFocus);
    for (const double speed : speeds) {
        box->addItem(QString("%1×").arg(speed));
    }
    box->setCurrentText("1×");
    QObject::connect(box, &QComboBox::currentIndexChanged, &playback,
                     [&playback](int index) { playback.setSpeed(speeds.at(index)); });
    return box;
}

} // namespace

TimelinePanel::TimelinePanel(const Run& run, Playback& playback, const QList<QAction*>& transport) {
    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(8, 0, 8, 0);
    controls->setSpacing(2);
    controls->addSpacing(10);
    controls->addWidget(clockLabel(run));
    controls->addWidget(speedBox(playback));
    controls->addStretch();
    for (QAction* action : transport) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setIconSize({20, 20});
        button->setFocusPolicy(Qt::NoFocus);
        controls->addWidget(button);
    }
    controls->addStretch();
    controls->addSpacing(30);
    controls->addWidget(plainLabel(tr("Tick"), TextRole::Muted));
    controls->addSpacing(4);
    controls->addWidget(tickBox(run, playback));
    controls->addSpacing(10);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 2);
    layout->setSpacing(2);
    layout->addLayout(controls);
    layout->addWidget(new TimeRuler(run, playback));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

} // namespace muster::editor
