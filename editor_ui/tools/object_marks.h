// Draws what the run does not show: the selection, spawners with their waves, labelled orders and trigger
// areas, and viewers.
#pragma once

#include "editor_ui/document/checker.h"
#include "editor_ui/tools/tool_context.h"

#include <QVariantAnimation>

namespace muster::editor {

class ObjectMarks : public QObject {
public:
    ObjectMarks(ToolContext context, const Checker& checker);

    /// Without `all`, only what is selected.
    void draw(Sketch& sketch, bool all);
    /// While a battle plays, all but the selection fades, so that the agents can be seen.
    void setPlaying(bool playing);

private:
    struct Mark {
        Outline outline;
        Pen pen;
        bool isSelected = false;
        /// Where its outline's label goes.
        Point labelAt{};
    };

    std::vector<Mark> gather() const;
    void drawAgents(Sketch& sketch) const;
    void drawWaves(Sketch& sketch, bool all) const;

    ToolContext context_;
    const Checker* checker_;
    /// Gathered again at the first redraw after a change.
    std::optional<std::vector<Mark>> marks_;
    /// From 0, while the battle stands still, to 1.
    QVariantAnimation fade_;
};

} // namespace muster::editor
