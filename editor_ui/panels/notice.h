// A strip above the viewport that tells of errors and warnings without stopping the user.
#pragma once

#include "core/scenario/input_error.h"

#include <QFrame>

class QLabel;
class QPlainTextEdit;

namespace muster::editor {

class Notice : public QFrame {
public:
    Notice();

    /// Hides it if there are no problems.
    void report(const QString& title, const Problems& problems);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { fitText(); }

private:
    void fitText();

    QLabel* title_;
    QPlainTextEdit* text_;
};

} // namespace muster::editor
