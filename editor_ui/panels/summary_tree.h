// The look and the handling of the inspector's lists: a titled summary in each row, which unfolds to its
// entries.
#pragma once

#include "core/math/ids.h"

#include <QTreeWidget>

#include <functional>

namespace muster::editor {

/// An item's first column is a row's title or an entry's label, and its hidden second is the text.
class SummaryTree : public QTreeWidget {
    Q_OBJECT

Q_SIGNALS:
    void agentChosen(muster::AgentId agent);

protected:
    struct Entry {
        /// In the margin, beside the first entry that has it.
        QString group{};
        QString label;
        QString text;
        /// Its value before, if that was another.
        QString was{};
        QString help{};
        bool isLink = false;
        /// Its text runs on from the label, where a value would be set on the right.
        bool isProse = false;
        std::function<void()> choose{};
    };

    struct Row {
        QString number{};
        QString title;
        QString summary;
        QString help{};
        /// The length of the bar under it, from 0 to 1.
        double effect = 0;
        bool isBlamed = false;
        std::vector<Entry> entries{};
    };

    SummaryTree();

    /// Rows stay folded as they were.
    void setRows(std::vector<Row> rows);
    /// Makes a click on the entry choose that agent.
    void link(Entry& entry, AgentId agent);

    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void activate(QTreeWidgetItem* item);

    std::vector<Row> rows_;
};

} // namespace muster::editor
