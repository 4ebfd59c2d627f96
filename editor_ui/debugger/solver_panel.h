// A panel that goes through one solver's work on the selected agent's move, a step at a time.
#pragma once

#include "editor_ui/debugger/chart.h"
#include "editor_ui/debugger/debug_panel.h"
#include "editor_ui/debugger/row_list.h"

class QHBoxLayout;
class QSlider;

namespace muster::editor {

class SolverPanel : public DebugPanel {
protected:
    struct Steps {
        /// One for each step. Another move starts at its last, which is the result.
        QStringList sentences{};
        /// If there are none.
        QString whyNone{};
    };

    /// `name` begins the names of its widgets. The chart is as wide as it is high, and `extraWidth` more.
    SolverPanel(Debugger& debugger, const QString& name, int extraWidth);

    /// A list with a row for each step.
    RowList* addStepList(const std::vector<RowList::Column>& columns);
    QHBoxLayout& lists() const { return *lists_; }
    /// The frame that the steps are of. It has a move.
    const Frame& frame() const { return *frame_; }
    const MoveRecord& move() const { return *frame_->move(); }

    /// The neighbour or, with none, the move's wall at that place.
    HighlightTarget targetOf(std::optional<AgentId> agent, std::optional<std::size_t> wall) const;
    QString titleOf(const HighlightTarget& target) const;

    void resizeEvent(QResizeEvent* event) override;

private:
    virtual Steps prepare() = 0;
    virtual void draw(Chart& chart, std::size_t step) const = 0;

    void display(const Frame& frame) final;
    void showStep();
    void setPlaying(bool playing);

    QString name_;
    int extraWidth_;
    std::shared_ptr<const Frame> frame_;
    QStringList sentences_;
    QLabel* hint_;
    QWidget* content_;
    ChartView* chart_;
    QHBoxLayout* lists_;
    QToolButton* play_;
    QSlider* slider_;
    QLabel* count_;
    QLabel* sentence_;
    RowList* stepList_ = nullptr;
    QTimer clock_;
};

/// Half-planes in velocity space, or forces.
DebugPanel* makeOrcaPanel(Debugger& debugger);
DebugPanel* makePbdPanel(Debugger& debugger);
DebugPanel* makeTrafficPanel(Debugger& debugger);
DebugPanel* makeFlowPanel(Debugger& debugger);

} // namespace muster::editor
