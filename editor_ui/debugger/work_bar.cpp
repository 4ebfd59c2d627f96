#include "editor_ui/debugger/work_bar.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace muster::editor {

WorkBar::WorkBar(Worker& worker) {
    QLabel* title = plainLabel({}, TextRole::Muted);
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(title, 2);
    row->addWidget(bar, 1);
    row->addWidget(panelButton("cancel", tr("Cancel"), tr("Give this up"), [&worker] { worker.cancel(); }));
    hide();
    connect(&worker, &Worker::activityChanged, this, [this, title, bar, &worker] {
        const Activity now = worker.activity().value_or(Activity());
        setVisible(worker.activity().has_value());
        title->setText(now.title);
        bar->setValue(qRound(100 * now.share.value_or(0)));
    });
}

} // namespace muster::editor
