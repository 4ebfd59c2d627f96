// A text box for a value, with its unit inside it. Unlike a spin box it never clamps or rounds silently.
#pragma once

#include <QLineEdit>

#include <functional>

namespace muster::editor {

class ValueBox : public QLineEdit {
public:
    explicit ValueBox(QString unit);

    /// Calls `typed` once for each change, when the user has finished it.
    void onTyped(std::function<void()> typed);

    QSize sizeHint() const override { return {40, QLineEdit::sizeHint().height()}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QString unit_;
};

} // namespace muster::editor
