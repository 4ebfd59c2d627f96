// Section 8 in the space of steps: each contact and wall plane as a limit, and each correction as an arrow.
#include "core/analysis/solver_steps.h"
#include "editor_ui/debugger/solver_panel.h"
#include "editor_ui/panels/text.h"

namespace muster::editor {
namespace {

class PbdPanel final : public SolverPanel {
public:
    explicit PbdPanel(Debugger& debugger)
        : SolverPanel(debugger, "pbd", 104),
          list_(addStepList(
              {{"Pass", "Overlaps are pushed apart, then projected out in iterations"},
               {"Against", "The contact or wall plane"},
               {"Step, mm", "After this correction, east and north", true},
               {"Moved, mm", "The size of this correction", true},
               {"Overlap, mm", "How far this step still passes any contact or wall plane", true}})) {}

private:
    HighlightTarget targetOfStep(const PbdStep& step) const {
        return step.correction ? targetOf(step.correction->agent, step.correction->wall) : HighlightTarget();
    }

    Steps prepare() override {
        steps_ = pbdSteps(move());
        Steps steps;
        std::vector<RowList::Row> rows;
        for (const PbdStep& step : steps_) {
            QString pass = tr("proposed");
            if (step.correction) {
                pass = step.correction->pass == CollisionPass::Project
                           ? tr("iteration %1").arg(step.correction->iteration)
                           : toQString(nameOf(step.correction->pass));
            }
            const HighlightTarget target = targetOfStep(step);
            rows.push_back(
                {{pass, target == HighlightTarget() ? QString() : titleOf(target),
                  decimal(step.step * 1000, 1),
                  step.correction ? decimal(1000 * length(step.correction->correction), 1) : QString(),
                  decimal(1000 * step.overlap, 1)},
                 target});
            steps.sentences.append(toQString(step.text));
        }
        list_->setRows(std::move(rows));
        return steps;
    }

    void draw(Chart& chart, std::size_t index) const override {
        double reach = 0.01;
        for (const PbdStep& step : steps_) {
            reach = std::max(reach, length(step.step));
        }
        chart.keys({{palette::red, tr("contact")},
                    {palette::yellow, tr("wall plane")},
                    {palette::white, tr("proposed")},
                    {palette::pink, tr("correction")},
                    {palette::green, tr("step")}});
        chart.fitAround(1.5 * reach);
        chart.ring({}, reach, {palette::disabled, 1});
        const HighlightTarget acting = targetOfStep(steps_.at(index));
        const auto limit = [&](Vec2d normal, double gap, const QColor& colour,
                               const HighlightTarget& target) {
            chart.limit(normal, -gap,
                        target == acting ? Pen{colour, 2} : Pen{palette::faded(colour, 0.5F), 1}, target);
        };
        for (const ContactRecord& contact : move().collision.withinReach) {
            limit(-contact.toward, contact.allowance, palette::red, contact.agent);
        }
        for (const WallRecord& wall : move().avoidance.walls) {
            limit(wall.normal, std::max(wall.gap, 0.0), palette::yellow, wall);
        }
        chart.arrow({}, steps_.front().step, {palette::white});
        chart.arrow({}, steps_[index].step, {palette::green, 2.5F});
        for (std::size_t done = 1; done <= index; ++done) {
            chart.arrow(steps_[done - 1].step, steps_[done].step, {palette::pink},
                        targetOfStep(steps_[done]));
        }
        chart.caption(tr("rim: %1 mm").arg(decimal(1000 * reach, 0)));
    }

    RowList* list_;
    std::vector<PbdStep> steps_;
};

} // namespace

DebugPanel* makePbdPanel(Debugger& debugger) {
    return new PbdPanel(debugger);
}

} // namespace muster::editor
