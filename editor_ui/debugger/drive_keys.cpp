#include "editor_ui/debugger/drive_keys.h"

#include <QApplication>
#include <QKeyEvent>

namespace muster::editor {
namespace {

/// To the right of the screen, and up it.
const std::map<Qt::Key, Vec2d> driveDirections{
    {Qt::Key_Up, {0, 1}},    {Qt::Key_W, {0, 1}}, {Qt::Key_Down, {0, -1}}, {Qt::Key_S, {0, -1}},
    {Qt::Key_Right, {1, 0}}, {Qt::Key_D, {1, 0}}, {Qt::Key_Left, {-1, 0}}, {Qt::Key_A, {-1, 0}}};

} // namespace

DriveKeys::DriveKeys(Debugger& debugger, QObject* parent) : QObject(parent), debugger_(&debugger) {
    connect(&debugger.forks, &ForkController::changed, this, [this] {
        held_.clear();
        debugger_->forks.isDriving() ? qApp->installEventFilter(this) : qApp->removeEventFilter(this);
    });
}

bool DriveKeys::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::WindowDeactivate) {
        // The keys' releases will go elsewhere.
        held_.clear();
        steer();
    }
    const auto* typed = dynamic_cast<QKeyEvent*>(event);
    if (typed == nullptr) {
        return false;
    }
    const auto key = static_cast<Qt::Key>(typed->key());
    const bool letsGo = key == Qt::Key_Escape || key == Qt::Key_Space;
    const bool isShortcut =
        type != QEvent::KeyRelease &&
        typed->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    if (isShortcut || (!letsGo && !driveDirections.contains(key))) {
        return false;
    }
    event->accept();
    if (type == QEvent::KeyPress && letsGo) {
        debugger_->forks.endDriving();
    } else if (type == QEvent::KeyPress) {
        held_.insert(key);
    } else if (type == QEvent::KeyRelease && !typed->isAutoRepeat()) {
        held_.erase(key);
    }
    steer();
    return true;
}

void DriveKeys::steer() const {
    const Camera& camera = debugger_->view.camera();
    const QVector3D across = camera.worldToClip().row(0).toVector3D();
    const Vec2d right = unit(Vec2d{across.x(), across.y()});
    Vec2d way;
    for (const Qt::Key key : held_) {
        way += right * driveDirections.at(key).x + leftOf(right) * driveDirections.at(key).y;
    }
    debugger_->forks.steer(length(way) > 0.5 ? unit(way) : Vec2d{});
}

} // namespace muster::editor
