#include "editor_ui/panels/problems_panel.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QHeaderView>
#include <QTableWidget>
#include <QToolButton>

namespace muster::editor {

ProblemsPanel::ProblemsPanel(Document& document, const Checker& checker)
    : document_(&document), checker_(&checker), list_(new QTableWidget) {
    addWidget(
        hintLabel(tr("No problems. Spawns, goals, gates, files and ranges are checked after each edit.")));
    addWidget(list_);
    list_->setObjectName("problemList");
    list_->setColumnCount(3);
    list_->setShowGrid(false);
    list_->setEditTriggers(QTableWidget::NoEditTriggers);
    list_->setSelectionBehavior(QTableWidget::SelectRows);
    list_->setSelectionMode(QTableWidget::SingleSelection);
    list_->setVerticalScrollMode(QTableWidget::ScrollPerPixel);
    list_->verticalHeader()->hide();
    QHeaderView* columns = list_->horizontalHeader();
    columns->hide();
    columns->resizeSection(0, 150);
    columns->setSectionResizeMode(1, QHeaderView::Stretch);
    columns->setSectionResizeMode(2, QHeaderView::ResizeToContents);
    // Wrapped rows are not measured again by themselves.
    connect(columns, &QHeaderView::sectionResized, list_, &QTableWidget::resizeRowsToContents,
            Qt::QueuedConnection);

    for (const auto signal : {&QTableWidget::cellClicked, &QTableWidget::cellActivated}) {
        connect(list_, signal, this, [this](int row) { Q_EMIT chosen(checker_->review().findings.at(row)); });
    }
    connect(&checker, &Checker::changed, this, &ProblemsPanel::refresh);
}

void ProblemsPanel::refresh() {
    list_->setEnabled(checker_->isCurrent());
    if (!checker_->isCurrent()) {
        return;
    }
    list_->setRowCount(0);
    for (const Finding& finding : checker_->review().findings) {
        const Problem& problem = finding.problem;
        const std::string who = finding.objects.size() == 1
                                    ? titleOf(document_->scenario(), *finding.objects.begin())
                                    : describeSet(finding.objects);
        const QString file = problem.file.empty() ? QString() : fileNameOf(problem.file) + ": ";
        const int row = list_->rowCount();
        list_->insertRow(row);
        list_->setItem(row, 0,
                       new QTableWidgetItem(problem.severity == Severity::Error
                                                ? icon("error", palette::red)
                                                : icon("warning", palette::yellow),
                                            toQString(who)));
        list_->setItem(row, 1, new QTableWidgetItem(file + toQString(problem.cause)));
        list_->item(row, 1)->setToolTip(plainToolTip(toQString(toString(problem))));
        if (finding.fix) {
            auto* button = new QToolButton;
            button->setObjectName("fix");
            button->setText(toQString(finding.fix->title));
            connect(button, &QToolButton::clicked, this,
                    [this, fix = *finding.fix] { document_->tryEdit(toQString(fix.title), fix.edit); });
            button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
            list_->setCellWidget(row, 2, button);
        }
    }
    list_->resizeRowsToContents();
    setCurrentIndex(list_->rowCount() > 0 ? 1 : 0);
}

} // namespace muster::editor
