#include "editor_ui/panels/activity_bar.h"

#include "editor_ui/panels/text.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace muster::editor {

ActivityBar::ActivityBar(Storage& storage, const Document& document, RunController& run)
    : storage_(&storage),
      document_(&document),
      run_(&run),
      title_(plainLabel()),
      bar_(new QProgressBar),
      cancel_(new QToolButton) {
    bar_->setTextVisible(false);
    bar_->setFixedWidth(160);
    cancel_->setObjectName("cancel");
    cancel_->setText(tr("Cancel"));
    cancel_->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 12, 0);
    layout->addWidget(title_);
    layout->addWidget(bar_);
    layout->addWidget(cancel_);
    hide();

    delay_.setSingleShot(true);
    delay_.setInterval(std::chrono::milliseconds(300));
    connect(&delay_, &QTimer::timeout, this, &QWidget::show);
    connect(&storage, &Storage::activityChanged, this, &ActivityBar::refresh);
    connect(&document, &Document::activityChanged, this, &ActivityBar::refresh);
    connect(&run, &RunController::activityChanged, this, &ActivityBar::refresh);
    connect(cancel_, &QToolButton::clicked, this,
            [this] { storage_->activity() ? storage_->cancel() : run_->cancel(); });
}

std::optional<Activity> ActivityBar::activity() const {
    if (storage_->activity()) {
        return storage_->activity();
    }
    return document_->activity() ? document_->activity() : run_->activity();
}

void ActivityBar::refresh() {
    const std::optional<Activity> now = activity();
    if (!now) {
        delay_.stop();
        hide();
        // A bar with no maximum animates, even when hidden.
        bar_->setMaximum(100);
        return;
    }
    // A bake is called off by undoing the edit that it is for.
    cancel_->setHidden(!storage_->activity() && document_->activity());
    title_->setText(now->title);
    bar_->setMaximum(now->share ? 100 : 0);
    bar_->setValue(qRound(100 * now->share.value_or(0)));
    if (isHidden() && !delay_.isActive()) {
        delay_.start();
    }
}

} // namespace muster::editor
