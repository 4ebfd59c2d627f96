#include "editor_ui/document/document.h"

#include "core/scenario/check.h"
#include "core/scenario/scenario_file.h"

namespace muster::editor {

class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, const QString& title, Swap swap)
        : QUndoCommand(title), document_(&document), swap_(std::move(swap)) {}

    void redo() override {
        swap_(document_->battle_.scenario);
        Q_EMIT document_->edited();
    }
    void undo() override { redo(); }

private:
    Document* document_;
    Swap swap_;
};

void Document::replace(Battle battle, Origin origin) {
    select({});
    battle_ = std::move(battle);
    origin_ = std::move(origin);
    history_.clear();
    Q_EMIT replaced();
}

void Document::saveAs(const std::filesystem::path& file) {
    saveScenario(scenario(), file);
    origin_ = {.file = file};
    history_.setClean();
    Q_EMIT saved();
}

void Document::edit(const QString& title, Swap swap) {
    swap(battle_.scenario);
    Problems problems = checkScenario(scenario());
    swap(battle_.scenario);
    if (hasErrors(problems)) {
        throw InputError(std::move(problems));
    }
    history_.push(new Step(*this, title, std::move(swap)));
}

void Document::select(const Selection& selection) {
    if (selection != selection_) {
        selection_ = selection;
        Q_EMIT selectionChanged();
    }
}

} // namespace muster::editor
