#include "editor_ui/panels/heading.h"

#include "editor_ui/panels/text.h"

#include <QGridLayout>
#include <QIcon>

namespace muster::editor {

Heading::Heading()
    : picture_(new QLabel),
      title_(plainLabel({}, TextRole::Title)),
      detail_(plainLabel({}, TextRole::Muted)) {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 8, 10, 6);
    layout->setVerticalSpacing(1);
    layout->addWidget(picture_, 0, 0, 2, 1);
    layout->addWidget(title_, 0, 1);
    layout->addWidget(detail_, 1, 1);
    layout->setColumnStretch(1, 1);
    // A long name must not widen the panel.
    for (QLabel* label : {title_, detail_}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
}

void Heading::set(const QIcon& picture, const QString& title, const QString& detail) {
    picture_->setPixmap(picture.pixmap(26));
    title_->setText(title);
    detail_->setText(detail);
}

} // namespace muster::editor
