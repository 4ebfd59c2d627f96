// The status bar's progress and cancel button. Work that ends at once never shows.
#pragma once

#include "editor_ui/document/run_controller.h"
#include "editor_ui/document/storage.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;
class QToolButton;

namespace muster::editor {

class ActivityBar : public QWidget {
public:
    ActivityBar(Storage& storage, const Document& document, RunController& run);

private:
    std::optional<Activity> activity() const;
    void refresh();

    Storage* storage_;
    const Document* document_;
    RunController* run_;
    QLabel* title_;
    QProgressBar* bar_;
    QToolButton* cancel_;
    QTimer delay_;
};

} // namespace muster::editor
