#include "editor_ui/debugger/incidents_panel.h"

#include "editor_ui/debugger/work_bar.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/panels/tracks.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>

namespace muster::editor {

IncidentsPanel::IncidentsPanel(Debugger& debugger, IncidentShrinker& shrinker)
    : DebugPanel(debugger),
      status_(plainLabel({}, TextRole::Muted)),
      incidents_(new RowList("incidentList",
                             {{"Kind", "Click a row to go to its first tick and agent"},
                              {"Began", "In minutes and seconds", true},
                              {"Lasts", "As far as the run is computed", true},
                              {"What", "Agents near each other, at one time, share a row"}},
                             debugger.highlight)),
      cause_(sentenceLabel("jamCause")),
      chain_(new RowList("jamChain",
                         {{"Waits", "Each agent waits for the next. Click to select it"}, {"Archetype", ""}},
                         debugger.highlight)) {
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    cause_->setFixedHeight(3 * fontMetrics().lineSpacing() + 2);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(8, 2, 0, 0);
    top->addWidget(status_, 1);
    top->addWidget(actionButton(makeShrinkAction(shrinker)));
    top->addWidget(makeHeatBox());
    auto* left = new QVBoxLayout;
    left->setSpacing(2);
    left->addLayout(top);
    left->addWidget(incidents_);
    auto* shrinking = new WorkBar(shrinker.worker());
    shrinking->setContentsMargins(8, 0, 0, 2);
    left->addWidget(shrinking);
    auto* right = new QVBoxLayout;
    right->setContentsMargins(6, 6, 4, 0);
    right->setSpacing(2);
    right->addWidget(cause_);
    right->addWidget(chain_);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addLayout(left, 3);
    row->addLayout(right, 2);

    connect(&debugger.prefetcher, &Prefetcher::statsChanged, this, [this] {
        isStale_ = true;
        refresh();
    });
    connect(&debugger.playback, &Playback::playingChanged, this, &IncidentsPanel::updateExtras);
    connect(incidents_, &RowList::chosen, this, [&debugger](int index) {
        const Incident& incident = debugger.prefetcher.stats().incidents.at(index);
        debugger.goTo(incident.tick, incident.agent);
    });
    connect(chain_, &RowList::chosen, this, [this, &debugger](int index) {
        debugger.document.select(std::get<AgentId>(chain_->rows().at(index).target));
    });
}

// Following a large jam takes thousands of probes, which would slow the playing.
void IncidentsPanel::requestExtras(FrameExtras& extras, bool inView) {
    extras.jam = inView && !debugger().playback.isPlaying();
}

QWidget* IncidentsPanel::makeHeatBox() {
    auto* box = new QComboBox;
    box->setObjectName("heat");
    box->addItem(tr("No heat map"));
    for (const std::string_view kind : enumNames<HeatKind>) {
        box->addItem(tr("Heat of %1").arg(toQString(kind)));
    }
    box->setToolTip(tr("Over the loop or, without one, over all that is computed"));
    connect(box, &QComboBox::currentIndexChanged, this, [this](int index) {
        debugger().showHeat(index == 0 ? std::nullopt : std::optional(static_cast<HeatKind>(index - 1)));
    });
    return box;
}

const Incident* IncidentsPanel::currentIncident() const {
    const std::vector<Incident>& incidents = debugger().prefetcher.stats().incidents;
    const QModelIndex row = incidents_->currentIndex();
    return row.isValid() && row.row() < std::ssize(incidents) ? &incidents[row.row()] : nullptr;
}

QAction* IncidentsPanel::makeShrinkAction(IncidentShrinker& shrinker) {
    auto* action = new QAction(icon("shrink"), tr("Shrink"), this);
    action->setObjectName("shrink");
    action->setToolTip(
        plainToolTip(tr("Take away agents, walls and orders while the chosen row's incident still "
                        "happens, and open what is left as a test")));
    connect(action, &QAction::triggered, this, [this, &shrinker] {
        if (const Incident* incident = currentIncident()) {
            shrinker.start(*incident);
        }
    });
    const auto enable = [this, action] { action->setEnabled(currentIncident() != nullptr); };
    connect(incidents_, &RowList::currentItemChanged, action, enable);
    connect(&debugger().prefetcher, &Prefetcher::statsChanged, action, enable);
    enable();
    incidents_->addAction(action);
    incidents_->setContextMenuPolicy(Qt::ActionsContextMenu);
    return action;
}

void IncidentsPanel::listIncidents() {
    constexpr std::size_t maxRows = 1000;
    const RunStats& stats = debugger().prefetcher.stats();
    const int rate = debugger().run.tickRate();
    std::vector<RowList::Row> rows;
    for (const Incident& incident :
         std::span(stats.incidents).first(std::min(stats.incidents.size(), maxRows))) {
        const double seconds = static_cast<double>(incident.lastTick - incident.tick) / rate;
        rows.push_back({{toQString(enumName(incident.kind)), clockTime(incident.tick, rate),
                         decimal(seconds, 1) + " s", toQString(describe(incident))},
                        incident.position,
                        colourOfIncident(incident.kind)});
    }
    const QString count = toQString(counted(stats.incidents.size(), "incident"));
    status_->setText(
        tr(stats.incidents.size() > maxRows ? "%1 up to %2; these came first" : "%1 up to %2")
            .arg(count, minutesAndSeconds(std::max(stats.reached, debugger().run.firstTick()) / rate)));
    incidents_->setHint(tr("Nobody is stuck, cut off, shaking, circling, overlapping or falling so far."));
    incidents_->setRows(std::move(rows));
}

void IncidentsPanel::display(const Frame& frame) {
    if (std::exchange(isStale_, false)) {
        listIncidents();
    }
    const std::optional<WaitChain>& jam = frame.details.jam;
    cause_->setText(jam ? toQString(jam->summary)
                        : tr("Pause, and click an incident or an agent, to follow who waits for whom."));
    std::vector<RowList::Row> rows;
    for (const WaitLink& link : jam ? std::span(jam->links) : std::span<const WaitLink>()) {
        const AgentPose* agent = frame.find(link.agent);
        rows.push_back({{tr(rows.empty() ? "agent %1" : "for agent %1").arg(indexOf(link.agent)),
                         agent != nullptr ? toQString(frame.archetypeOf(*agent).name) : QString()},
                        link.agent,
                        palette::accent,
                        jam->links.size() > 1 && rows.size() >= jam->cycleStart});
    }
    chain_->setRows(std::move(rows));
}

} // namespace muster::editor
