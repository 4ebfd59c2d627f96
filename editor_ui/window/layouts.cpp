#include "editor_ui/window/layouts.h"

#include <QScreen>
#include <QSettings>
#include <QTabBar>

#include <QLayout>
#include <algorithm>
#include <map>
#include <span>

namespace muster::editor {
namespace {

constexpr int drawerHeight = 190;

QString settingOf(Layout layout) {
    return layout == Layout::Author ? "layouts/author" : "layouts/debug";
}

Qt::DockWidgetArea qtAreaOf(DockArea area) {
    switch (area) {
    case DockArea::Left:
    case DockArea::LowerLeft:
        return Qt::LeftDockWidgetArea;
    case DockArea::Right:
        return Qt::RightDockWidgetArea;
    case DockArea::Drawer:
    case DockArea::Timeline:
        return Qt::BottomDockWidgetArea;
    }
    return Qt::NoDockWidgetArea;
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

void Layouts::start(const QWidget& authorFront, const QWidget& debugFront) {
    authorFront_ = &authorFront;
    debugFront_ = &debugFront;
    const bool fillsScreen = !window_->restoreGeometry(QSettings().value("geometry").toByteArray()) ||
                             window_->isMaximized() || window_->isFullScreen();
    // For a window that is about to be maximised, Qt keeps a restored state to apply again later. It would
    // then crash on the docks that a change of layout had moved meanwhile.
    if (fillsScreen) {
        window_->setWindowState(Qt::WindowNoState);
        window_->resize(window_->screen()->availableSize());
    }
    reset();
    restore();
    if (fillsScreen) {
        window_->setWindowState(Qt::WindowMaximized);
    }
    Q_EMIT switched();
}

void Layouts::switchTo(Layout layout) {
    unmaximize();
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
    unmaximize();
    const bool authoring = current_ == Layout::Author;
    std::map<DockArea, std::vector<QDockWidget*>> areas;
    for (const auto& [spec, dock] : panels_) {
        window_->removeDockWidget(dock);
        areas[spec.area == DockArea::LowerLeft && !authoring ? DockArea::Left : spec.area].push_back(dock);
    }
    for (const auto& [area, docks] : areas) {
        window_->addDockWidget(qtAreaOf(area), docks.front(), Qt::Vertical);
    }
    for (const auto& [area, docks] : areas) {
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
    for (const auto& [area, docks] : areas) {
        if (const auto open = std::ranges::find(docks, false, &QWidget::isHidden); open != docks.end()) {
            (*open)->raise();
            if (area == DockArea::Drawer) {
                window_->resizeDocks({*open}, {drawerHeight}, Qt::Vertical);
            }
        }
    }
    const QWidget& front = authoring ? *authorFront_ : *debugFront_;
    reveal(front);
    QDockWidget* left = areas.at(DockArea::Left).front();
    const int width = window_->width();
    window_->resizeDocks({left, &dockOf(front)},
                         {std::max(authoring ? 240 : 256, width / 7),
                          std::max(authoring ? 330 : 380, width / (authoring ? 5 : 4))},
                         Qt::Horizontal);
    if (authoring) {
        window_->resizeDocks({left, areas.at(DockArea::LowerLeft).front()}, {400, 260}, Qt::Vertical);
    }
}

void Layouts::remember() const {
    QSettings settings;
    settings.setValue("geometry", window_->saveGeometry());
    settings.setValue("layout", settingOf(current_));
    settings.setValue(settingOf(current_), unmaximized_.value_or(window_->saveState()));
}

QDockWidget& Layouts::dockOf(const QWidget& panel) const {
    const auto found = std::ranges::find(
        panels_, &panel, [](const Panel& each) -> const QWidget* { return each.dock->widget(); });
    return *panels_.at(found - panels_.begin()).dock;
}

void Layouts::reveal(const QWidget& panel) {
    unmaximize();
    QDockWidget& dock = dockOf(panel);
    const bool opensDrawer = dock.isHidden() && window_->dockWidgetArea(&dock) == Qt::BottomDockWidgetArea &&
                             std::ranges::all_of(window_->tabifiedDockWidgets(&dock), &QWidget::isHidden);
    dock.show();
    dock.raise();
    if (opensDrawer) {
        window_->resizeDocks({&dock}, {std::max(drawerHeight, window_->height() / 4)}, Qt::Vertical);
    }
}

void Layouts::toggle(const QWidget& panel) {
    if (QDockWidget& dock = dockOf(panel); dock.visibleRegion().isEmpty()) {
        reveal(panel);
    } else {
        unmaximize();
        dock.hide();
    }
}

void Layouts::toggleDrawer() {
    unmaximize();
    std::vector<QDockWidget*> open;
    for (const auto& [spec, dock] : panels_) {
        if (spec.area == DockArea::Drawer && !dock->isHidden()) {
            open.insert(dock->visibleRegion().isEmpty() ? open.begin() : open.end(), dock);
        }
        // With nothing folded yet, it opens the Debug layout's first tab.
        if (spec.area == DockArea::Drawer && spec.opens == Opens::InDebug && folded_.empty()) {
            folded_ = {dock};
        }
    }
    if (open.empty()) {
        for (const QDockWidget* dock : folded_) {
            reveal(*dock->widget());
        }
    } else {
        folded_ = std::move(open);
        std::ranges::for_each(folded_, &QWidget::hide);
    }
}

void Layouts::widenFor(const QWidget& panel) {
    QDockWidget* dock = &dockOf(panel);
    auto fit = [this, dock, narrow = std::optional<int>()](bool inView) mutable {
        // Pixels, and the window's share. Either leaves the viewport the widest of the three columns.
        constexpr int leastWidth = 360;
        constexpr double widthShare = 0.26;
        const int wide = std::max(leastWidth, qRound(widthShare * window_->width()));
        if (unmaximized_) {
            return;
        }
        if (inView && dock->width() < wide) {
            narrow = dock->width();
            window_->resizeDocks({dock}, {wide}, Qt::Horizontal);
        } else if (!inView && narrow && dock->visibleRegion().isEmpty()) {
            const QList<QDockWidget*> others = window_->tabifiedDockWidgets(dock);
            window_->resizeDocks({others.value(0, dock)}, {*std::exchange(narrow, std::nullopt)},
                                 Qt::Horizontal);
        }
    };
    // Queued, since a dock tells of this while the window is still being laid out.
    connect(dock, &QDockWidget::visibilityChanged, this, fit, Qt::QueuedConnection);
}

void Layouts::toggleMaximized(const QWidget& panel) {
    if (unmaximized_) {
        unmaximize();
        return;
    }
    reveal(panel);
    unmaximized_ = window_->saveState();
    focusBeforeMaximized_ = window_->focusWidget();
    for (const auto& [spec, dock] : panels_) {
        dock->setVisible(dock->widget() == &panel);
    }
    window_->centralWidget()->hide();
    Q_EMIT maximizedChanged(true);
}

void Layouts::unmaximize() {
    if (const std::optional<QByteArray> state = std::exchange(unmaximized_, std::nullopt)) {
        window_->centralWidget()->show();
        window_->restoreState(*state);
        if (focusBeforeMaximized_) {
            focusBeforeMaximized_->setFocus();
        }
        Q_EMIT maximizedChanged(false);
    }
}

void Layouts::hideTitlesUnderTabs() {
    // Qt makes the docks' tab bars itself, and has no accessor for them.
    for (QTabBar* tabs : window_->findChildren<QTabBar*>()) {
        tabs->setDrawBase(false);
    }
    for (const auto& [spec, dock] : panels_) {
        const bool tabbed = std::ranges::any_of(window_->tabifiedDockWidgets(dock), &QWidget::isVisible);
        const bool bare = tabbed || spec.area == DockArea::Timeline || unmaximized_;
        if (QWidget* old = dock->titleBarWidget(); bare != (old != nullptr)) {
            dock->setTitleBarWidget(bare ? new QWidget : nullptr);
            delete old;
        }
    }
}

} // namespace muster::editor
