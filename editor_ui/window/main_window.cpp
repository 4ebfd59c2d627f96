#include "editor_ui/window/main_window.h"

#include "editor_ui/panels/activity_bar.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/window/combo_box_escape_filter.h"
#include "editor_ui/window/menus.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QPainter>
#include <QStatusBar>
#include <QWindow>

namespace muster::editor {

MainWindow::MainWindow(Workbench& bench, Graphics graphics)
    : bench_(&bench),
      notice_(new Notice),
      viewport_(new Viewport(bench.view, graphics)),
      shell_(*this, bench, *notice_, *viewport_) {
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(notice_);
    column->addWidget(viewport_, 1);
    setCentralWidget(centre);
    addStatusBar();
    populateWindow(shell_);
    viewport_->surface().installEventFilter(&bench.tools);
    viewport_->installEventFilter(&bench.tools);
    viewport_->setFocus();
    new ComboBoxEscapeFilter(*this);
    // The keys that a field lets go of belong to the viewport.
    connect(
        qApp, &QApplication::focusChanged, viewport_,
        [this] {
            if (isActiveWindow() && QApplication::focusWidget() == nullptr) {
                viewport_->setFocus();
            }
        },
        Qt::QueuedConnection);

    connect(&bench.document, &Document::replaced, this, &MainWindow::showTitle);
    connect(&bench.document, &Document::saved, this, &MainWindow::showTitle);
    connect(&bench.document.history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&bench.run, &RunController::failed, this,
            [this](const Problems& problems) { notice_->report(tr("The battle cannot run"), problems); });
    showTitle();
}

QImage MainWindow::screenshot() {
    // A widget's grab leaves out the viewport, which is a window of its own.
    const QImage scene = viewport_->capture();
    QImage picture = grab().toImage();
    QPainter(&picture).drawImage(QRect(viewport_->mapTo(this, QPoint()), viewport_->size()), scene);
    return picture;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(shell_.files.mayQuit());
    shell_.layouts.remember();
}

void MainWindow::addStatusBar() {
    QLabel* hint = plainLabel();
    connect(&bench_->toolbox, &Toolbox::toolChanged, hint, [this, hint] {
        statusBar()->clearMessage();
        hint->setText(tr(bench_->toolbox.current().hint));
    });
    hint->setContentsMargins(8, 3, 0, 3);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QLabel* agentCount = plainLabel();
    agentCount->setContentsMargins(0, 0, 8, 0);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(hint, 1);
    statusBar()->addPermanentWidget(new ActivityBar(bench_->storage, bench_->document, bench_->run));
    statusBar()->addPermanentWidget(agentCount);

    connect(&bench_->run, &RunController::frameChanged, agentCount, [this, agentCount] {
        const std::vector<AgentPose>& agents = bench_->run.frame()->agents;
        const auto resting = std::ranges::count(agents, MoveState::Arrived, &AgentPose::state);
        agentCount->setText(
            tr("Agents: %L1    Moving: %L2").arg(agents.size()).arg(std::ssize(agents) - resting));
    });

    connect(&bench_->document, &Document::saved, this,
            [this] { shell_.showStatus(tr("Saved %1").arg(fileNameOf(bench_->document.origin().file))); });
    connect(&bench_->storage, &Storage::tickSaved, this, [this](Tick tick, const QString& name) {
        shell_.showStatus(tr("Saved tick %L1 as %2").arg(tick).arg(name));
    });
    connect(&bench_->storage, &Storage::exported, this,
            [this](const QString& name) { shell_.showStatus(tr("Exported %1").arg(name)); });
}

void MainWindow::showTitle() {
    const Document& document = bench_->document;
    // Qt puts the mark of unsaved edits at "[*]", and reads a doubled one as text.
    const QString name = fileNameOf(document.origin().file).replace("[*]", "[*][*]");
    setWindowTitle(document.isOpen() ? name + "[*] - Muster" : "Muster");
    setWindowModified(document.isModified());
}

} // namespace muster::editor
