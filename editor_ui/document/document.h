// The open scenario, its undo history and the selection. It keeps its map baked as edits change it.
#pragma once

#include "core/authoring/draft.h"
#include "core/base/file_guard.h"
#include "editor_ui/document/origin.h"
#include "editor_ui/document/selection.h"
#include "editor_ui/document/worker.h"

#include <QUndoStack>

namespace muster {
class Baker;
class BuildSite;
} // namespace muster

namespace muster::editor {

class ModelStore;

class Document : public QObject {
    Q_OBJECT

public:
    Document();

    /// False until a battle is opened.
    bool isOpen() const { return battle_.world != nullptr; }
    /// The scenario as it is now, and the world that was last baked. They agree if `isBaked`.
    const Battle& battle() const { return battle_; }
    const Scenario& scenario() const { return battle_.scenario; }
    const Origin& origin() const { return origin_; }

    /// Protects the open file and all that it was made from. Whatever writes a file claims it here first.
    FileGuard guard() const;

    /// Drops the history and the selection.
    void replace(Battle battle, Origin origin);
    /// Throws InputError, and keeps the edits, if the file cannot be written.
    void saveAs(const std::filesystem::path& file);

    QUndoStack& history() { return history_; }
    bool isModified() const { return !history_.isClean(); }
    /// One undoable step, or none if it changes nothing. Throws InputError, changing nothing, if `change`
    /// does or if it would leave a scenario that could not be saved.
    void edit(const QString& title, const Edit& change);
    /// The same, but a refusal is a signal. Returns whether there was none.
    bool tryEdit(const QString& title, const Edit& change);

    bool isBaked() const { return isBaked_; }
    /// Why the last bake failed, or else what it warned of.
    const Problems& bakeProblems() const { return bakeProblems_; }
    const std::optional<Activity>& activity() const { return baking_.activity(); }
    /// Reads the map's files again.
    void rebake();

    /// Where structures fit at tick 0. Valid until the next edit. Throws InputError unless the map is baked.
    const BuildSite& buildSite() const;

    ModelStore& models() const { return *models_; }

    const Selection& selection() const { return selection_; }
    void select(Selection selection);
    /// As the scenario has them. Only an edit changes either.
    const ObjectSet& hidden() const { return hidden_; }
    const ObjectSet& locked() const { return locked_; }

Q_SIGNALS:
    void replaced();
    void edited();
    /// Follows `edited`, unless only cosmetic fields have changed.
    void runEdited();
    /// Follows `runEdited` once the map is baked: at once, unless the edit changed the map.
    void battleChanged();
    /// `isBaked` or `bakeProblems` may have changed.
    void bakeChanged();
    void saved();
    void selectionChanged();
    /// Objects were hidden, shown, locked or unlocked.
    void hiddenOrLockedChanged();
    void refused(const QString& title, const muster::Problems& problems);
    void activityChanged();

private:
    class Step;

    FileGuard guardOfSources() const;
    void finishEdit(Selection selection, bool changesRun);
    void followMap();
    /// Returns whether either set has changed.
    bool readHiddenAndLocked();

    Battle battle_;
    Origin origin_;
    Selection selection_;
    ObjectSet hidden_;
    ObjectSet locked_;
    QUndoStack history_;

    /// Of `battle_.world`, and of the latest bake that was started, without cosmetic fields. Empty if the
    /// files must be read again.
    std::optional<MapSpec> bakedMap_;
    std::optional<MapSpec> bakingMap_;
    bool isBaked_ = false;
    Problems bakeProblems_;
    /// Made on first use, since it lays every footprint.
    mutable std::shared_ptr<const BuildSite> buildSite_;
    /// Only the worker's jobs use it, so it needs no lock.
    std::shared_ptr<Baker> baker_;
    Worker baking_;
    std::shared_ptr<ModelStore> models_;
};

} // namespace muster::editor
