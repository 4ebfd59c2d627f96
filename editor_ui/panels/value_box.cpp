#include "editor_ui/panels/value_box.h"

#include "editor_ui/viewport/palette.h"

#include <QKeyEvent>
#include <QPainter>
#include <QTimer>

namespace muster::editor {

ValueBox::ValueBox(QString unit) : unit_(std::move(unit)) {
    setTextMargins(0, 0, fontMetrics().horizontalAdvance(unit_), 0);
}

void ValueBox::onTyped(std::function<void()> typed) {
    connect(this, &QLineEdit::editingFinished, this, [this, typed = std::move(typed)] {
        if (isModified()) {
            setModified(false);
            typed();
        }
    });
}

bool ValueBox::event(QEvent* event) {
    if (event->type() == QEvent::FocusIn) {
        // After the click that gave it the focus has placed the cursor.
        QTimer::singleShot(0, this, [this] {
            if (hasFocus() && !isModified() && !hasSelectedText()) {
                selectAll();
            }
        });
    }
    // With nothing typed, undo belongs to the document and the space bar to playback.
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        key != nullptr && key->type() == QEvent::ShortcutOverride && !isModified() &&
        (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) ||
         key->key() == Qt::Key_Space)) {
        return false;
    }
    const bool taken = QLineEdit::event(event);
    // Enter hands the keys back, so that the next letter picks a tool and is not typed here.
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        key != nullptr && key->type() == QEvent::KeyPress &&
        (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter)) {
        clearFocus();
    }
    return taken;
}

void ValueBox::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    painter.setPen(palette::muted);
    painter.drawText(rect().adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter, unit_);
}

} // namespace muster::editor
