#include "editor_ui/panels/problems_panel.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QHeaderView>
#include <QToolButton>
#include <QTreeWidget>

namespace muster::editor {

ProblemsPanel::ProblemsPanel(Document& document, const Checker& checker)
    : document_(&document), checker_(&checker), list_(new QTreeWidget) {
    addWidget(
        hintLabel(tr("No problems. Spawns, goals, gates, files and ranges are checked after each edit.")));
    addWidget(list_);
    list_->setObjectName("problemList");
    list_->setColumnCount(3);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setWordWrap(true);
    list_->header()->setStretchLastSection(false);
    list_->header()->resizeSection(0, 140);
    list_->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(2, QHeaderView::ResizeToContents);
    // Wrapped rows are not measured again by themselves.
    connect(list_->header(), &QHeaderView::sectionResized, list_, &QTreeView::doItemsLayout,
            Qt::QueuedConnection);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(list_, signal, this, [this](QTreeWidgetItem* item) {
            Q_EMIT chosen(checker_->review().findings.at(list_->indexOfTopLevelItem(item)));
        });
    }
    connect(&checker, &Checker::changed, this, &ProblemsPanel::refresh);
}

void ProblemsPanel::refresh() {
    list_->setEnabled(checker_->isCurrent());
    if (!checker_->isCurrent()) {
        return;
    }
    list_->clear();
    for (const Finding& finding : checker_->review().findings) {
        const Problem& problem = finding.problem;
        const std::string who = finding.objects.size() == 1
                                    ? titleOf(document_->scenario(), *finding.objects.begin())
                                    : describeSet(finding.objects);
        const std::string file = problem.file.empty() ? "" : problem.file.filename().string() + ": ";
        auto* item = new QTreeWidgetItem(list_, {toQString(who), toQString(file + problem.cause)});
        item->setIcon(0, problem.severity == Severity::Error ? icon("error", palette::red)
                                                             : icon("warning", palette::yellow));
        item->setToolTip(1, plainToolTip(toQString(toString(problem))));
        if (finding.fix) {
            auto* button = new QToolButton;
            button->setObjectName("fix");
            button->setText(toQString(finding.fix->title));
            connect(button, &QToolButton::clicked, this,
                    [this, fix = *finding.fix] { document_->tryEdit(toQString(fix.title), fix.edit); });
            list_->setItemWidget(item, 2, button);
        }
    }
    setCurrentIndex(list_->topLevelItemCount() > 0 ? 1 : 0);
}

} // namespace muster::editor
