// Shrinks an incident of the run on show, on a worker thread.
#pragma once

#include "core/trials/shrink.h"
#include "editor_ui/document/run_controller.h"

namespace muster::editor {

struct ShrunkDocument {
    Shrunk shrunk;
    /// Of the scenario that it was cut from.
    ScenarioSize before;
    /// Beside that scenario's file, and with no file of its own yet.
    Origin origin;

    /// As a new scenario with unsaved edits.
    void openIn(Document& document) const;
};

class IncidentShrinker : public QObject {
    Q_OBJECT

public:
    /// Opening another document cancels the work.
    IncidentShrinker(const Document& document, const RunController& run);

    void start(const Incident& incident);
    Worker& worker() { return worker_; }

Q_SIGNALS:
    void finished(const muster::editor::ShrunkDocument& result);

private:
    const Document* document_;
    const RunController* run_;
    Worker worker_;
};

} // namespace muster::editor
