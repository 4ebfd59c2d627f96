// The effects that a fork can give the selected agents: damage, healing, a stun or another team.
#pragma once

#include "editor_ui/debugger/debugger.h"

#include <QMenu>

namespace muster::editor {

class EffectMenu : public QMenu {
public:
    /// `selected` gives the selected agents that live at the tick on show. It must give some whenever the
    /// menu opens.
    EffectMenu(Debugger& debugger, std::function<std::vector<AgentId>()> selected, QWidget* parent);

private:
    /// An effect that takes a number.
    struct Amount {
        QString title;
        /// With the unit.
        QString question;
        /// The last that was given.
        double value = 0;
        void (ForkController::*give)(const std::vector<AgentId>&, double) = nullptr;
    };

    QAction* addAmount(Amount amount);
    void prepare();

    Debugger* debugger_;
    std::function<std::vector<AgentId>()> selected_;
    /// The selection when the menu opened.
    std::vector<AgentId> agents_;
    std::array<QAction*, 2> needHealth_{};
    QMenu* teams_ = nullptr;
};

} // namespace muster::editor
