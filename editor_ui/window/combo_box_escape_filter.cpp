#include "editor_ui/window/combo_box_escape_filter.h"

#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>

namespace muster::editor {

ComboBoxEscapeFilter::ComboBoxEscapeFilter(QObject& parent) : QObject(&parent) {
    QCoreApplication::instance()->installEventFilter(this);
}

bool ComboBoxEscapeFilter::eventFilter(QObject* watched, QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !watched->isWidgetType() || dynamic_cast<QKeyEvent&>(*event).key() != Qt::Key_Escape) {
        return false;
    }
    const QWidget* popup = QApplication::activePopupWidget();
    auto* box = popup != nullptr ? qobject_cast<QComboBox*>(popup->parentWidget()) : nullptr;
    if (box == nullptr) {
        return false;
    }
    if (event->type() == QEvent::KeyPress) {
        box->hidePopup();
    }
    event->accept();
    return true;
}

} // namespace muster::editor
