#include "editor_ui/debugger/solver_tabs.h"

#include "editor_ui/debugger/solver_panel.h"
#include "editor_ui/panels/controls.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>

namespace muster::editor {

SolverTabs::SolverTabs(Debugger& debugger, QAction* maximize)
    : view_(&debugger.view), stack_(new QStackedWidget) {
    auto* tabs = new QTabBar;
    tabs->setObjectName("solverTabs");
    tabs->setExpanding(false);
    tabs->setDrawBase(false);
    const auto add = [&](const QString& title, const QString& help, const Page& page) {
        tabs->setTabToolTip(tabs->addTab(title), help);
        stack_->addWidget(page.panel);
        pages_.push_back(page);
    };
    add(tr("Flow"), tr("Which way it wants to go"),
        {makeFlowPanel(debugger), {OverlayId::Flow, OverlayId::Path}});
    add(tr("Traffic"), tr("How the traffic rules change that"),
        {makeTrafficPanel(debugger), {OverlayId::Traffic}});
    add(tr("ORCA"), tr("How it avoids running into others"), {makeOrcaPanel(debugger), {OverlayId::Orca}});
    add(tr("PBD"), tr("How bodies that touch are kept apart"), {makePbdPanel(debugger), {OverlayId::Pbd}});

    auto* top = new QHBoxLayout;
    top->setContentsMargins(0, 0, 2, 0);
    top->addWidget(tabs, 1);
    QToolButton* button = actionButton(maximize, Qt::ToolButtonIconOnly);
    button->setObjectName("maximizeSolver");
    top->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(stack_, 1);
    setAttribute(Qt::WA_StyledBackground);
    connect(tabs, &QTabBar::currentChanged, this, [this](int index) {
        stack_->setCurrentIndex(index);
        updatePages();
    });
}

void SolverTabs::setInView(bool inView) {
    if (std::exchange(inView_, inView) != inView) {
        updatePages();
    }
}

void SolverTabs::updatePages() {
    for (const OverlayId overlay : std::exchange(turnedOn_, {})) {
        view_->show(overlay, false);
    }
    for (const Page& page : pages_) {
        const bool isInView = inView_ && page.panel == stack_->currentWidget();
        page.panel->setInView(isInView);
        for (const OverlayId overlay : page.overlays) {
            if (isInView && !view_->shows(overlay)) {
                view_->show(overlay, true);
                turnedOn_.push_back(overlay);
            }
        }
    }
}

} // namespace muster::editor
