// The Problems panel, and its count in the status bar.
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/problems_panel.h"
#include "editor_ui/panels/properties_panel.h"
#include "editor_ui/window/features.h"

#include <QStatusBar>
#include <QToolButton>

namespace muster::editor {
namespace {

void goToFinding(Shell& shell, const Finding& finding) {
    Workbench& bench = shell.bench;
    const std::string object = placeOf(bench.document.scenario(), *finding.objects.begin());
    const QString field =
        toQString(finding.problem.place).mid(object.empty() ? 0 : toQString(object).size() + 1);
    bench.document.select(finding.objects);
    shell.reveal(shell.controls.properties).showField(finding.objects, field);
    finding.spot ? bench.view.frameSpot(*finding.spot) : bench.view.frameSelection(finding.objects);
}

} // namespace

void addProblems(Shell& shell) {
    const Checker& checker = shell.bench.checker;
    auto* panel = new ProblemsPanel(shell.bench.document, checker);
    shell.addPanel({"problems", "Problems", DockArea::Drawer, Opens::OnRequest, "F4"}, panel);
    QObject::connect(panel, &ProblemsPanel::chosen, panel,
                     [&shell](const Finding& finding) { goToFinding(shell, finding); });

    auto* count = new QToolButton;
    count->setObjectName("problemCount");
    count->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    count->setFocusPolicy(Qt::NoFocus);
    count->setToolTip(QObject::tr("Show or hide the problems  (F4)"));
    shell.window.statusBar()->addPermanentWidget(count);
    QObject::connect(count, &QToolButton::clicked, count, [&shell, panel] { shell.layouts.toggle(*panel); });
    QObject::connect(&checker, &Checker::changed, count, [count, &checker] {
        const std::size_t found = checker.review().findings.size();
        count->setIcon(found == 0 ? icon("check", palette::green) : icon("warning", palette::yellow));
        const QString some = found == 1 ? QObject::tr("1 problem") : QObject::tr("%1 problems").arg(found);
        count->setText(found == 0 ? QObject::tr("No problems") : some);
    });
    // A map that will not bake leaves the viewport as it was, which must not pass for success.
    QObject::connect(&shell.bench.document, &Document::bakeChanged, panel, [&shell, panel] {
        if (hasErrors(shell.bench.document.bakeProblems())) {
            shell.reveal(panel);
        }
    });
}

} // namespace muster::editor
