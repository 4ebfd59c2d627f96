#include "editor_ui/debugger/fork_panel.h"

#include "editor_ui/debugger/drive_keys.h"
#include "editor_ui/debugger/effect_menu.h"
#include "editor_ui/debugger/work_bar.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>
#include <QLabel>

namespace muster::editor {

ForkPanel::ForkPanel(Debugger& debugger)
    : DebugPanel(debugger),
      retune_(new RetuneRow({"fork", "fork", tr("Try"),
                             tr("Give the selection's archetype this value from where the fork starts")},
                            [&debugger](const Retuning& change) { debugger.forks.retune(change); })),
      building_(new BuildRow(debugger)),
      status_(sentenceLabel("forkStatus")),
      changes_(new RowList("forkChanges", {{"Tick", "Click a row to go there", true}, {"Change", ""}},
                           debugger.highlight)),
      outcomes_(new OutcomeView(debugger)) {
    new DriveKeys(debugger, this);
    changes_->setHeaderHidden(true);
    changes_->setMinimumHeight(20);
    auto* left = new QVBoxLayout;
    left->setContentsMargins(6, 4, 0, 2);
    left->setSpacing(2);
    left->addWidget(retune_);
    left->addLayout(makeCommands());
    left->addWidget(building_);
    left->addWidget(status_);
    left->addWidget(changes_, 1);
    left->addWidget(new WorkBar(debugger.recordings.saver()));
    left->addWidget(new WorkBar(debugger.recordings.comparer()));
    bottomRow_ = makeKeepAndDrop();
    left->addLayout(bottomRow_);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addLayout(left, 4);
    row->addWidget(outcomes_, 3);

    // Every control acts on a frame, and a document that was just opened has none yet.
    setEnabled(false);
    connect(&debugger.document, &Document::replaced, this, [this] { setEnabled(false); });
    connect(retune_, &RetuneRow::refused, status_, &QLabel::setText);
    connect(building_, &BuildRow::refused, status_, &QLabel::setText);
    connect(&debugger.forks, &ForkController::changed, this, &ForkPanel::refresh);
    connect(&debugger.recordings, &Recordings::comparisonChanged, this, &ForkPanel::refresh);
    connect(&debugger.document, &Document::selectionChanged, this, &ForkPanel::refresh);
    connect(&debugger.prefetcher, &Prefetcher::statsChanged, this, [this, &debugger] {
        if (debugger.run.frame()) {
            outcomes_->compare(debugger.run.frame()->runs);
        }
    });
    connect(changes_, &RowList::chosen, this, [&debugger](int index) {
        if (const auto& comparison = debugger.recordings.comparison(); comparison && comparison->difference) {
            debugger.goTo(comparison->difference->tick, comparison->difference->agent);
        } else {
            debugger.goTo(debugger.forks.changes().at(index).tick, std::nullopt);
        }
    });
}

std::vector<AgentId> ForkPanel::selectedAgents() const {
    std::vector<AgentId> agents;
    for (const ObjectId object : debugger().document.selection().ofKind(ObjectKind::Agent)) {
        if (debugger().run.frame() && debugger().run.frame()->find(AgentId{object.index}) != nullptr) {
            agents.push_back(AgentId{object.index});
        }
    }
    return agents;
}

QLayout* ForkPanel::makeCommands() {
    ForkController& forks = debugger().forks;
    const auto order = [this, &forks](const std::optional<Vec3d>& goal) {
        if (const std::vector<AgentId> agents = selectedAgents(); !agents.empty()) {
            forks.order(agents, goal);
        }
    };
    const auto launch = [this, &forks](Vec3d target) {
        if (const AgentPose* agent = debugger().run.frame()->selectedAgent()) {
            forks.launch(*agent, target);
        }
    };
    const auto afterPick = [this](const QString& prompt, const std::function<void(Vec3d)>& onPick) {
        return [this, prompt, onPick] {
            debugger().playback.setPlaying(false);
            debugger().setPickRequest(Debugger::PickRequest{prompt, onPick});
        };
    };
    drive_ = panelButton(
        "drive", tr("Drive"), tr("Steer the agent with the arrows, or W, A, S and D"), [this, &forks] {
            forks.isDriving() ? forks.endDriving() : forks.beginDriving(selectedAgents().at(0));
        });
    drive_->setCheckable(true);
    forAgents_ = {
        panelButton("send", tr("Send"), tr("Order the selected agents to the place that you click next"),
                    afterPick(tr("Send where?"), order)),
        panelButton("halt", tr("Stop"), tr("Order the selected agents to stop"), [order] { order({}); })};
    forOneAgent_ = {panelButton("launch", tr("Launch"),
                                tr("Throw the agent toward the place that you click next"),
                                afterPick(tr("Launch where?"), launch)),
                    drive_};
    auto* row = new QHBoxLayout;
    for (QWidget* button : {forAgents_[0], forAgents_[1], forOneAgent_[0], forOneAgent_[1]}) {
        row->addWidget(button);
    }
    remove_ = panelButton("delete", tr("Remove"), tr("Take the selected structures or agents out of the run"),
                          [this, &forks] { forks.remove(selectedAgents()); });
    effect_ = panelButton("effect", tr("Effect"),
                          tr("Damage, heal or stun the selected agents, or change their team"), [] {});
    effect_->setMenu(new EffectMenu(debugger(), [this] { return selectedAgents(); }, this));
    effect_->setPopupMode(QToolButton::InstantPopup);
    row->addWidget(effect_);
    row->addWidget(remove_);
    row->setSpacing(0);
    row->addStretch();
    return row;
}

void ForkPanel::addCompareButton(QAction* compare) {
    bottomRow_->addWidget(actionButton(compare));
}

QLayout* ForkPanel::makeKeepAndDrop() {
    keep_ = panelButton("check", tr("Keep"),
                        tr("Put the fork's orders, and its fields for all teams, in the scenario. Fields "
                           "then hold from tick 0"),
                        [this] { debugger().forks.keep(); });
    drop_ = panelButton("cancel", tr("Drop"), tr("Go back to the original run alone"),
                        [this] { debugger().run.setAlternative(nullptr); });
    keep_->setObjectName("keepFork");
    drop_->setObjectName("dropFork");
    auto* row = new QHBoxLayout;
    row->addWidget(keep_);
    row->addWidget(drop_);
    row->addStretch();
    return row;
}

QString ForkPanel::status() const {
    const ForkController& forks = debugger().forks;
    if (const auto& comparison = debugger().recordings.comparison()) {
        return comparison->difference
                   ? tr("The run of %1 first differs at %2.")
                         .arg(fileNameOf(comparison->file), toQString(toString(*comparison->difference)))
                   : tr("Up to tick %L1, this run is the same as that of %2.")
                         .arg(comparison->ticks)
                         .arg(fileNameOf(comparison->file));
    }
    if (!forks.isForked()) {
        return tr("Select an agent and try a change. It acts from the tick on show, and leaves the scenario "
                  "as it is.");
    }
    if (forks.hasTeamFields()) {
        return tr(
            "Keep leaves out one team's own fields: a scenario cannot hold them. A recording or a save can.");
    }
    if (!forks.canKeepAll()) {
        return tr("A scenario can keep only fields and orders. A recording or a save keeps it all.");
    }
    return tr("Forked at tick %L1. Play on: the original run shows as ghosts.")
        .arg(std::get<Fork>(*debugger().run.alternative()).tick);
}

void ForkPanel::listChanges() {
    std::vector<RowList::Row> rows;
    if (const auto& comparison = debugger().recordings.comparison(); comparison && comparison->difference) {
        const Difference& first = *comparison->difference;
        rows.push_back({{tr("tick %L1").arg(first.tick),
                         first.command.empty() ? tr("Go to the first difference")
                                               : tr("Only one was given %1").arg(toQString(first.command))},
                        first.agent ? HighlightTarget(*first.agent) : HighlightTarget(),
                        palette::accent});
    }
    for (const ForkController::Change& change : debugger().forks.changes()) {
        rows.push_back({{tr("tick %L1").arg(change.tick), change.text}, {}, palette::accent});
    }
    const bool hasGrown = rows.size() > changes_->rows().size();
    changes_->setRows(std::move(rows));
    if (hasGrown) {
        changes_->scrollToBottom();
    }
}

void ForkPanel::display(const Frame& frame) {
    setEnabled(true);
    const Debugger& state = debugger();
    const std::vector<AgentId> agents = selectedAgents();
    const bool isCurrent = state.run.isCurrent();
    retune_->follow(frame, archetypeToRetune(state, frame));
    building_->follow(frame);
    remove_->setEnabled(isCurrent && !agents.empty());
    effect_->setEnabled(remove_->isEnabled());
    const bool canMove =
        std::ranges::any_of(agents, [&](AgentId id) { return !frame.find(id)->isStructure(); });
    for (QWidget* button : forAgents_) {
        button->setEnabled(isCurrent && canMove);
    }
    for (QWidget* button : forOneAgent_) {
        button->setEnabled(isCurrent && canMove && agents.size() == 1);
    }
    drive_->setChecked(state.forks.isDriving());
    keep_->setEnabled(state.forks.hasSomethingToKeep());
    drop_->setEnabled(state.run.alternative() != nullptr);
    status_->setText(status());
    listChanges();
    outcomes_->compare(frame.runs);
}

} // namespace muster::editor
