#include "editor_ui/document/document.h"

#include "core/authoring/build_site.h"
#include "core/open/open_battle.h"
#include "core/scenario/scenario_file.h"
#include "editor_ui/document/model_store.h"
#include "editor_ui/document/patch.h"
#include <utility>

namespace muster::editor {
namespace {

constexpr std::array flagSets{&ObjectFlags::selected, &ObjectFlags::hidden, &ObjectFlags::locked};

} // namespace

class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, const QString& title, Draft draft)
        : QUndoCommand(title), document_(&document), patch_(document.scenario(), std::move(draft.scenario)) {
        for (ObjectSet ObjectFlags::* set : flagSets) {
            if (draft.flags.*set != document.flags_.*set) {
                sets_.emplace_back(set, std::move(draft.flags.*set));
            }
        }
    }

    void redo() override {
        patch_.swapWith(document_->battle_.scenario);
        ObjectFlags flags = document_->flags_;
        for (auto& [set, other] : sets_) {
            std::swap(flags.*set, other);
        }
        document_->finishEdit(std::move(flags));
    }
    void undo() override { redo(); }

private:
    Document* document_;
    Patch patch_;
    /// Only those that the edit changed, so that undoing a field's edit keeps the selection.
    std::vector<std::pair<ObjectSet ObjectFlags::*, ObjectSet>> sets_;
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
    setFlags({});
    baking_.cancel();
    battle_ = std::move(battle);
    origin_ = std::move(origin);
    bakedMap_ = bakingMap_ = scenario().map;
    isBaked_ = true;
    bakeProblems_.clear();
    history_.clear();
    if (origin_.unsaved) {
        history_.resetClean();
    }
    Q_EMIT replaced();
    Q_EMIT bakeChanged();
}

FileGuard Document::guardOfSources() const {
    FileGuard guard;
    if (!origin_.writable) {
        guard.protect(origin_.source.empty() ? origin_.file : origin_.source, "the open file");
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
    Draft draft{scenario(), flags_};
    change(draft);
    if (draft.scenario == scenario()) {
        setFlags(std::move(draft.flags));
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

void Document::finishEdit(ObjectFlags flags) {
    // An undo may take away what was selected or hidden since. A spawner's agents are not in the scenario.
    for (ObjectSet ObjectFlags::* set : flagSets) {
        if (set != &ObjectFlags::selected || !selected<AgentId>(flags.selected) ||
            scenario().spawners.empty()) {
            flags.*set = existing(scenario(), flags.*set);
        }
    }
    // The selection must be up to date before any listener hears of the edit.
    const ObjectFlags former = std::exchange(flags_, std::move(flags));
    followMap();
    Q_EMIT edited();
    if (isBaked_) {
        Q_EMIT battleChanged();
    }
    announceChangesFrom(former);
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
    if (bakingMap_ == scenario().map) {
        return;
    }
    bakingMap_ = scenario().map;
    isBaked_ = bakedMap_ == bakingMap_;
    bakeProblems_.clear();
    if (isBaked_) {
        baking_.cancel();
    } else {
        baking_.start(tr("Baking the map"), [this, baker = baker_, map = scenario().map](
                                                const std::stop_token& stop, const Worker::Report& report) {
            BakeOptions options;
            options.cacheFolder = userCacheFolder();
            options.progress = report;
            options.stop = stop;
            auto world = std::make_shared<const World>(baker->bake(map, options));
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
    setFlags({std::move(selection), flags_.hidden, flags_.locked});
}

void Document::setFlags(ObjectFlags flags) {
    announceChangesFrom(std::exchange(flags_, std::move(flags)));
}

void Document::announceChangesFrom(const ObjectFlags& former) {
    if (flags_.hidden != former.hidden || flags_.locked != former.locked) {
        Q_EMIT hiddenOrLockedChanged();
    }
    if (flags_.selected != former.selected) {
        Q_EMIT selectionChanged();
    }
}

} // namespace muster::editor
