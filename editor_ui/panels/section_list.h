// The eleven sections of a move: a summary for each, which unfolds to its outputs, inputs and settings.
#pragma once

#include "core/analysis/agent_trace.h"
#include "editor_ui/panels/summary_tree.h"

namespace muster::editor {

class SectionList : public SummaryTree {
    Q_OBJECT

public:
    SectionList();

    /// Sections stay folded as they were. Values that differ from those `before` are marked.
    void showExplanation(const Explanation& explanation, const std::optional<Explanation>& before,
                         ArchetypeId id, const Archetype& archetype);

Q_SIGNALS:
    void valueChosen(const muster::ValueId& value, const QString& title);
    void settingChosen(muster::ArchetypeId archetype, const QString& path);

private:
    std::vector<Entry> valueEntries(const ExplainedSection& section, const ExplainedSection* before);
};

} // namespace muster::editor
