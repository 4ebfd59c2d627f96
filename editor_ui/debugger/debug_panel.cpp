#include "editor_ui/debugger/debug_panel.h"

#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/icons.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>

namespace muster::editor {

DebugPanel::DebugPanel(Debugger& debugger) : debugger_(&debugger) {
    setAttribute(Qt::WA_StyledBackground);
    connect(&debugger.run, &RunController::frameChanged, this, &DebugPanel::refresh);
}

void DebugPanel::setInView(bool inView) {
    inView_ = inView;
    updateExtras();
    refresh();
}

void DebugPanel::updateExtras() {
    FrameExtras extras = debugger_->run.extras();
    requestExtras(extras, inView_);
    debugger_->run.setExtras(extras);
}

void DebugPanel::refresh() {
    if (const std::shared_ptr<const Frame> frame = debugger_->run.frame(); inView_ && frame) {
        display(*frame);
    }
}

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

QLabel* sentenceLabel(const QString& name, int lines, TextRole role) {
    QLabel* label = plainLabel({}, role);
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    label->setFixedHeight(lines * label->fontMetrics().lineSpacing() + 2);
    return label;
}

QString decimal(double number, int places) {
    return QString::number(std::abs(number) < 0.5 * std::pow(10, -places) ? 0 : number, 'f', places);
}

QString decimal(Vec2d vector, int places) {
    return QString("(%1, %2)").arg(decimal(vector.x, places), decimal(vector.y, places));
}

} // namespace muster::editor
