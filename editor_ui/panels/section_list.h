// The eleven sections of a move: a summary for each, which unfolds to its outputs, inputs and settings.
#pragma once

#include "core/analysis/agent_trace.h"

#include <QTreeWidget>

namespace muster::editor {

/// An item's first column is a section's title or a value's label, and its hidden second is the text.
class SectionList : public QTreeWidget {
    Q_OBJECT

public:
    SectionList();

    /// Sections stay folded as they were. Values that differ from those `before` are marked.
    void showExplanation(const Explanation& explanation, const std::optional<Explanation>& before,
                         ArchetypeId id, const Archetype& archetype);

Q_SIGNALS:
    void agentChosen(muster::AgentId agent);
    void valueChosen(const muster::ValueId& value, const QString& title);
    void settingChosen(muster::ArchetypeId archetype, const QString& path);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// One line under a section.
    struct Entry {
        QString group;
        QString label;
        QString text;
        QString was{};
        QString help{};
        bool isLink = false;
        std::function<void()> choose{};
    };

    std::vector<Entry> valueEntries(const ExplainedSection& section, const ExplainedSection* before);
    void activate(QTreeWidgetItem* item);

    std::array<std::vector<Entry>, sectionCount> entries_;
};

} // namespace muster::editor
