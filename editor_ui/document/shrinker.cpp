#include "editor_ui/document/shrinker.h"

#include "editor_ui/document/shown_run.h"

#include "editor_ui/document/qt_strings.h"

namespace muster::editor {
namespace {

Origin originOfShrunk(const Origin& whole, IncidentKind kind) {
    std::filesystem::path name = whole.file.stem();
    name += toPath('_' + toQString(enumName(kind)) + ".json");
    return whole.derived(name);
}

} // namespace

void ShrunkDocument::openIn(Document& document) const {
    document.replace(shrunk.battle, origin);
    document.history().resetClean();
}

IncidentShrinker::IncidentShrinker(const Document& document, const RunController& run)
    : document_(&document), run_(&run) {
    connect(&document, &Document::replaced, &worker_, &Worker::cancel);
}

void IncidentShrinker::start(const Incident& incident) {
    const ShrinkGoal goal{incident.kind, std::max(run_->horizon(), incident.lastTick) - run_->firstTick(),
                          incident.agents};
    worker_.start(
        tr("Shrinking"),
        [this, source = shownRunOf(*run_), goal, origin = originOfShrunk(document_->origin(), goal.kind)](
            const std::stop_token& stop, const Worker::Report& report) -> std::function<void()> {
            std::optional<Shrunk> shrunk = shrink(source, goal, {.stop = stop}, report);
            if (!shrunk) {
                return [] {};
            }
            return [this, result = ShrunkDocument{std::move(*shrunk), sizeOf(source.battle->scenario),
                                                  origin}] { Q_EMIT finished(result); };
        });
}

} // namespace muster::editor
