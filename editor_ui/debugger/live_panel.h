// Attaches to a running game, follows it and, if the game allows, holds it, steps it and changes its fields.
#pragma once

#include "editor_ui/debugger/debug_panel.h"

class QLineEdit;
class QSpinBox;
class QToolButton;

namespace muster::editor {

class RetuneRow;

class LivePanel : public DebugPanel {
    Q_OBJECT

public:
    /// `mayReplace` asks whether the open document may make way for the game.
    LivePanel(Debugger& debugger, std::function<bool()> mayReplace);

    /// Puts the cursor where the token goes.
    void askForToken();

private:
    void display(const Frame& frame) override;
    QWidget* makeAddressRow();
    QWidget* makeControlRow();
    void attach();
    void showState();
    QString describeState() const;

    std::function<bool()> mayReplace_;
    QLineEdit* host_;
    QSpinBox* port_;
    QLineEdit* token_;
    QToolButton* follow_ = nullptr;
    QToolButton* hold_ = nullptr;
    QToolButton* step_ = nullptr;
    QWidget* addressRow_;
    QWidget* controlRow_;
    RetuneRow* retune_;
    QLabel* status_;
    QLabel* message_;
};

} // namespace muster::editor
