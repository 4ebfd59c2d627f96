// The panel that lists what the checker has found, with a button for each plain fix.
#pragma once

#include "editor_ui/document/checker.h"

#include <QStackedWidget>

class QTableWidget;

namespace muster::editor {

class ProblemsPanel : public QStackedWidget {
    Q_OBJECT

public:
    ProblemsPanel(Document& document, const Checker& checker);

Q_SIGNALS:
    void chosen(const muster::Finding& finding);

private:
    void refresh();

    Document* document_;
    const Checker* checker_;
    QTableWidget* list_;
};

} // namespace muster::editor
