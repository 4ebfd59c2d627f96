// What the debugger's panels share: they follow the frames, and cost nothing while they are out of sight.
#pragma once

#include "editor_ui/debugger/debugger.h"
#include "editor_ui/panels/text.h"

#include <QToolButton>

namespace muster::editor {

class DebugPanel : public QWidget {
public:
    explicit DebugPanel(Debugger& debugger);

    /// Its dock must tell it, since Qt counts a tab behind another as visible.
    void setInView(bool inView);

protected:
    Debugger& debugger() const { return *debugger_; }
    /// Calls `display` if the panel is in view and there is a frame.
    void refresh();
    void updateExtras();

private:
    virtual void display(const Frame& frame) = 0;
    /// Switches on the extra data that it needs while it is in view, and off again afterwards.
    virtual void requestExtras(FrameExtras& /*extras*/, bool /*inView*/) {}

    Debugger* debugger_;
    bool inView_ = false;
};

/// A worker's progress and a button that cancels it. It shows only while there is work.
class WorkBar : public QWidget {
public:
    explicit WorkBar(Worker& worker);
};

/// For a sentence that may be long. It wraps, and never widens its panel.
QLabel* sentenceLabel(const QString& name, int lines = 2, TextRole role = TextRole::Body);

/// With so many decimals, and never "-0.00".
QString decimal(double number, int places = 2);
QString decimal(Vec2d vector, int places = 2);

} // namespace muster::editor
