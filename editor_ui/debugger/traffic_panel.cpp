// Section 7's rules: the velocity before and after each rule that fired, among the neighbours who caused it.
#include "editor_ui/debugger/solver_panel.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/text.h"

#include <QComboBox>

namespace muster::editor {
namespace {

/// Those that a designer needs. The rest are on demand.
constexpr int mainEncounterColumns = 4;

const std::vector<RowList::Column> encounterColumns{
    {"Agent", "The neighbour. Click to select it"},
    {"Gap, m", "Between the colliders", true},
    {"We yield", "Our share of the avoiding", true},
    {"Causes", "The rules that fired, and that it has a part in"},
    {"Rank", "Its standing in traffic; the lower rank yields more"},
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
             decimal(other.gap),
             decimal(100 * other.yield, 0) + '%',
             rules.join(", "),
             toQString(nameOf(other.rank)),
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

/// "3.0 m/s, 12°", with the angle as the inspector gives a direction.
QString speedAndBearing(Vec2d velocity) {
    const QString speed = QObject::tr("%1 m/s").arg(decimal(length(velocity), 1));
    return length(velocity) > 0 ? QString("%1, %2°").arg(speed, decimal(yawDegreesOf(velocity), 0)) : speed;
}

enum class TrafficTable : std::uint8_t { Rules, Neighbours, Everything };

constexpr std::string_view enumName(TrafficTable table) {
    switch (table) {
    case TrafficTable::Rules:
        return "Rules";
    case TrafficTable::Neighbours:
        return "Neighbours";
    case TrafficTable::Everything:
        return "Neighbours, all columns";
    }
    return {};
}

class TrafficPanel final : public SolverPanel {
public:
    explicit TrafficPanel(Debugger& debugger)
        : SolverPanel(debugger, "traffic"),
          rules_(addStepList({{"Rule", "The rules that fired, in their order"},
                              {"Before", "Speed, and degrees counter-clockwise from east"},
                              {"After", "Speed, and degrees counter-clockwise from east"}})),
          encounters_(new RowList("encounters", encounterColumns, debugger.highlight)) {
        auto* table = new QComboBox;
        table->setObjectName("trafficTable");
        table->addItems(enumNameList<TrafficTable>());
        table->setToolTip(tr("What the table lists"));
        addOption(table);
        encounters_->setHint(tr("Nobody is in range."));
        addList(encounters_);
        showTable(TrafficTable::Rules);
        connect(table, &QComboBox::currentIndexChanged, this,
                [this](int index) { showTable(static_cast<TrafficTable>(index)); });
        connect(encounters_, &RowList::chosen, this, [this, &debugger](int row) {
            debugger.document.select(std::get<AgentId>(encounters_->rows().at(row).target));
        });
    }

private:
    void showTable(TrafficTable table) {
        rules_->setVisible(table == TrafficTable::Rules);
        encounters_->setVisible(table != TrafficTable::Rules);
        for (int column = mainEncounterColumns; column < encounters_->columnCount(); ++column) {
            encounters_->setColumnHidden(column, table != TrafficTable::Everything);
        }
    }

    QString titleOfStep(std::size_t index) const {
        if (const std::optional<TrafficRule> rule = steps_[index].rule) {
            return toQString(nameOf(*rule));
        }
        return index == 0 ? tr("its route") : tr("all rules");
    }

    Steps prepare() override {
        steps_ = trafficSteps(move());
        Steps steps;
        std::vector<RowList::Row> rows;
        for (const TrafficStep& step : steps_) {
            rows.push_back(
                {{titleOfStep(rows.size()), rows.empty() ? QString() : speedAndBearing(step.before),
                  speedAndBearing(step.after)}});
            steps.words.push_back(step.words);
        }
        rules_->setRows(std::exchange(rows, {}));
        std::ranges::transform(move().avoidance.encounters, std::back_inserter(rows), encounterRow);
        encounters_->setRows(std::move(rows));
        return steps;
    }

    Legend legend() const override {
        using enum Legend::Mark;
        Legend legend;
        legend.keys = {{Arrow, palette::white, tr("before")},    {Arrow, palette::green, tr("after")},
                       {Arrow, palette::pink, tr("the rule")},   {Ring, palette::blue, tr("this agent")},
                       {Ring, palette::orange, tr("causes it")}, {Arrow, palette::muted, tr("motion")},
                       {Line, palette::yellow, tr("wall")}};
        return legend;
    }

    void draw(Chart& chart, std::size_t index) const override {
        // In its own radii, for one that is alone.
        constexpr double minReach = 4;
        // How much of the way to the picture's edge an arrow of its top speed goes.
        constexpr double arrowShare = 0.75;
        const Vec2d here = move().positionBefore.xy();
        double reach = minReach * move().radius;
        for (const EncounterRecord& other : move().avoidance.encounters) {
            reach = std::max(reach, other.distance + 1.5 * other.radius);
        }
        chart.fitAround(here, reach, tr("m"));
        const TrafficStep& step = steps_.at(index);
        const double topSpeed = std::max({move().avoidance.maxSpeed, length(steps_.front().after), 0.1});
        for (const EncounterRecord& other : move().avoidance.encounters) {
            const bool causes = step.rule ? std::ranges::count(step.causes, other.agent) > 0
                                          : index > 0 && !other.rules.empty();
            drawNeighbour(chart, other, causes ? palette::orange : palette::muted, topSpeed);
        }
        for (const WallRecord& wall : move().avoidance.walls) {
            drawWall(chart, wall, 1.5F);
        }
        chart.body({here, move().radius}, {palette::blue, 2}, move().agent);

        const auto tipOf = [&](Vec2d velocity) { return here + velocity * (arrowShare * reach / topSpeed); };
        chart.arrow(here, tipOf(step.before), {palette::white});
        if (index == 0) {
            chart.labelBeyond(here, tipOf(step.before), speedLabel(tr("wants"), step.before, palette::white));
            return;
        }
        chart.arrow(here, tipOf(step.after), {palette::green, 2.5F});
        chart.labelBeyond(here, tipOf(step.before), speedLabel(tr("before"), step.before, palette::white));
        chart.labelBeyond(tipOf(step.before), tipOf(step.after),
                          speedLabel(tr("after"), step.after, palette::green));
        for (const TrafficStep& each : step.rule ? std::span(&step, 1) : std::span(steps_)) {
            // In m/s. Among all the rules, one that did less would only add a label.
            constexpr double slightest = 0.1;
            if (each.rule && (step.rule || length(each.after - each.before) > slightest)) {
                chart.arrow(tipOf(each.before), tipOf(each.after), {palette::pink, 2});
                chart.labelBeyond(here, tipOf((each.before + each.after) / 2),
                                  {toQString(nameOf(*each.rule)), palette::pink});
            }
        }
    }

    /// Its arrow is only a radius long at `topSpeed`, so that a crowd stays readable.
    static void drawNeighbour(Chart& chart, const EncounterRecord& other, const QColor& colour,
                              double topSpeed) {
        chart.body({other.position, other.radius}, {colour, 1.2F}, other.agent);
        if (other.moving) {
            const Vec2d edge = other.position + unit(other.velocity) * other.radius;
            chart.arrow(edge, edge + other.velocity * (other.radius / topSpeed), {palette::muted, 1.2F},
                        other.agent);
        }
        chart.labelOn(other.position, labelOf(other.agent, colour));
    }

    RowList* rules_;
    RowList* encounters_;
    std::vector<TrafficStep> steps_;
};

} // namespace

DebugPanel* makeTrafficPanel(Debugger& debugger) {
    return new TrafficPanel(debugger);
}

} // namespace muster::editor
