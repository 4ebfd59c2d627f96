// A strip above the viewport that tells of errors and warnings without stopping the user.
#pragma once

#include "core/base/input_error.h"

#include <QFrame>

class QHBoxLayout;
class QLabel;
class QPlainTextEdit;

namespace muster::editor {

class Notice : public QFrame {
public:
    Notice();

    /// Hides it if there are no problems.
    void report(const QString& title, const Problems& problems);

    struct Choice {
        QString title;
        std::function<void()> take;
    };
    /// A question that can wait. A button hides it.
    void offer(const QString& title, const QString& text, const std::vector<Choice>& choices);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { fitText(); }

private:
    void fitText();

    QLabel* title_;
    QPlainTextEdit* text_;
    QHBoxLayout* buttons_;
    std::vector<QWidget*> choices_;
};

} // namespace muster::editor
