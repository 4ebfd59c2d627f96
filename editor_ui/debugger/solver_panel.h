// A panel that goes through one solver's work on the selected agent's move, a step at a time. Its picture
// gets the room that it needs first, and the words and lists take the rest.
#pragma once

#include "core/analysis/solver_steps.h"
#include "editor_ui/debugger/chart_view.h"
#include "editor_ui/debugger/debug_panel.h"
#include "editor_ui/debugger/row_list.h"

#include <QTimer>

class QBoxLayout;
class QSlider;
class QToolButton;

namespace muster::editor {

class SolverPanel : public DebugPanel {
protected:
    struct Steps {
        /// One for each step. The panel starts at the last, which is the result.
        std::vector<StepWords> words{};
        /// What to show if there are no steps.
        QString whyNone{};
    };

    /// `name` begins the names of its widgets.
    SolverPanel(Debugger& debugger, const QString& name);

    /// A list with a row for each step.
    RowList* addStepList(const std::vector<RowList::Column>& columns);
    void addList(RowList* list);
    /// In a row above the lists.
    void addOption(QWidget* option);

    /// The frame that the steps are of. It has an explanation.
    const Frame& frame() const { return *frame_; }
    /// A panel whose `whyNoSteps` accepts a frame with no move must check for one first.
    const MoveRecord& move() const { return *frame_->move(); }

    /// The neighbour or, with none, the move's wall at that place.
    HighlightTarget targetOf(std::optional<AgentId> agent, std::optional<std::size_t> wall) const;
    static QString titleOf(const HighlightTarget& target);
    /// For a picture: an agent's id, or "wall".
    static Chart::Label labelOf(const HighlightTarget& target, const QColor& colour);
    /// Adds the step's exact outcome to the solver's terms.
    static StepWords withResult(StepWords words, const QString& result);
    /// "wants 3.0 m/s"
    static Chart::Label speedLabel(const QString& word, Vec2d velocity, const QColor& colour);

    /// On a picture of places. The move knows only a wall's nearest point, so the piece is short.
    void drawWall(Chart& chart, const WallRecord& wall, float width) const;

    void resizeEvent(QResizeEvent* event) override;

private:
    /// Why the frame, which has an explanation, has no steps to show. Empty if it has some.
    virtual QString whyNoSteps() const;
    virtual Steps prepare() = 0;
    virtual void draw(Chart& chart, std::size_t step) const = 0;
    virtual Legend legend() const = 0;

    void display(const Frame& frame) final;
    QBoxLayout* makeStepControls();
    void showStep();
    void setPlaying(bool playing);

    QString name_;
    std::shared_ptr<const Frame> frame_;
    std::vector<StepWords> steps_;
    QLabel* hint_;
    QWidget* content_;
    ChartView* chart_;
    LegendView* legend_;
    /// Beside or below the picture.
    QWidget* details_;
    QBoxLayout* column_;
    QBoxLayout* options_;
    QToolButton* play_;
    QSlider* slider_;
    QLabel* count_;
    QLabel* sentence_;
    QLabel* terms_;
    RowList* stepList_ = nullptr;
    QTimer clock_;
};

/// Half-planes in velocity space, or forces.
DebugPanel* makeOrcaPanel(Debugger& debugger);
DebugPanel* makePbdPanel(Debugger& debugger);
DebugPanel* makeTrafficPanel(Debugger& debugger);
DebugPanel* makeFlowPanel(Debugger& debugger);

} // namespace muster::editor
