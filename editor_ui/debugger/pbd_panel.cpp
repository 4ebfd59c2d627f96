// Section 8 as bodies: the agent starts where its proposed step would end, and each correction moves it out
// of its neighbours.
//
// Corrections are millimetres, so the way that it still has to go is drawn larger than it is. The neighbours,
// and the agent at the last step, are where the tick really left them.
#include "editor_ui/debugger/solver_panel.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/number_text.h"

namespace muster::editor {
namespace {

class PbdPanel final : public SolverPanel {
public:
    explicit PbdPanel(Debugger& debugger)
        : SolverPanel(debugger, "pbd"),
          list_(addStepList(
              {{"Cause", "The neighbour or wall that corrects its step"},
               {"Moved, mm", "The size of this correction", true},
               {"Too far, mm", "How far the step still passes what any neighbour or wall allows", true}})) {}

private:
    HighlightTarget targetOfStep(const PbdStep& step) const {
        return step.correction ? targetOf(step.correction->agent, step.correction->wall) : HighlightTarget();
    }

    QString causeOf(const PbdStep& step) const {
        if (!step.correction) {
            return &step == &steps_.front() ? tr("wants") : tr("result");
        }
        return step.correction->pass == CollisionPass::Project ? titleOf(targetOfStep(step))
                                                               : toQString(nameOf(step.correction->pass));
    }

    Steps prepare() override {
        steps_ = pbdSteps(move());
        Steps steps;
        std::vector<RowList::Row> rows;
        for (const PbdStep& step : steps_) {
            rows.push_back(
                {{causeOf(step),
                  step.correction ? decimal(1000 * length(step.correction->correction), 1) : QString(),
                  decimal(1000 * step.overlap, 1)},
                 targetOfStep(step)});
            steps.words.push_back(withResult(step.words, decimal(step.step * 1000, 1) + " mm"));
        }
        list_->setRows(std::move(rows));
        return steps;
    }

    /// How many times larger than life the corrections are drawn.
    double magnification() const {
        // The most that the body is drawn from its true place, in its own radii.
        constexpr double widestShift = 0.7;
        constexpr double most = 500;
        double widest = 0;
        for (const PbdStep& step : steps_) {
            widest = std::max(widest, length(step.step - steps_.back().step));
        }
        return widest > 0 ? roundedDown(std::clamp(widestShift * move().radius / widest, 1.0, most)) : 1;
    }

    Circle bodyAt(std::size_t step) const {
        return {move().position.xy() + (steps_.at(step).step - steps_.back().step) * magnification(),
                move().radius};
    }

    Legend legend() const override {
        using enum Legend::Mark;
        Legend legend;
        legend.keys = {{Ring, palette::blue, tr("this agent")},   {Ring, palette::white, tr("uncorrected")},
                       {Ring, palette::orange, tr("in its way")}, {Patch, palette::red, tr("overlap")},
                       {Line, palette::yellow, tr("wall")},       {Arrow, palette::pink, tr("correction")}};
        if (magnification() > 1) {
            legend.keys.back().meaning = tr("correction, drawn \u00d7%1").arg(magnification());
        }
        return legend;
    }

    void draw(Chart& chart, std::size_t index) const override {
        // In its own radii: as far as the far side of a neighbour of its size.
        constexpr double reach = 3.3;
        chart.fitAround(move().position.xy(), reach * move().radius, tr("m"));
        const Circle body = bodyAt(index);
        for (const WallRecord& wall : move().avoidance.walls) {
            drawWall(chart, wall, actsIn(index, wall) ? 3 : 1.5F);
        }
        drawNeighbours(chart, index);
        if (steps_.size() > 1) {
            chart.ring(bodyAt(0), {palette::white, 1}, Qt::DashLine);
        }
        chart.body(body, {palette::blue, 2}, move().agent);
        for (std::size_t done = 1; done <= index; ++done) {
            if (steps_[done].correction) {
                chart.arrow(bodyAt(done - 1).centre, bodyAt(done).centre,
                            {palette::pink, done == index ? 2.5F : 1.5F}, targetOfStep(steps_[done]));
            }
        }
        if (index > 0) {
            const PbdStep& step = steps_[index];
            const Vec2d moved =
                step.correction ? step.correction->correction : step.step - steps_.front().step;
            chart.labelBeyond(
                body.centre - moved, body.centre,
                {tr("%1: %2 mm")
                     .arg(step.correction ? causeOf(step) : tr("in all"), decimal(1000 * length(moved), 1)),
                 palette::pink, targetOfStep(step)});
        }
        chart.labelOn(body.centre + Vec2d{0, 0.7 * body.radius}, labelOf(move().agent, palette::blue));
    }

    /// In this step or, for the proposal and the result, in any.
    bool actsIn(std::size_t index, const HighlightTarget& target) const {
        const auto acts = [&](const PbdStep& step) { return targetOfStep(step) == target; };
        return steps_[index].correction ? acts(steps_[index]) : std::ranges::any_of(steps_, acts);
    }

    void drawNeighbours(Chart& chart, std::size_t index) const {
        const Circle body = bodyAt(index);
        // The soft push comes from all that the uncorrected step would end in, and names none of them.
        const auto isPush = [](const PbdStep& step) {
            return step.correction && step.correction->pass == CollisionPass::Push;
        };
        const bool pushed =
            steps_[index].correction ? isPush(steps_[index]) : std::ranges::any_of(steps_, isPush);
        const Vec2d uncorrected = move().positionBefore.xy() + steps_.front().step;
        for (const EncounterRecord& other : move().avoidance.encounters) {
            const AgentPose* pose = frame().find(other.agent);
            const Circle neighbour{pose != nullptr ? pose->position.xy() : other.position, other.radius};
            const bool acts = actsIn(index, other.agent) ||
                              (pushed && length(neighbour.centre - uncorrected) < other.radius + body.radius);
            const QColor& colour = acts ? palette::orange : palette::muted;
            chart.body(neighbour, {colour, acts ? 2.0F : 1.0F}, other.agent);
            chart.fillOverlap(body, neighbour, palette::faded(palette::red, 0.7F));
            // A giant's centre may lie outside the picture.
            const Vec2d inward = unit(move().position.xy() - neighbour.centre);
            chart.labelOn(neighbour.centre + inward * std::max(other.radius - move().radius, 0.0),
                          labelOf(other.agent, colour));
        }
    }

    RowList* list_;
    std::vector<PbdStep> steps_;
};

} // namespace

DebugPanel* makePbdPanel(Debugger& debugger) {
    return new PbdPanel(debugger);
}

} // namespace muster::editor
