// Section 7's solver in velocity space: ORCA's half-planes one by one, or the force field's pushes.
#include "core/analysis/solver_steps.h"
#include "editor_ui/debugger/solver_panel.h"
#include "editor_ui/panels/text.h"

namespace muster::editor {
namespace {

constexpr const char* describeProgram(OrcaProgram program) {
    switch (program) {
    case OrcaProgram::Kept:
        return "program 2 keeps it";
    case OrcaProgram::Moved:
        return "program 1 moves it";
    case OrcaProgram::Failed:
        return "program 1 finds no room";
    case OrcaProgram::Skipped:
        return "left for program 3";
    case OrcaProgram::Relaxed:
        return "program 3 breaks them least";
    }
    return {};
}

class OrcaPanel final : public SolverPanel {
public:
    explicit OrcaPanel(Debugger& debugger)
        : SolverPanel(debugger, "orca", 104),
          list_(addStepList(
              {{"From", "The neighbour or wall whose line or force this step adds"},
               {"Velocity, m/s", "The best velocity after this step, east and north", true},
               {"What acted", "Which linear program chose it. A line in bold binds the result"}})) {}

private:
    const AvoidanceRecord& seen() const { return move().avoidance; }
    HighlightTarget targetOfLine(std::size_t line) const { return targetOf(seen().lines[line].agent, line); }
    HighlightTarget targetOfForce(std::size_t force) const {
        return targetOf(seen().forces[force].agent, std::nullopt);
    }

    Steps prepare() override {
        steps_ = orcaSteps(move());
        binding_ = bindingLines(seen());
        if (seen().solver == Solver::ForceField) {
            return prepareForces();
        }

        Steps steps{
            {}, tr("No solver steered this move. %1").arg(toQString(frame().explanation.value().summary))};
        std::vector<RowList::Row> rows;
        for (const OrcaStep& step : steps_) {
            const bool addsLine = step.lines > 0 && step.program != OrcaProgram::Relaxed;
            const bool binds = addsLine && std::ranges::count(binding_, step.lines - 1) > 0;
            const HighlightTarget target = addsLine ? targetOfLine(step.lines - 1) : HighlightTarget();
            const QString program = step.lines > 0 ? tr(describeProgram(step.program)) : QString();
            const QString title = step.lines > 0 ? tr("all lines") : tr("preferred");
            rows.push_back({{addsLine ? titleOf(target) : title, decimal(step.optimum),
                             binds ? tr("%1; binds").arg(program) : program},
                            target,
                            std::nullopt,
                            binds});
            steps.sentences.append(toQString(step.text));
        }
        list_->setRows(std::move(rows));
        if (!steps_.empty()) {
            steps.sentences.back() += ' ' + whatBinds();
        }
        return steps;
    }

    QString whatBinds() const {
        QStringList owners;
        for (const std::size_t line : binding_) {
            owners.append(titleOf(targetOfLine(line)));
        }
        return owners.empty() ? tr("No line binds the result.")
                              : tr("The result is bound by %1.").arg(owners.join(tr(" and ")));
    }

    Steps prepareForces() {
        Vec2d sum = seen().preferred;
        Steps steps{{tr("It prefers %1.").arg(toQString(describeVelocity(sum)))}};
        std::vector<RowList::Row> rows{{{tr("preferred"), decimal(sum)}}};
        for (std::size_t index = 0; index < seen().forces.size(); ++index) {
            const Vec2d push = seen().forces[index].push;
            const QString size = toQString(describeVelocity(push));
            sum += push;
            rows.push_back({{titleOf(targetOfForce(index)), decimal(sum), tr("pushes %1").arg(size)},
                            targetOfForce(index)});
            steps.sentences.append(tr("The force of %1 adds %2.").arg(titleOf(targetOfForce(index)), size));
        }
        rows.push_back({{tr("result"), decimal(seen().velocity), tr("within its limits")}});
        steps.sentences.append(
            tr("Within its limits, that leaves %1.").arg(toQString(describeVelocity(seen().velocity))));
        list_->setRows(std::move(rows));
        return steps;
    }

    void draw(Chart& chart, std::size_t step) const override {
        seen().solver == Solver::ForceField ? drawForces(chart, step) : drawLines(chart, step);
        chart.caption(tr("rim: %1 m/s").arg(decimal(seen().maxSpeed, 1)));
    }

    void drawLines(Chart& chart, std::size_t index) const {
        const OrcaStep& step = steps_.at(index);
        const bool isLast = index + 1 == steps_.size();
        chart.keys({{palette::faded(palette::white, 0.3F), tr("feasible")},
                    {palette::red, tr("agent's line")},
                    {palette::yellow, tr("wall's line")},
                    {palette::white, tr("preferred")},
                    {palette::green, isLast ? tr("chosen") : tr("best so far")}});
        chart.fitAround(1.1 * std::max(seen().maxSpeed, 0.1));
        chart.fill(step.region, palette::faded(palette::white, 0.2F));
        chart.ring({}, seen().maxSpeed, {palette::disabled, 1});
        for (std::size_t line = 0; line < step.lines; ++line) {
            const LineRecord& limit = seen().lines[line];
            const bool stands = isLast ? std::ranges::count(binding_, line) > 0 : line + 1 == step.lines;
            const QColor& colour = limit.agent ? palette::red : palette::yellow;
            chart.limit(limit.normal, limit.offset,
                        stands ? Pen{colour, 2} : Pen{palette::faded(colour, 0.45F), 1}, targetOfLine(line));
        }
        chart.arrow({}, seen().preferred, {palette::white});
        chart.arrow({}, step.optimum, {palette::green, 2.5F});
    }

    void drawForces(Chart& chart, std::size_t step) const {
        chart.keys({{palette::white, tr("preferred")},
                    {palette::red, tr("agent's force")},
                    {palette::yellow, tr("wall's force")},
                    {palette::green, tr("so far")}});
        chart.fitAround(1.4 * std::max(seen().maxSpeed, 0.1));
        chart.ring({}, seen().maxSpeed, {palette::disabled, 1});
        Vec2d sum = seen().preferred;
        chart.arrow({}, sum, {palette::white});
        for (std::size_t index = 0; index < std::min(step, seen().forces.size()); ++index) {
            const ForceRecord& force = seen().forces[index];
            chart.arrow(sum, sum + force.push, {force.agent ? palette::red : palette::yellow},
                        targetOfForce(index));
            sum += force.push;
        }
        chart.arrow({}, step > seen().forces.size() ? seen().velocity : sum, {palette::green, 2.5F});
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
