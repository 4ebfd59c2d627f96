// Section 7's rules: the encounter cache, and the preferred velocity after each rule that fired.
#include "editor_ui/debugger/solver_panel.h"
#include "editor_ui/panels/text.h"

namespace muster::editor {
namespace {

const std::vector<RowList::Column> encounterColumns{
    {"Agent", "The neighbour. Click to select it"},
    {"Rules", "The rules that fired, and that it has a part in"},
    {"Rank", "Its standing in traffic; the lower rank yields more"},
    {"Yield", "Our share of the avoiding", true},
    {"Gap, m", "Between the colliders", true},
    {"Ellipse gap, m", "Between the avoidance ellipses", true},
    {"Distance, m", "Between the centres", true},
    {"Radius, m", "Of its collider", true},
    {"Velocity, m/s", "East and north, as its rank has it read", true},
    {"Wants, m/s", "The velocity that it wants", true},
    {"Alignment", "Cosine between the two wanted directions", true},
    {"Ahead", "Cosine of our direction with the way to it", true},
    {"Approach", "Cosine of its direction with the way to us", true},
    {"Side", "Positive when it is to the left of our path", true},
    {"Our side", "Positive when we are to the right of its path", true},
    {"Near", "From 0 at the edge of the view to 1 at contact", true},
    {"Touch", "From 0 at the edge of the pressure range to 1 at contact", true},
    {"Signal", "How strongly it signals oncoming traffic", true},
    {"Pressure", "How hard it is pressed", true},
    {"Room, m", "The free width of its lane", true},
    {"Flags", "What else the cache knows of it"}};

RowList::Row encounterRow(const EncounterRecord& other) {
    constexpr double openGround = 500;
    QStringList rules;
    for (const TrafficRule rule : other.rules) {
        rules.append(toQString(nameOf(rule)));
    }
    QStringList flags;
    for (const auto& [holds, name] : {std::pair{other.moving, "moving"},
                                      {other.sameGoal, "same goal"},
                                      {other.reachesUs, "reaches us"},
                                      {other.furtherOn, "further on"},
                                      {other.immovable, "immovable"},
                                      {other.ignored, "our target"},
                                      {other.solved, "solved"}}) {
        if (holds) {
            flags.append(QObject::tr(name));
        }
    }
    return {{QString::number(indexOf(other.agent)),
             rules.join(", "),
             toQString(nameOf(other.rank)),
             decimal(100 * other.yield, 0) + '%',
             decimal(other.gap),
             decimal(other.ellipseGap),
             decimal(other.distance),
             decimal(other.radius),
             decimal(other.velocity),
             decimal(other.wantedVelocity),
             decimal(other.alignment),
             decimal(other.ahead),
             decimal(other.approach),
             decimal(other.side),
             decimal(other.ourSide),
             decimal(other.nearness),
             decimal(other.touch),
             decimal(other.signal),
             decimal(other.pressure),
             other.room > openGround ? QObject::tr("open") : decimal(other.room),
             flags.join(", ")},
            other.agent,
            palette::accent};
}

QColor colourOfRule(std::size_t step) {
    static constexpr std::array colours{palette::pink, palette::orange, palette::blue, palette::yellow};
    return step == 0 ? palette::white : colours.at((step - 1) % colours.size());
}

class TrafficPanel final : public SolverPanel {
public:
    explicit TrafficPanel(Debugger& debugger)
        : SolverPanel(debugger, "traffic", -30),
          rules_(addStepList(
              {{"After", "The rules that fired, in their order"}, {"Prefers, m/s", "East and north", true}})),
          encounters_(new RowList("encounters", encounterColumns, debugger.highlight)) {
        rules_->setFixedWidth(190);
        encounters_->setHint(tr("Nobody is in range."));
        lists().addWidget(encounters_, 1);
        connect(encounters_, &RowList::chosen, this, [this, &debugger](int row) {
            debugger.document.select(std::get<AgentId>(encounters_->rows().at(row).target));
        });
    }

private:
    Vec2d velocityAfter(std::size_t step) const {
        return step == 0 ? move().velocity.velocity : move().avoidance.rules.at(step - 1).velocity;
    }

    QString sentenceOf(const RuleRecord& rule) const {
        QStringList causes;
        for (const EncounterRecord& other : move().avoidance.encounters) {
            if (std::ranges::count(other.rules, rule.rule) > 0) {
                causes.append(QString::number(indexOf(other.agent)));
            }
        }
        const QString cause =
            tr(causes.size() == 1 ? ", for agent %1," : ", for agents %1,").arg(causes.join(", "));
        return tr("The rule \"%1\"%2 leaves %3.")
            .arg(toQString(nameOf(rule.rule)), causes.empty() ? QString() : cause,
                 toQString(describeVelocity(rule.velocity)));
    }

    Steps prepare() override {
        const AvoidanceRecord& seen = move().avoidance;
        Steps steps{
            {tr(seen.rules.empty() ? "Its route asks for %1, and no rule fires." : "Its route asks for %1.")
                 .arg(toQString(describeVelocity(velocityAfter(0))))}};
        std::vector<RowList::Row> rows{{{tr("its route"), decimal(velocityAfter(0))}}};
        for (const RuleRecord& rule : seen.rules) {
            rows.push_back(
                {{toQString(nameOf(rule.rule)), decimal(rule.velocity)}, {}, colourOfRule(rows.size())});
            steps.sentences.append(sentenceOf(rule));
        }
        rules_->setRows(std::exchange(rows, {}));
        std::ranges::transform(seen.encounters, std::back_inserter(rows), encounterRow);
        encounters_->setRows(std::move(rows));
        return steps;
    }

    void draw(Chart& chart, std::size_t step) const override {
        const double top = std::max(move().avoidance.maxSpeed, 0.1);
        chart.fitAround(1.25 * top);
        chart.ring({}, top, {palette::disabled, 1});
        // Each neighbour is a notch outside the rim, on the side where it stands.
        for (const EncounterRecord& other : move().avoidance.encounters) {
            const Vec2d toward = unit(other.position - move().positionBefore.xy()) * top;
            const bool acts =
                step > 0 && std::ranges::count(other.rules, move().avoidance.rules[step - 1].rule) > 0;
            chart.arrow(toward * 1.24, toward * 1.03, {acts ? colourOfRule(step) : palette::muted},
                        other.agent);
        }
        chart.arrow({}, velocityAfter(0), {colourOfRule(0)});
        chart.arrow({}, velocityAfter(step), {palette::green, 2.5F});
        for (std::size_t done = 1; done <= step; ++done) {
            chart.arrow(velocityAfter(done - 1), velocityAfter(done), {colourOfRule(done)});
        }
        chart.caption(tr("rim: %1 m/s").arg(decimal(top, 1)));
    }

    RowList* rules_;
    RowList* encounters_;
};

} // namespace

DebugPanel* makeTrafficPanel(Debugger& debugger) {
    return new TrafficPanel(debugger);
}

} // namespace muster::editor
