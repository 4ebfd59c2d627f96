// Section 7's solver in velocity space: ORCA's half-planes one by one, or the force field's pushes.
#include "editor_ui/debugger/solver_panel.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/number_text.h"

namespace muster::editor {
namespace {

class OrcaPanel final : public SolverPanel {
public:
    explicit OrcaPanel(Debugger& debugger)
        : SolverPanel(debugger, "orca"),
          list_(
              addStepList({{"Avoids", "The neighbour or wall of this step. Those in bold decide the result"},
                           {"Effect", "What that does to its velocity"}})) {}

private:
    const AvoidanceRecord& seen() const { return move().avoidance; }
    bool usesForces() const { return seen().solver == Solver::ForceField; }
    bool binds(std::size_t line) const { return std::ranges::count(binding_, line) > 0; }
    HighlightTarget targetOfLine(std::size_t line) const { return targetOf(seen().lines[line].agent, line); }
    HighlightTarget targetOfForce(std::size_t force) const {
        return targetOf(seen().forces[force].agent, std::nullopt);
    }
    static const QColor& colourOf(std::optional<AgentId> agent) {
        return agent ? palette::red : palette::yellow;
    }

    Steps prepare() override { return usesForces() ? prepareForces() : prepareLines(); }

    Steps prepareLines() {
        steps_ = orcaSteps(move());
        binding_ = bindingLines(seen());
        Steps steps{
            {}, tr("No solver steered this move. %1").arg(toQString(frame().explanation.value().summary))};
        std::vector<RowList::Row> rows;
        for (const OrcaStep& step : steps_) {
            const HighlightTarget target = step.addsLine ? targetOfLine(step.lines - 1) : HighlightTarget();
            const QString end = rows.empty() ? tr("wants") : tr("result");
            rows.push_back({{step.addsLine ? titleOf(target) : end, toQString(step.effect)},
                            target,
                            std::nullopt,
                            step.addsLine && binds(step.lines - 1)});
            steps.words.push_back(withResult(step.words, decimal(step.optimum) + " m/s"));
        }
        list_->setRows(std::move(rows));
        return steps;
    }

    Steps prepareForces() {
        Steps steps;
        std::vector<RowList::Row> rows;
        for (const ForceStep& step : forceSteps(move())) {
            const bool isPush = !rows.empty() && rows.size() <= seen().forces.size();
            const HighlightTarget target = isPush ? targetOfForce(rows.size() - 1) : HighlightTarget();
            const QString end = rows.empty() ? tr("wants") : tr("result");
            rows.push_back({{isPush ? titleOf(target) : end, toQString(step.effect)}, target});
            steps.words.push_back(withResult(step.words, decimal(step.velocity) + " m/s"));
        }
        list_->setRows(std::move(rows));
        return steps;
    }

    Legend legend() const override {
        using enum Legend::Mark;
        Legend legend;
        legend.keys = {{Arrow, palette::white, tr("wants")},
                       {Arrow, palette::green, tr("picks")},
                       {Ring, palette::disabled, tr("top speed")}};
        if (usesForces()) {
            legend.keys.insert(legend.keys.end(), {{Arrow, palette::red, tr("a neighbour's push")},
                                                   {Arrow, palette::yellow, tr("a wall's push")}});
        } else {
            legend.keys.insert(legend.keys.end(), {{Patch, palette::faded(palette::white, 0.3F), tr("safe")},
                                                   {Line, palette::red, tr("agent's limit")},
                                                   {Line, palette::yellow, tr("wall's limit")}});
        }
        return legend;
    }

    void draw(Chart& chart, std::size_t step) const override {
        // One that may not move has no top speed to go by.
        const double rim = seen().maxSpeed > 0 ? seen().maxSpeed : 1;
        // Room outside the rim for labels, and for pushes that add up to more than it.
        chart.fitAround({}, (usesForces() ? 1.5 : 1.25) * rim, tr("m/s"));
        chart.axes();
        chart.ring({{}, seen().maxSpeed}, {palette::disabled, 1});
        usesForces() ? drawForces(chart, step) : drawLines(chart, step);
    }

    void drawVelocities(Chart& chart, Vec2d velocity) const {
        chart.arrow({}, seen().preferred, {palette::white});
        chart.arrow({}, velocity, {palette::green, 2.5F});
        chart.labelBeyond({}, velocity, speedLabel(tr("picks"), velocity, palette::green));
        chart.labelBeyond({}, seen().preferred, speedLabel(tr("wants"), seen().preferred, palette::white));
    }

    void drawLines(Chart& chart, std::size_t index) const {
        const OrcaStep& step = steps_.at(index);
        const auto standsOut = [&](std::size_t line) {
            return step.addsLine ? line + 1 == step.lines : binds(line);
        };
        chart.fill(step.region, palette::faded(palette::white, 0.2F));
        for (std::size_t line = 0; line < step.lines; ++line) {
            const LineRecord& limit = seen().lines[line];
            const QColor& colour = colourOf(limit.agent);
            chart.limit(limit.normal, limit.offset,
                        standsOut(line) ? Pen{colour, 2} : Pen{palette::faded(colour, 0.45F), 1},
                        targetOfLine(line));
        }
        drawVelocities(chart, step.optimum);
        for (std::size_t line = 0; line < step.lines; ++line) {
            const LineRecord& limit = seen().lines[line];
            chart.labelLimit(
                limit.normal, limit.offset,
                labelOf(targetOfLine(line), standsOut(line) ? colourOf(limit.agent) : palette::muted));
        }
    }

    void drawForces(Chart& chart, std::size_t step) const {
        Vec2d sum = seen().preferred;
        for (std::size_t index = 0; index < std::min(step, seen().forces.size()); ++index) {
            const ForceRecord& force = seen().forces[index];
            chart.arrow(sum, sum + force.push, {colourOf(force.agent)}, targetOfForce(index));
            // The labels of pushes that are too small to see would bury the rest. Zooming in brings them out.
            constexpr double shortestPixels = 4;
            if (index + 1 == step || length(force.push) * chart.pixelsPerUnit() > shortestPixels) {
                chart.labelBeyond({}, sum + force.push / 2,
                                  labelOf(targetOfForce(index), colourOf(force.agent)));
            }
            sum += force.push;
        }
        drawVelocities(chart, step > seen().forces.size() ? seen().velocity : sum);
    }

    RowList* list_;
    std::vector<OrcaStep> steps_;
    std::vector<std::size_t> binding_;
};

} // namespace

DebugPanel* makeOrcaPanel(Debugger& debugger) {
    return new OrcaPanel(debugger);
}

} // namespace muster::editor
