#include "editor_ui/panels/timeline_panel.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>
#include <QComboBox>

namespace muster::editor {
namespace {

QWidget* tickBox(const RunController& run, Playback& playback) {
    auto* box = new QSpinBox;
    box->setObjectName("tick");
    box->setToolTip(TimelinePanel::tr("Type a tick and press Enter to go to it"));
    box->setRange(run.firstTick(), run.lastTick());
    box->setButtonSymbols(QSpinBox::NoButtons);
    box->setKeyboardTracking(false);
    box->setFocusPolicy(Qt::ClickFocus);
    box->setFixedWidth(72);
    QObject::connect(box, &QSpinBox::valueChanged, &playback, &Playback::jumpTo);
    const auto follow = [box, &run] {
        const QSignalBlocker quiet(box);
        box->setRange(run.firstTick(), run.lastTick());
        // A run that plays, or a live game that grows, must not wipe what is being typed.
        if (!box->hasFocus()) {
            box->setValue(run.playhead());
        }
    };
    QObject::connect(&run, &RunController::playheadChanged, box, follow);
    QObject::connect(box, &QSpinBox::editingFinished, box, [box, follow] {
        box->clearFocus();
        follow();
    });
    return box;
}

QWidget* clockLabel(const RunController& run) {
    QLabel* label = plainLabel({}, TextRole::Title);
    label->setToolTip(TimelinePanel::tr("The simulated time on show, in minutes and seconds"));
    label->setFixedWidth(76);
    QObject::connect(&run, &RunController::pictureChanged, label,
                     [label, &run] { label->setText(clockTime(run.picture()->tick, run.tickRate())); });
    return label;
}

QWidget* hashLabel(const RunController& run) {
    QLabel* label = plainLabel({}, TextRole::Muted);
    label->setObjectName("hash");
    label->setToolTip(
        TimelinePanel::tr("The hash of the tick on show. A game or “muster run” gets the same"));
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    label->setMaximumWidth(label->fontMetrics().horizontalAdvance(QString(16, '0')) + 2);
    label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QObject::connect(&run, &RunController::pictureChanged, label, [label, &run] {
        label->setText(run.isBehindPicture() ? QString() : toQString(toHex(run.frame()->hash)));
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

QWidget* oddsButton(QAction* action) {
    QToolButton* button = actionButton(action, Qt::ToolButtonTextBesideIcon, Qt::NoFocus);
    button->setObjectName("oddsButton");
    return button;
}

} // namespace

TimelinePanel::TimelinePanel(const RunController& run, Playback& playback, const Prefetcher& prefetcher,
                             const OddsStudy& odds, const QList<QAction*>& transport, QAction* oddsSwitch)
    : ruler_(new TimeRuler(run, playback, prefetcher, odds)) {
    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(8, 0, 8, 0);
    controls->setSpacing(2);
    controls->addSpacing(2);
    controls->addWidget(clockLabel(run));
    controls->addWidget(speedBox(playback));
    controls->addSpacing(4);
    controls->addWidget(oddsButton(oddsSwitch));
    controls->addStretch(1);
    for (QAction* action : transport) {
        QToolButton* button = actionButton(action, Qt::ToolButtonIconOnly, Qt::NoFocus);
        button->setIconSize({20, 20});
        controls->addWidget(button);
    }
    // The hash gets its width before the gaps get any, and yields it in a narrow window.
    constexpr int beforeTheGaps = 100;
    controls->addStretch(1);
    controls->addWidget(hashLabel(run), beforeTheGaps);
    controls->addSpacing(8);
    controls->addWidget(plainLabel(tr("Tick"), TextRole::Muted));
    controls->addSpacing(4);
    controls->addWidget(tickBox(run, playback));
    controls->addSpacing(2);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 2);
    layout->setSpacing(2);
    layout->addLayout(controls);
    layout->addWidget(ruler_);
    auto* key = new TrackKey;
    layout->addWidget(key);
    ruler_->setKey(key);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

} // namespace muster::editor
