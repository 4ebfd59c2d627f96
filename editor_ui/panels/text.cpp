#include "editor_ui/panels/text.h"

#include <QTextDocument>

namespace muster::editor {

QLabel* plainLabel(const QString& text, TextRole role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", toQString(enumName(role)));
    return label;
}

QLabel* hintLabel(const QString& text) {
    QLabel* label = plainLabel(text, TextRole::Muted);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(24);
    return label;
}

QString plainToolTip(const QString& text) {
    return Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

QLabel* sentenceLabel(const QString& name, int lines, TextRole role) {
    QLabel* label = plainLabel({}, role);
    label->setObjectName(name);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    label->setFixedHeight(lines * label->fontMetrics().lineSpacing() + 2);
    return label;
}

} // namespace muster::editor
