// The open scenario, its undo history and the selection.
#pragma once

#include "core/sim/battle.h"
#include "editor_ui/document/selection.h"

#include <QObject>
#include <QUndoStack>

#include <functional>

namespace muster::editor {

struct Origin {
    std::filesystem::path file;
    /// False for a pack or a sample, which Save must not write over.
    bool writable = true;
};

class Document : public QObject {
    Q_OBJECT

public:
    /// Exchanges a part of the scenario with a value that it holds, so that doing it twice changes nothing.
    using Swap = std::function<void(Scenario&)>;

    /// False until a battle is opened.
    bool isOpen() const { return battle_.world != nullptr; }
    /// The scenario as it is now, and the world that it was opened with.
    const Battle& battle() const { return battle_; }
    const Scenario& scenario() const { return battle_.scenario; }
    const Origin& origin() const { return origin_; }

    /// Drops the history and the selection.
    void replace(Battle battle, Origin origin);
    /// Throws InputError, and keeps the edits, if the file cannot be written.
    void saveAs(const std::filesystem::path& file);

    QUndoStack& history() { return history_; }
    bool isModified() const { return !history_.isClean(); }
    /// One undoable step. Throws InputError, changing nothing, if it would leave the scenario invalid.
    void edit(const QString& title, Swap swap);

    const Selection& selection() const { return selection_; }
    void select(const Selection& selection);

Q_SIGNALS:
    void replaced();
    void edited();
    void saved();
    void selectionChanged();

private:
    class Step;

    Battle battle_;
    Origin origin_;
    Selection selection_;
    QUndoStack history_;
};

} // namespace muster::editor
