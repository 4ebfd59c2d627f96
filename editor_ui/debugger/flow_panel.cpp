// Section 2: the flow field, path or straight line that the agent follows, why that, and what it read of it.
// A field's steps are its wavefront spreading from the goal, and a path's are its legs.
#include "core/analysis/sections.h"
#include "editor_ui/debugger/solver_panel.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/text.h"

#include <QComboBox>

namespace muster::editor {
namespace {

enum class FieldLayer : std::uint8_t { Distance, Cost, Direction };

constexpr std::string_view enumName(FieldLayer layer) {
    switch (layer) {
    case FieldLayer::Distance:
        return "Distance left";
    case FieldLayer::Cost:
        return "Cost";
    case FieldLayer::Direction:
        return "Direction";
    }
    return {};
}

constexpr const char* blockerTitle(Blocker::Effect effect) {
    switch (effect) {
    case Blocker::Effect::GoesRound:
        return "Goes round";
    case Blocker::Effect::BreaksThrough:
        return "Breaks through";
    case Blocker::Effect::ShutsOut:
        return "Shut out by";
    }
    return {};
}

QString nameOfBlocker(const Blocker& blocker) {
    const QString name = toQString(blocker.name);
    return blocker.structure ? QObject::tr("%1 %2").arg(name, QString::number(indexOf(*blocker.structure)))
                             : QObject::tr("gate %1").arg(name);
}

class FlowPanel final : public SolverPanel {
public:
    explicit FlowPanel(Debugger& debugger)
        : SolverPanel(debugger, "flow"),
          layer_(new QComboBox),
          extent_(new QComboBox),
          readings_(new RowList("flowReadings", {{"It read", "What the probe saw"}, {"Value", ""}},
                                debugger.highlight)) {
        layer_->setObjectName("flowLayer");
        layer_->addItems(enumNameList<FieldLayer>());
        layer_->setToolTip(
            tr("The distance left from each cell, the cost of a metre of it, or the way it points"));
        extent_->setObjectName("flowExtent");
        extent_->addItems(enumNameList<FieldExtent>());
        extent_->setToolTip(tr("The whole way to the goal, or every cell around the agent"));
        addOption(extent_);
        addOption(layer_);
        addList(readings_);
        readings_->setHeaderHidden(true);
        readings_->setHint(tr("It read no route in this tick."));
        connect(layer_, &QComboBox::currentIndexChanged, this, &FlowPanel::refresh);
        connect(extent_, &QComboBox::currentIndexChanged, this, &FlowPanel::updateExtras);
    }

private:
    static constexpr int waves = 24;

    void requestExtras(FrameExtras& extras, bool inView) override {
        extras.field =
            inView ? std::optional(static_cast<FieldExtent>(extent_->currentIndex())) : std::nullopt;
    }

    /// A route can be shown without a move.
    QString whyNoSteps() const override {
        if (frame().selectedAgent() == nullptr) {
            return toQString(frame().explanation.value().summary);
        }
        return frame().field ? QString() : tr("Reading its route\u2026");
    }

    const AgentPose& agent() const { return *frame().selectedAgent(); }
    const FieldPicture& ground() const { return frame().field.value(); }
    bool hasField() const { return ground().flow && !ground().flow->arrows.empty(); }
    /// Null unless it worked out a direction in this tick.
    const DirectionRecord* direction() const {
        return frame().move() != nullptr && !coasts(move()) && move().direction.halt == Halt::None
                   ? &move().direction
                   : nullptr;
    }
    /// The ground alone shows its cost.
    FieldLayer layer() const {
        return hasField() ? static_cast<FieldLayer>(layer_->currentIndex()) : FieldLayer::Cost;
    }
    double frontAt(std::size_t step) const {
        return std::lerp(nearest_, farthest_, static_cast<double>(step) / waves);
    }

    Steps prepare() override {
        layer_->setVisible(hasField());
        showReadings();
        Steps steps{hasField() ? waveWords() : legWords()};
        const Explanation& explanation = frame().explanation.value();
        steps.words.push_back(
            {explanation.record
                 ? sentence(whyThisRoute(*explanation.record, frame().archetypeOf(agent()).navigation.mode))
                 : explanation.summary,
             explanation.sections[indexOf(Section::Direction)].summary});
        return steps;
    }

    std::vector<StepWords> waveWords() {
        const auto [low, high] = std::ranges::minmax(ground().flow->arrows, {}, &FlowArrow::distance);
        nearest_ = low.distance;
        farthest_ = std::max(high.distance, nearest_ + 1);
        std::vector<StepWords> words;
        for (int step = 0; step < waves; ++step) {
            const bool reaches = frontAt(step) >= agent().distanceLeft;
            words.push_back(
                {tr("All ground within %1 m of the goal now knows its way there%2.")
                     .arg(decimal(frontAt(step), 1), reaches ? tr(", and so does the agent") : QString())
                     .toStdString(),
                 tr("The wavefront of the integration field spreads from the goal.").toStdString()});
        }
        return words;
    }

