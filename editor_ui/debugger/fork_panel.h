// Tries a change from the tick on show, or compares with another file, and sets the two runs side by side.
#pragma once

#include "editor_ui/debugger/build_row.h"
#include "editor_ui/debugger/debug_panel.h"
#include "editor_ui/debugger/outcome_view.h"
#include "editor_ui/debugger/retune_row.h"

class QToolButton;

namespace muster::editor {

class ForkPanel : public DebugPanel {
public:
    explicit ForkPanel(Debugger& debugger);

    /// `compare` asks for a file to compare with.
    void addCompareButton(QAction* compare);

private:
    void display(const Frame& frame) override;
    QLayout* makeCommands();
    QLayout* makeKeepAndDrop();
    void listChanges();
    QString status() const;
    std::vector<AgentId> selectedAgents() const;

    RetuneRow* retune_;
    BuildRow* building_;
    QLabel* status_;
    RowList* changes_;
    OutcomeView* outcomes_;
    /// The buttons that need selected agents which can move, and those that need exactly one.
    std::vector<QWidget*> forAgents_;
    std::vector<QWidget*> forOneAgent_;
    QToolButton* drive_ = nullptr;
    QToolButton* effect_ = nullptr;
    QToolButton* remove_ = nullptr;
    QToolButton* keep_ = nullptr;
    QToolButton* drop_ = nullptr;
    QLayout* bottomRow_ = nullptr;
};

} // namespace muster::editor
