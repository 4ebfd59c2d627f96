// Keeps Esc in an open drop-down list from reaching the window.
#pragma once

#include <QObject>

namespace muster::editor {

/// Left to itself, Qt closes the list first, and then hands the same key to the window's shortcut or to the
/// dialog.
class ComboBoxEscapeFilter : public QObject {
public:
    /// It watches the whole application for as long as `parent` lives.
    explicit ComboBoxEscapeFilter(QObject& parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace muster::editor
