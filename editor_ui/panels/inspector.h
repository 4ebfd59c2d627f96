// The panel that explains the selected agent's fight and move at the tick on show.
#pragma once

#include "editor_ui/document/prefetcher.h"
#include "editor_ui/panels/fight_list.h"
#include "editor_ui/panels/heading.h"
#include "editor_ui/panels/section_list.h"

namespace muster::editor {

class Inspector : public QWidget {
public:
    /// `actions` become buttons beside its heading.
    Inspector(const Document& document, const RunController& run, const Prefetcher& prefetcher,
              const QList<QAction*>& actions);

    const SectionList& sections() const { return *sections_; }

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();
    void showMove(const Frame& frame, const AgentPose& agent);
    void showFight();
    void showCaveat();

    const Document* document_;
    const RunController* run_;
    const Prefetcher* prefetcher_;
    QLabel* caveat_;
    QLabel* hint_;
    QWidget* header_;
    Heading* heading_;
    QLabel* summary_;
    QLabel* gameState_;
    FightList* fight_;
    SectionList* sections_;
};

} // namespace muster::editor
