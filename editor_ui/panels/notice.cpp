#include "editor_ui/panels/notice.h"

#include "editor_ui/panels/icons.h"
#include "editor_ui/panels/text.h"

#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace muster::editor {

Notice::Notice()
    : title_(plainLabel({}, TextRole::Title)), text_(new QPlainTextEdit), buttons_(new QHBoxLayout) {
    setObjectName("notice");
    auto* picture = new QLabel;
    picture->setPixmap(icon("warning", palette::orange).pixmap(18));
    auto* dismiss = new QToolButton;
    dismiss->setIcon(icon("cancel"));
    dismiss->setToolTip(tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    text_->setReadOnly(true);
    text_->document()->setDocumentMargin(0);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 4, 4, 6);
    layout->setVerticalSpacing(0);
    layout->addWidget(picture, 0, 0);
    layout->addWidget(title_, 0, 1);
    layout->addLayout(buttons_, 0, 2);
    layout->addWidget(dismiss, 0, 3);
    layout->addWidget(text_, 1, 1, 1, 3);
    layout->setColumnStretch(1, 1);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    hide();
}

void Notice::report(const QString& title, const Problems& problems) {
    QStringList lines;
    for (const Problem& problem : problems) {
        lines.append(toQString(toString(problem)));
    }
    offer(title, lines.join('\n'), {});
}

void Notice::offer(const QString& title, const QString& text, const std::vector<Choice>& choices) {
    for (QWidget* old : std::exchange(choices_, {})) {
        old->hide();
        old->deleteLater();
    }
    for (const Choice& choice : choices) {
        auto* button = new QPushButton(choice.title);
        connect(button, &QPushButton::clicked, this, [this, take = choice.take] {
            hide();
            take();
        });
        buttons_->addWidget(button);
        choices_.push_back(button);
    }
    title_->setText(title);
    text_->setPlainText(text);
    setHidden(text.isEmpty());
    fitText();
}

void Notice::fitText() {
    const QFontMetrics metrics = text_->fontMetrics();
    const QRect room(0, 0, text_->width(), 0);
    const int needed =
        metrics.boundingRect(room, Qt::TextWrapAnywhere, text_->toPlainText().left(2'000)).height();
    text_->setFixedHeight(std::min(needed + metrics.lineSpacing(), 7 * metrics.lineSpacing()) + 2);
}

} // namespace muster::editor
