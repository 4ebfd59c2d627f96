#include "editor_ui/panels/controls.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QApplication>

namespace muster::editor {

QToolButton* actionButton(QAction* action, Qt::ToolButtonStyle style, Qt::FocusPolicy focus) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setFocusPolicy(focus);
    return button;
}

QToolButton* panelButton(const QString& name, const QString& text, const QString& help,
                         std::function<void()> perform) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setIcon(icon(name));
    button->setText(text);
    button->setToolTip(plainToolTip(help));
    button->setToolButtonStyle(text.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QToolButton::clicked, button, std::move(perform));
    return button;
}

QLineEdit* searchBox(const QString& name, const QString& placeholder) {
    auto* box = new QLineEdit;
    box->setObjectName(name);
    box->setPlaceholderText(placeholder);
    box->addAction(icon("search", palette::muted), QLineEdit::LeadingPosition);
    return box;
}

QSpinBox* integerBox(const QString& name, int value, int highest, const QString& unit, const QString& help) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(1, highest);
    box->setValue(value);
    box->setSuffix(unit);
    box->setToolTip(help);
    box->setButtonSymbols(QSpinBox::NoButtons);
    return box;
}

void finishTyping() {
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

void resizeChildren(QTreeWidgetItem& parent, std::size_t count) {
    while (std::cmp_less(parent.childCount(), count)) {
        parent.addChild(new QTreeWidgetItem);
    }
    while (std::cmp_greater(parent.childCount(), count)) {
        delete parent.takeChild(parent.childCount() - 1);
    }
}

} // namespace muster::editor
