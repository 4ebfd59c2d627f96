#include "editor_ui/document/document.h"

#include "core/authoring/build_site.h"
#include "core/authoring/castle_edits.h"
#include "core/authoring/editor_infos.h"
#include "core/open/open_battle.h"
#include "core/scenario/cosmetics.h"
#include "core/scenario/scenario_file.h"
#include "editor_ui/document/bake_options.h"
#include "editor_ui/document/model_store.h"
#include "editor_ui/document/patch.h"
#include <utility>

namespace muster::editor {

class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, const QString& title, Draft draft)
        : QUndoCommand(title),
          document_(&document),
          changesRun_(!runAlike(document.scenario(), draft.scenario)),
          patch_(document.scenario(), std::move(draft.scenario)) {
        if (draft.selected != document.selection_) {
            selection_ = std::move(draft.selected);
        }
    }

    void redo() override {
        patch_.swapWith(document_->battle_.scenario);
        Selection selection = document_->selection_;
        if (selection_) {
            std::swap(selection, *selection_);
        }
        document_->finishEdit(std::move(selection), changesRun_);
    }
    void undo() override { redo(); }

private:
    Document* document_;
    bool changesRun_;
    Patch patch_;
    /// Only if the edit changed it, so that undoing a field's edit keeps the selection.
    std::optional<Selection> selection_;
};

Document::Document() : baker_(std::make_shared<Baker>()), models_(std::make_shared<ModelStore>()) {
    for (const auto signal : {&Document::replaced, &Document::edited}) {
        connect(this, signal, this, [this] { models_->keepOnly(scenario().archetypes); });
    }
    for (const auto signal : {&Document::replaced, &Document::edited, &Document::battleChanged}) {
        connect(this, signal, this, [this] { buildSite_.reset(); });
    }
    connect(&baking_, &Worker::activityChanged, this, &Document::activityChanged);
    connect(&baking_, &Worker::failed, this, [this](const Problems& problems) {
        bakeProblems_ = problems;
        Q_EMIT bakeChanged();
    });
}

void Document::replace(Battle battle, Origin origin) {
    select({});
    baking_.cancel();
    battle_ = std::move(battle);
    origin_ = std::move(origin);
    const bool flagsChanged = readHiddenAndLocked();
    bakedMap_ = bakingMap_ = withoutCosmetics(scenario().map);
    isBaked_ = true;
    bakeProblems_.clear();
    history_.clear();
    if (origin_.unsaved) {
        history_.resetClean();
    }
    Q_EMIT replaced();
    Q_EMIT bakeChanged();
    if (flagsChanged) {
        Q_EMIT hiddenOrLockedChanged();
    }
}

FileGuard Document::guardOfSources() const {
    FileGuard guard;
    if (!origin_.writable) {
        guard.protect(origin_.fileOnDisk(), "the open file");
    }
    protectMapFiles(guard, scenario().map);
    return guard;
}

FileGuard Document::guard() const {
    FileGuard guard = guardOfSources();
    if (origin_.writable) {
        guard.protect(origin_.file, "the open file");
    }
    return guard;
}

void Document::saveAs(const std::filesystem::path& file) {
    guardOfSources().claim(file);
    saveScenario(scenario(), file);
    origin_ = {.file = file};
    history_.setClean();
    Q_EMIT saved();
}

void Document::edit(const QString& title, const Edit& change) {
    Draft draft{scenario(), selection_};
    // A file may list ids that no agent has. An agent that is added must not inherit their names or flags.
    for (AgentSet& set : draft.scenario.agentSets) {
        std::erase_if(set.agents,
                      [&](int id) { return std::cmp_greater_equal(id, scenario().agents.size()); });
    }
    change(draft);
    keepGatesInPassages(scenario().map, draft.scenario.map);
    if (draft.scenario == scenario()) {
        select(std::move(draft.selected));
        return;
    }
    if (Problems problems = checkDraft(draft.scenario); hasErrors(problems)) {
        std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Error; });
        throw InputError(std::move(problems));
    }
    sortByName(draft);
    history_.push(new Step(*this, title, std::move(draft)));
}

bool Document::tryEdit(const QString& title, const Edit& change) {
    try {
        edit(title, change);
        return true;
    } catch (const InputError& error) {
        Q_EMIT refused(title, error.problems());
        return false;
    }
}

void Document::finishEdit(Selection selection, bool changesRun) {
    // An undo may take away what was selected since. A spawner's agents are not in the scenario.
    if (!selected<AgentId>(selection) || scenario().spawners.empty()) {
        selection = existing(scenario(), selection);
    }
    // These must be up to date before any listener hears of the edit.
    const Selection former = std::exchange(selection_, std::move(selection));
    const bool flagsChanged = readHiddenAndLocked();
    if (changesRun) {
        followMap();
    }
    Q_EMIT edited();
    if (changesRun) {
        Q_EMIT runEdited();
    }
    if (changesRun && isBaked_) {
        Q_EMIT battleChanged();
    }
    if (flagsChanged) {
        Q_EMIT hiddenOrLockedChanged();
    }
    if (selection_ != former) {
        Q_EMIT selectionChanged();
    }
}

bool Document::readHiddenAndLocked() {
    const ObjectSet wasHidden = std::exchange(hidden_, objectsWith(scenario(), &EditorInfo::hidden));
    const ObjectSet wasLocked = std::exchange(locked_, objectsWith(scenario(), &EditorInfo::locked));
    return hidden_ != wasHidden || locked_ != wasLocked;
}

const BuildSite& Document::buildSite() const {
    if (!isBaked_) {
        throw InputError({}, {}, "the map is not baked yet");
    }
    if (!buildSite_) {
        buildSite_ = std::make_shared<const BuildSite>(battle_);
    }
    return *buildSite_;
}

void Document::rebake() {
    bakedMap_ = bakingMap_ = std::nullopt;
    followMap();
}

void Document::followMap() {
    MapSpec wanted = withoutCosmetics(scenario().map);
    if (bakingMap_ == wanted) {
        return;
    }
    bakingMap_ = std::move(wanted);
    isBaked_ = bakedMap_ == bakingMap_;
    bakeProblems_.clear();
    if (isBaked_) {
        baking_.cancel();
    } else {
        baking_.start(tr("Baking the map"), [this, baker = baker_, map = scenario().map](
                                                const std::stop_token& stop, const Worker::Report& report) {
            auto world = std::make_shared<const World>(baker->bake(map, bakeOptionsFor(stop, report)));
            return [this, world, warnings = baker->warnings()] {
                battle_.world = world;
                bakedMap_ = bakingMap_;
                isBaked_ = true;
                bakeProblems_ = warnings;
                Q_EMIT bakeChanged();
                Q_EMIT battleChanged();
            };
        });
    }
    Q_EMIT bakeChanged();
}

void Document::select(Selection selection) {
    if (selection != selection_) {
        selection_ = std::move(selection);
        Q_EMIT selectionChanged();
    }
}

} // namespace muster::editor
