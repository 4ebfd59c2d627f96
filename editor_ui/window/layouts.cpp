#include "editor_ui/window/layouts.h"

#include <QScreen>
#include <QSettings>
#include <QTabBar>

#include <QLayout>
#include <map>

namespace muster::editor {
namespace {

constexpr int drawerHeight = 190;

QString settingOf(Layout layout) {
    return layout == Layout::Author ? "layouts/author" : "layouts/debug";
}

Qt::DockWidgetArea areaOf(Berth berth) {
    if (berth == Berth::Left || berth == Berth::LowerLeft) {
        return Qt::LeftDockWidgetArea;
    }
    return berth == Berth::Right ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea;
}

} // namespace

Layouts::Layouts(QMainWindow& window)
    : window_(&window),
      current_(QSettings().value("layout") == settingOf(Layout::Author) ? Layout::Author : Layout::Debug) {
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::GroupedDragging);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

QDockWidget* Layouts::add(const PanelSpec& spec, QWidget* panel) {
    auto* dock = new QDockWidget(tr(spec.title), window_);
    dock->setObjectName(spec.name);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    panel->setMinimumWidth(180);
    dock->setWidget(panel);
    connect(dock, &QDockWidget::visibilityChanged, this, &Layouts::hideTitlesUnderTabs, Qt::QueuedConnection);
    panels_.push_back({spec, dock});
    return dock;
}

void Layouts::start() {
    if (!window_->restoreGeometry(QSettings().value("geometry").toByteArray())) {
        window_->resize(window_->screen()->availableSize());
        window_->setWindowState(Qt::WindowMaximized);
    }
    reset();
    restore();
    Q_EMIT switched();
}

void Layouts::switchTo(Layout layout) {
    if (layout != current_) {
        remember();
        current_ = layout;
        restore();
        Q_EMIT switched();
    }
}

void Layouts::restore() {
    if (!window_->restoreState(QSettings().value(settingOf(current_)).toByteArray())) {
        reset();
    }
}

void Layouts::reset() {
    const bool authoring = current_ == Layout::Author;
    std::map<Berth, std::vector<QDockWidget*>> berths;
    for (const auto& [spec, dock] : panels_) {
        window_->removeDockWidget(dock);
        berths[spec.berth == Berth::LowerLeft && !authoring ? Berth::Left : spec.berth].push_back(dock);
    }
    for (const auto& [berth, docks] : berths) {
        window_->addDockWidget(areaOf(berth), docks.front(), Qt::Vertical);
    }
    for (const auto& [berth, docks] : berths) {
        for (QDockWidget* dock : std::span(docks).subspan(1)) {
            window_->tabifyDockWidget(docks.front(), dock);
        }
    }
    for (const auto& [spec, dock] : panels_) {
        dock->setVisible(spec.opens == Opens::Always ||
                         spec.opens == (authoring ? Opens::InAuthor : Opens::InDebug));
    }
    // Tabs can be raised only once they are laid out.
    window_->layout()->activate();
    for (const auto& [berth, docks] : berths) {
        if (const auto open = std::ranges::find(docks, false, &QWidget::isHidden); open != docks.end()) {
            (*open)->raise();
            if (berth == Berth::Drawer) {
                window_->resizeDocks({*open}, {drawerHeight}, Qt::Vertical);
            }
        }
    }
    QDockWidget& front = reveal(authoring ? "properties" : "inspector");
    const int width = window_->width();
    window_->resizeDocks({&dockNamed("outliner"), &front},
                         {std::max(authoring ? 240 : 220, width / 8),
                          std::max(authoring ? 330 : 380, width / (authoring ? 5 : 4))},
                         Qt::Horizontal);
    if (authoring) {
        window_->resizeDocks({&dockNamed("outliner"), &dockNamed("archetypes")}, {400, 260}, Qt::Vertical);
    }
}

void Layouts::remember() const {
    QSettings settings;
    settings.setValue("geometry", window_->saveGeometry());
    settings.setValue("layout", settingOf(current_));
    settings.setValue(settingOf(current_), window_->saveState());
}

QDockWidget& Layouts::dockNamed(const QString& name) const {
    const auto found =
        std::ranges::find_if(panels_, [&](const Panel& panel) { return name == panel.spec.name; });
    return *panels_.at(found - panels_.begin()).dock;
}

QDockWidget& Layouts::reveal(const QString& name) {
    QDockWidget& dock = dockNamed(name);
    const bool opensDrawer = dock.isHidden() && window_->dockWidgetArea(&dock) == Qt::BottomDockWidgetArea &&
                             std::ranges::all_of(window_->tabifiedDockWidgets(&dock), &QWidget::isHidden);
    dock.show();
    dock.raise();
    if (opensDrawer) {
        window_->resizeDocks({&dock}, {std::max(drawerHeight, window_->height() / 4)}, Qt::Vertical);
    }
    return dock;
}

void Layouts::toggle(const QString& name) {
    if (QDockWidget& dock = dockNamed(name); dock.visibleRegion().isEmpty()) {
        reveal(name);
    } else {
        dock.hide();
    }
}

std::vector<PanelSpec> Layouts::panels() const {
    std::vector<PanelSpec> specs;
    std::ranges::transform(panels_, std::back_inserter(specs), &Panel::spec);
    return specs;
}

void Layouts::hideTitlesUnderTabs() {
    for (QTabBar* tabs : window_->findChildren<QTabBar*>()) {
        tabs->setDrawBase(false);
    }
    for (const auto& [spec, dock] : panels_) {
        const bool tabbed = std::ranges::any_of(window_->tabifiedDockWidgets(dock), &QWidget::isVisible);
        const bool bare = tabbed || spec.berth == Berth::Timeline;
        if (QWidget* old = dock->titleBarWidget(); bare != (old != nullptr)) {
            dock->setTitleBarWidget(bare ? new QWidget : nullptr);
            delete old;
        }
    }
}

} // namespace muster::editor
