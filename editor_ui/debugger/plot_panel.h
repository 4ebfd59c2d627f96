// Any of the inspector's numbers over time: around the playhead, or over the loop.
#pragma once

#include "editor_ui/debugger/debug_panel.h"

class QVBoxLayout;

namespace muster::editor {

class TimePlot;

class PlotPanel : public DebugPanel {
public:
    explicit PlotPanel(Debugger& debugger);

    /// The oldest of three makes way for a fourth.
    void plot(const ValueId& value, const QString& title);

private:
    struct Strip {
        ValueId value;
        QString title;
        QWidget* row = nullptr;
        TimePlot* plot = nullptr;
    };

    void display(const Frame& frame) override;
    void remove(const ValueId& value);

    QLabel* hint_;
    QVBoxLayout* column_;
    std::vector<Strip> strips_;
};

} // namespace muster::editor