    /// None for a single line, which the last step shows.
    std::vector<StepWords> legWords() const {
        const std::vector<Vec3d>& path = frame().path;
        std::vector<StepWords> words;
        for (std::size_t leg = 0; path.size() > 1 && leg < path.size(); ++leg) {
            const Vec2d way = path[leg].xy() - (leg == 0 ? agent().position : path[leg - 1]).xy();
            words.push_back(
                {tr("It goes %1 m %2, to %3.")
                     .arg(decimal(length(way), 1), toQString(compassPoint(way)),
                          leg + 1 < path.size() ? tr("the next corner") : tr("the end of its route"))
                     .toStdString(),
                 tr("Waypoint %1 of %2, at %3 m.")
                     .arg(leg + 1)
                     .arg(path.size())
                     .arg(decimal(path[leg].xy(), 1))
                     .toStdString()});
        }
        return words;
    }

    void showReadings() {
        const auto placeRow = [&](const QString& title, Vec2d place, const QColor& colour) {
            return RowList::Row{
                {title, decimal(place) + " m"}, withHeight(place, agent().position.z), colour};
        };
        const auto bearing = [](Vec2d way) { return decimal(yawDegreesOf(way), 0) + "°"; };
        std::vector<RowList::Row> rows;
        if (const Blocker* inTheWay = blocker()) {
            rows.push_back(
                {{tr(blockerTitle(inTheWay->effect)), nameOfBlocker(*inTheWay)},
                 inTheWay->structure ? HighlightTarget(*inTheWay->structure) : HighlightTarget(inTheWay->at),
                 palette::red});
        }
        if (const DirectionRecord* seen = direction()) {
            rows.push_back({{tr("Distance left"), decimal(seen->distanceLeft, 1) + " m"}});
            rows.push_back({{tr("Direction followed"), bearing(seen->direction)}});
            rows.push_back(placeRow(tr("Steers for"), seen->steeringPoint, palette::orange));
            if (seen->sampledCell) {
                rows.push_back(placeRow(tr("Cell sampled"), *seen->sampledCell, palette::pink));
            }
            if (seen->mode == NavigationMode::FlowField) {
                rows.push_back({{tr("The field's direction"), bearing(seen->sampled)}});
                rows.push_back({{tr("Reaction delay left"), decimal(seen->reactionLeft) + " s"}});
            }
        }
        readings_->setRows(std::move(rows));
    }

    const Blocker* blocker() const {
        return frame().move() != nullptr && move().direction.blocker ? &*move().direction.blocker : nullptr;
    }

    Legend legend() const override {
        using enum Legend::Mark;
        Legend legend;
        legend.keys = {{Line, palette::white, tr("route")}, {Patch, palette::grey, tr("no room to stand")}};
        if (layer() != FieldLayer::Cost) {
            legend.scale = {palette::Ramp::Cool, tr("%1 m").arg(decimal(farthest_, 0)),
                            tr("%1 m left").arg(decimal(nearest_, 0))};
        } else if (ground().cells->maxCost > 1) {
            legend.scale = {palette::Ramp::Hot, tr("cost 1"), tr("%1 a metre").arg(ground().cells->maxCost)};
        } else {
            legend.keys.push_back({Patch, palette::along(palette::Ramp::Hot, 0), tr("open ground")});
        }
        if (direction() != nullptr) {
            legend.keys.push_back({Ring, palette::orange, tr("steers for")});
        }
        if (blocker() != nullptr || std::ranges::any_of(ground().cells->cells, isForbidden)) {
            legend.keys.push_back({Patch, palette::red, tr("bars its way")});
        }
        return legend;
    }

    static bool isForbidden(const GroundCell& cell) { return cell.clearance > 0 && cell.cost == 0; }

    void draw(Chart& chart, std::size_t step) const override {
        const CellPicture& cells = *ground().cells;
        chart.fit(ground().area, tr("m"));
        chart.setMapHeight(agent().position.z);
        const auto [low, high] = ground().area;
        chart.cell((low + high) / 2, high.x - low.x - cells.spacing, palette::grey);
        for (const GroundCell& cell : cells.cells) {
            const QColor open =
                layer() == FieldLayer::Cost
                    ? palette::along(palette::Ramp::Hot, (cell.cost - 1) / std::max(cells.maxCost - 1, 1.0))
                    : palette::raised;
            if (cell.clearance > 0) {
                chart.cell(cell.centre.xy(), cells.spacing, isForbidden(cell) ? palette::red : open);
            }
        }
        if (hasField()) {
            drawWave(chart, step);
        }
        if (!hasField() || step == waves) {
            drawRoute(chart, hasField() ? frame().path.size() : step + 1);
        }
        drawAgent(chart);
        if (blocker() != nullptr) {
            drawBlocker(chart, *blocker());
        }
    }

