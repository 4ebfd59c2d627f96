// The eleven sections of a move: a summary for each, which unfolds to its values.
#pragma once

#include "core/analysis/explanation.h"

#include <QTreeWidget>

namespace muster::editor {

/// An item's first column is a section's title or a value's label, and its hidden second is the text.
class SectionList : public QTreeWidget {
public:
    SectionList();

    /// Sections stay folded as they were.
    void showExplanation(const Explanation& explanation);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
};

} // namespace muster::editor
