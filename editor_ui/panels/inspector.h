// The panel that explains the selected agent's move at the tick on show.
#pragma once

#include "editor_ui/document/run_controller.h"
#include "editor_ui/panels/heading.h"
#include "editor_ui/panels/section_list.h"

namespace muster::editor {

class Inspector : public QWidget {
public:
    /// `actions` become buttons beside its heading.
    Inspector(const Document& document, const RunController& run, const QList<QAction*>& actions);

    const SectionList& sections() const { return *sections_; }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();

    const Document* document_;
    const RunController* run_;
    QLabel* hint_;
    QWidget* content_;
    Heading* heading_;
    QLabel* summary_;
    QLabel* gameState_;
    SectionList* sections_;
};

} // namespace muster::editor
