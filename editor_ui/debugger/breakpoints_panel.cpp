#include "editor_ui/debugger/breakpoints_panel.h"

#include "core/analysis/breakpoints.h"
#include "editor_ui/debugger/condition_box.h"
#include "editor_ui/debugger/work_bar.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>
#include <QListWidget>

namespace muster::editor {
namespace {

/// A fork's ticks are searched in its own timeline, and those before it in the original's.
std::optional<BreakpointHit> findAcross(BackgroundTimelines& timelines, const RunPair& runs,
                                        std::span<const Condition> conditions, Tick from, Tick limit,
                                        const Timeline::Progress& progress) {
    const auto search = [&](const std::shared_ptr<const SharedRun>& sharedRun, Tick start, Tick end) {
        return findHit(timelines.timelineOf(runs, sharedRun), conditions, start, end, progress);
    };
    const Tick fork = runs.forkTick();
    if (!runs.forked || std::max(from, limit) <= fork) {
        return search(runs.original, from, limit);
    }
    if (limit >= from) {
        const auto early = from < fork ? search(runs.original, from, fork) : std::nullopt;
        return early ? early : search(runs.other, std::max(from, fork), limit);
    }
    const auto late = search(runs.other, from, fork + 1);
    return late ? late : search(runs.original, fork + 1, limit);
}

} // namespace

BreakpointsPanel::BreakpointsPanel(Debugger& debugger)
    : DebugPanel(debugger),
      box_(conditionBox(debugger.document, "condition",
                        tr("Add one, such as: pressure > 0.8, or: event = died and team = 1"))),
      list_(new QListWidget),
      result_(sentenceLabel("breakpointResult")),
      top_(new QHBoxLayout) {
    list_->setObjectName("breakpointList");
    list_->setToolTip(tr("The search stops at those that are ticked"));
    list_->setMinimumHeight(30);
    result_->setText(tr(
        "Type a condition and press Enter. Then search for the tick at which it comes true for any agent."));
    top_->addWidget(box_, 1);
    top_->addWidget(panelButton("cancel", tr("Remove"), tr("Remove the selected breakpoint"),
                                [this] { delete list_->currentItem(); }));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 2);
    column->setSpacing(2);
    column->addLayout(top_);
    column->addWidget(list_);
    column->addWidget(new WorkBar(worker_));
    column->addWidget(result_);
    setFocusProxy(box_);

    connect(box_, &QLineEdit::returnPressed, this, &BreakpointsPanel::add);
    connect(&worker_, &Worker::failed, this,
            [this](const Problems& problems) { result_->setText(toQString(toString(problems.front()))); });
    connect(&debugger.document, &Document::replaced, &worker_, &Worker::cancel);
    connect(&debugger.document, &Document::runEdited, &worker_, &Worker::cancel);
    connect(&debugger.run, &RunController::alternativeChanged, &worker_, &Worker::cancel);
}

void BreakpointsPanel::addButtons(QAction* previous, QAction* next) {
    top_->addWidget(actionButton(previous));
    top_->addWidget(actionButton(next));
}

bool BreakpointsPanel::add() {
    const QString text = box_->text().trimmed();
    try {
        if (!text.isEmpty()) {
            const Condition checked(text.toStdString(), debugger().document.scenario());
            auto* item = new QListWidgetItem(text, list_);
            item->setCheckState(Qt::Checked);
            list_->setCurrentItem(item);
            box_->clear();
        }
        return true;
    } catch (const InputError& error) {
        result_->setText(toQString(error.what()));
        return false;
    }
}

void BreakpointsPanel::search(TimeDirection direction) {
    const RunController& run = debugger().run;
    if (!run.frame() || !add()) {
        return;
    }
    QStringList texts;
    for (int row = 0; row < list_->count(); ++row) {
        if (list_->item(row)->checkState() == Qt::Checked) {
            texts.append(list_->item(row)->text());
        }
    }
    if (texts.empty()) {
        result_->setText(tr("Add a breakpoint first, or tick one."));
        return;
    }
    debugger().playback.setPlaying(false);
    const Tick from = run.frame()->tick;
    const Tick limit = direction == TimeDirection::Forward ? run.horizon() : run.firstTick();
    worker_.start(tr("Searching"), [this, texts, from, limit, runs = run.frame()->runs,
                                    timelines = timelines_](const std::stop_token& stop,
                                                            const Worker::Report& report) {
        std::vector<Condition> conditions;
        for (const QString& text : texts) {
            conditions.emplace_back(text.toStdString(), runs.original->battle->scenario);
        }
        double done = 0;
        const auto hit = findAcross(*timelines, runs, conditions, from, limit, [&](Tick reached) {
            done = std::max(done, limit == from ? 1 : static_cast<double>(reached - from) / (limit - from));
            report(done);
            return !stop.stop_requested();
        });
        return [this, hit, texts, from, limit] {
            if (!hit) {
                result_->setText(tr("None comes true between ticks %L1 and %L2.").arg(from).arg(limit));
                return;
            }
            result_->setText(tr("At tick %L1, for agent %2: %3")
                                 .arg(hit->tick)
                                 .arg(indexOf(hit->agent))
                                 .arg(texts.at(static_cast<qsizetype>(hit->condition))));
            debugger().goTo(hit->tick, hit->agent);
        };
    });
}

} // namespace muster::editor
