// What the debugger's panels share: they follow the frames, and cost nothing while they are out of sight.
#pragma once

#include "editor_ui/debugger/debugger.h"

#include <QWidget>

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

} // namespace muster::editor
