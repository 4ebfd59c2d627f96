// The selected agent's behaviour, target, health and blows, above the sections of its move.
#pragma once

#include "core/analysis/fight_explanation.h"
#include "editor_ui/panels/summary_tree.h"

namespace muster::editor {

/// It asks for the height of its rows.
class FightList : public SummaryTree {
public:
    FightList();

    void showFight(AgentId agent, const FightExplanation& fight);

    QSize sizeHint() const override { return {0, tallest_}; }
    QSize minimumSizeHint() const override { return {}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    int heightOfRows() const;
    void askForHeight(int height);

    AgentId agent_ = noAgent;
    /// While one agent's rows stay folded as they are it only grows, so that the sections below hold still
    /// during playback.
    int tallest_ = 0;
};

} // namespace muster::editor