    void drawRoute(Chart& chart, std::size_t legs) const {
        for (const Pen& pen : {Pen{palette::frame, 4}, Pen{palette::white, 2}}) {
            Vec2d from = agent().position.xy();
            for (const Vec3d corner : std::span(frame().path).first(std::min(legs, frame().path.size()))) {
                chart.line(std::exchange(from, corner.xy()), corner.xy(), pen);
            }
        }
    }

    void drawAgent(Chart& chart) const {
        const double pixel = 1 / chart.pixelsPerUnit();
        const Vec2d here = agent().position.xy();
        const Vec2d goal = agent().goal.value_or(agent().position).xy();
        if (const DirectionRecord* seen = direction()) {
            if (seen->sampledCell) {
                chart.cell(*seen->sampledCell, std::max(ground().cells->spacing, 4 * pixel), palette::pink);
            }
            chart.ring({seen->steeringPoint, 4 * pixel}, {palette::orange, 2});
            if (seen->unreachable) {
                chart.labelBeyond(goal, seen->routeEnd.xy(), {tr("as near as it gets"), palette::white});
            }
        }
        const Circle body{here, std::max<double>(agent().radius, 5 * pixel)};
        chart.ring(body, {palette::frame, 4});
        chart.body(body, {palette::white, 2}, agent().id);
        chart.labelBeyond(goal, here + unit(here - goal) * body.radius,
                          {titleOf(agent().id), palette::white, agent().id});
        if (agent().goal) {
            const std::optional<AgentId> target = agent().target;
            chart.ring({goal, 6 * pixel}, {palette::frame, 4});
            chart.ring({goal, 6 * pixel}, {palette::white, 2});
            chart.labelBeyond(here, goal + unit(goal - here) * (4 * pixel),
                              {target ? tr("target: %1").arg(titleOf(*target)) : tr("goal"), palette::white,
                               target ? HighlightTarget(*target) : HighlightTarget()});
        }
    }

    void drawBlocker(Chart& chart, const Blocker& blocker) const {
        if (const AgentPose* structure = frame().find(blocker.structure.value_or(noAgent))) {
            const Vec2d centre = structure->position.xy();
            const Vec2d ahead = as<double>(structure->heading * structure->halfSize.x);
            const Vec2d left = as<double>(leftOf(structure->heading) * structure->halfSize.y);
            chart.fill(
                {centre - ahead - left, centre + ahead - left, centre + ahead + left, centre - ahead + left},
                palette::red);
        }
        chart.ring({blocker.at.xy(), 7 / chart.pixelsPerUnit()}, {palette::red, 2});
        chart.labelBeyond(agent().position.xy(), blocker.at.xy(), {nameOfBlocker(blocker), palette::red});
    }

    void drawWave(Chart& chart, std::size_t step) const {
        constexpr double arrowPixels = 16;
        const double size = ground().cells->spacing;
        const double apart = size * std::ceil(arrowPixels / (size * chart.pixelsPerUnit()));
        const FieldLayer shown = layer();
        std::set<std::pair<double, double>> taken;
        for (const FlowArrow& arrow : ground().flow->arrows) {
            if (arrow.distance > frontAt(step)) {
                continue;
            }
            const Vec2d place = arrow.position.xy();
            const QColor colour =
                palette::along(palette::Ramp::Cool, (farthest_ - arrow.distance) / (farthest_ - nearest_));
            if (step < waves && arrow.distance > frontAt(step) - size) {
                chart.cell(place, size, palette::white);
            } else if (shown == FieldLayer::Distance) {
                chart.cell(place, size, colour);
            } else if (shown == FieldLayer::Direction &&
                       taken.emplace(std::floor(place.x / apart), std::floor(place.y / apart)).second) {
                const Vec2d half = arrow.direction * (0.35 * apart);
                chart.arrow(place - half, place + half, {colour, 1});
            }
        }
    }

    QComboBox* layer_;
    QComboBox* extent_;
    RowList* readings_;
    /// The least and the most distance left of any cell on show.
    double nearest_ = 0;
    double farthest_ = 0;
};

} // namespace

DebugPanel* makeFlowPanel(Debugger& debugger) {
    return new FlowPanel(debugger);
}

} // namespace muster::editor
