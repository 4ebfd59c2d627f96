#include "editor_ui/debugger/live_panel.h"

#include "editor_ui/debugger/retune_row.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>
#include <QSettings>

namespace muster::editor {
namespace {

// The token is a secret, so it is never stored.
constexpr auto hostSetting = "live/host";
constexpr auto portSetting = "live/port";
constexpr int defaultLivePort = 47'800;

} // namespace

LivePanel::LivePanel(Debugger& debugger, std::function<bool()> mayReplace)
    : DebugPanel(debugger),
      mayReplace_(std::move(mayReplace)),
      host_(new QLineEdit(QSettings().value(hostSetting, toQString(LiveAddress().host)).toString())),
      port_(new QSpinBox),
      token_(new QLineEdit(qEnvironmentVariable(tokenVariable))),
      addressRow_(makeAddressRow()),
      controlRow_(makeControlRow()),
      retune_(new RetuneRow({"live", "share", tr("Send"),
                             tr("Give the selection's archetype this value in the game, from its next tick")},
                            [this, &debugger](const Retuning& change) {
                                debugger.live.retune(change);
                                message_->setText(tr("Sent %1 to the game.").arg(toQString(change.path)));
                            })),
      status_(sentenceLabel("liveStatus")),
      message_(sentenceLabel("liveMessage")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 2);
    for (QWidget* row :
         std::initializer_list<QWidget*>{addressRow_, controlRow_, retune_, status_, message_}) {
        column->addWidget(row);
    }
    column->addStretch();
    connect(retune_, &RetuneRow::refused, message_, &QLabel::setText);
    connect(&debugger.live, &LiveGame::changed, this, &LivePanel::showState);
    connect(&debugger.document, &Document::selectionChanged, this, [this] {
        message_->clear();
        refresh();
    });
    showState();
}

void LivePanel::askForToken() {
    token_->setFocus();
}

QWidget* LivePanel::makeAddressRow() {
    host_->setObjectName("liveHost");
    host_->setToolTip(tr("The name or address of the machine that runs the game"));
    port_->setObjectName("livePort");
    port_->setToolTip(tr("The port that the game gave to muster_listen, or was given by it"));
    port_->setRange(1, UINT16_MAX);
    port_->setButtonSymbols(QSpinBox::NoButtons);
    port_->setValue(QSettings().value(portSetting, defaultLivePort).toInt());
    token_->setObjectName("liveToken");
    token_->setToolTip(tr("The secret that the game gave to muster_listen"));
    token_->setEchoMode(QLineEdit::Password);
    connect(token_, &QLineEdit::returnPressed, this, &LivePanel::attach);
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins({});
    for (const auto& [title, box] : std::initializer_list<std::pair<QString, QWidget*>>{
             {tr("Host"), host_}, {tr("Port"), port_}, {tr("Token"), token_}}) {
        row->addWidget(plainLabel(title, TextRole::Muted));
        row->addWidget(box);
    }
    row->addWidget(panelButton("attach", tr("Attach"), tr("Open the running game in place of the document"),
                               [this] { attach(); }));
    return widget;
}

QWidget* LivePanel::makeControlRow() {
    LiveGame& live = debugger().live;
    follow_ = panelButton("to_end", tr("Follow"), tr("Go to the game's latest ticks, and keep up with it"),
                          [&live] { live.follow(); });
    hold_ = panelButton("pause", tr("Pause the game"), tr("Stop the game itself, or let it go on"),
                        [&live] { live.hold(!live.status().isHeld); });
    step_ = panelButton("step_forward", tr("Step the game"), tr("Let the paused game compute one tick"),
                        [&live] { live.step(); });
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins({});
    for (const auto& [name, button] :
         {std::pair{"liveFollow", follow_}, {"liveHold", hold_}, {"liveStep", step_}}) {
        button->setObjectName(name);
        row->addWidget(button);
    }
    row->addStretch();
    row->addWidget(panelButton("cancel", tr("Detach"),
                               tr("Leave the game running, and keep what has been seen"),
                               [&live] { live.detach(); }));
    return widget;
}

void LivePanel::attach() {
    if (mayReplace_()) {
        QSettings settings;
        settings.setValue(hostSetting, host_->text());
        settings.setValue(portSetting, port_->value());
        token_->clearFocus();
        debugger().live.attach(
            {host_->text().trimmed().toStdString(), static_cast<std::uint16_t>(port_->value())},
            token_->text().toStdString());
    }
}

void LivePanel::showState() {
    const LiveGame& live = debugger().live;
    const LiveGame::Phase phase = live.phase();
    const bool controls = phase == LiveGame::Phase::Attached && live.status().allowsControl;
    addressRow_->setVisible(phase == LiveGame::Phase::Detached);
    controlRow_->setVisible(phase != LiveGame::Phase::Detached);
    retune_->setVisible(controls);
    message_->setVisible(controls);
    follow_->setEnabled(phase == LiveGame::Phase::Attached && !live.follows());
    hold_->setEnabled(controls);
    hold_->setText(live.status().isHeld ? tr("Resume the game") : tr("Pause the game"));
    hold_->setIcon(icon(live.status().isHeld ? "play" : "pause"));
    step_->setEnabled(controls && live.status().isHeld);
    status_->setText(describeState());
}

QString LivePanel::describeState() const {
    const LiveGame& live = debugger().live;
    const QString place =
        tr("%1, port %2").arg(toQString(live.address().host), QString::number(live.address().port));
    if (live.phase() == LiveGame::Phase::Detached) {
        return tr("Attach to a game that has called muster_listen, to watch it, scrub back and explain any "
                  "agent while it runs on.");
    }
    if (live.phase() == LiveGame::Phase::Connecting) {
        return tr("Waiting for the game at %1…").arg(place);
    }
    const QString state = live.status().isHeld ? tr("The game at %1 is paused at tick %2.")
                                               : tr("The game at %1 has reached tick %2.");
    return state.arg(place, QLocale().toString(live.lastTick())) + ' ' +
           (live.status().allowsControl ? tr("Select an agent to change a field of its archetype.")
                                        : tr("It does not allow the editor to pause or change it."));
}

void LivePanel::display(const Frame& frame) {
    retune_->follow(frame, archetypeToRetune(debugger(), frame));
}

} // namespace muster::editor
