// Section 2's flow field: its layers, its wavefront spreading from the goal, and what the agent read of it.
#include "editor_ui/debugger/solver_panel.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>
#include <QComboBox>

namespace muster::editor {
namespace {

enum class FieldLayer : std::uint8_t { Integration, Cost, Direction };

constexpr std::string_view enumName(FieldLayer layer) {
    switch (layer) {
    case FieldLayer::Integration:
        return "Integration";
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

class FlowPanel final : public SolverPanel {
public:
    explicit FlowPanel(Debugger& debugger)
        : SolverPanel(debugger, "flow", 170),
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
        auto* choices = new QVBoxLayout;
        choices->addWidget(layer_);
        choices->addWidget(extent_);
        choices->addStretch();
        lists().addWidget(readings_, 1);
        lists().addLayout(choices);
        readings_->setHeaderHidden(true);
        connect(layer_, &QComboBox::currentIndexChanged, this, &FlowPanel::refresh);
        connect(extent_, &QComboBox::currentIndexChanged, this, [this] { setInView(true); });
    }

private:
    static constexpr int waves = 24;

    void requestExtras(FrameExtras& extras, bool inView) override {
        extras.field =
            inView ? std::optional(static_cast<FieldExtent>(extent_->currentIndex())) : std::nullopt;
    }

    double frontAt(std::size_t step) const {
        return std::lerp(nearest_, farthest_, static_cast<double>(step) / waves);
    }

    Steps prepare() override {
        const std::optional<FieldPicture>& field = frame().field;
        if (!field || field->flow->arrows.empty()) {
            return {{},
                    tr("This agent follows no flow field now. %1")
                        .arg(toQString(
                            frame().explanation.value().sections[indexOf(Section::Direction)].summary))};
        }
        const auto [low, high] = std::ranges::minmax(field->flow->arrows, {}, &FlowArrow::distance);
        nearest_ = low.distance;
        farthest_ = std::max(high.distance, nearest_ + 1);
        Steps steps;
        for (int step = 0; step <= waves; ++step) {
            const bool reaches = frontAt(step) >= move().direction.distanceLeft;
            steps.sentences.append(
                tr(reaches ? "The wavefront has spread %1 m from the goal, and has reached the agent."
                           : "The wavefront has spread %1 m from the goal.")
                    .arg(decimal(frontAt(step), 1)));
        }
        showReadings();
        return steps;
    }

    void showReadings() {
        const DirectionRecord& seen = move().direction;
        const auto placeRow = [&](const QString& title, Vec2d place, const QColor& colour) {
            return RowList::Row{{title, decimal(place) + " m"}, withHeight(place, move().position.z), colour};
        };
        const auto bearing = [](Vec2d direction) { return decimal(yawDegreesOf(direction), 0) + "°"; };
        std::vector<RowList::Row> rows{seen.sampledCell
                                           ? placeRow(tr("Cell sampled"), *seen.sampledCell, palette::pink)
                                           : RowList::Row{{tr("Cell sampled"), tr("none in this tick")}},
                                       {{tr("The field's direction"), bearing(seen.sampled)}},
                                       {{tr("Direction followed"), bearing(seen.direction)}},
                                       {{tr("Reaction delay left"), decimal(seen.reactionLeft) + " s"}},
                                       {{tr("Distance left"), decimal(seen.distanceLeft, 1) + " m"}},
                                       placeRow(tr("Steering point"), seen.steeringPoint, palette::orange)};
        if (const std::optional<Blocker>& blocker = seen.blocker) {
            const QString name = toQString(blocker->name);
            rows.insert(
                rows.begin(),
                {{tr(blockerTitle(blocker->effect)),
                  blocker->structure ? tr("%1 %2").arg(name, QString::number(indexOf(*blocker->structure)))
                                     : tr("gate %1").arg(name)},
                 blocker->structure ? HighlightTarget(*blocker->structure) : HighlightTarget(blocker->at),
                 palette::red});
        }
        readings_->setRows(std::move(rows));
    }

    void draw(Chart& chart, std::size_t step) const override {
        const FieldPicture& field = frame().field.value();
        const auto layer = static_cast<FieldLayer>(layer_->currentIndex());
        const double size = field.cells->spacing;
        chart.fit(field.area);
        chart.isMapAt(move().position.z);
        for (const GroundCell& cell : field.cells->cells) {
            const QColor cost =
                cell.cost > 0 ? palette::along(palette::Ramp::Hot,
                                               (cell.cost - 1) / std::max(field.cells->maxCost - 1, 1.0))
                              : palette::red;
            if (cell.clearance > 0) {
                chart.cell(cell.centre.xy(), size, layer == FieldLayer::Cost ? cost : palette::raised);
            }
        }
        drawWave(chart, layer, step);

        const DirectionRecord& seen = move().direction;
        const double pixel = 1 / chart.pixelsPerUnit();
        if (seen.sampledCell) {
            chart.cell(*seen.sampledCell, std::max(size, 4 * pixel), palette::pink);
        }
        if (seen.blocker) {
            drawBlocker(chart, *seen.blocker);
        }
        chart.ring(seen.routeEnd.xy(), 5 * pixel, {palette::white, 2});
        chart.ring(seen.steeringPoint, 3 * pixel, {palette::orange, 2});
        chart.ring(move().positionBefore.xy(), std::max(move().radius, 4 * pixel), {palette::white, 1});
        chart.arrow(move().positionBefore.xy(), move().positionBefore.xy() + seen.direction * (24 * pixel),
                    {palette::white, 2});
        chart.caption(
            layer == FieldLayer::Cost
                ? tr("grey: 1 a metre; brighter: up to %1").arg(std::max(field.cells->maxCost, 2.0))
                : tr("yellow: %1 m left; violet: %2 m").arg(decimal(nearest_, 0), decimal(farthest_, 0)));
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
        chart.ring(blocker.at.xy(), 7 / chart.pixelsPerUnit(), {palette::red, 2});
    }

    void drawWave(Chart& chart, FieldLayer layer, std::size_t step) const {
        constexpr double arrowPixels = 13;
        const FieldPicture& field = frame().field.value();
        const double size = field.cells->spacing;
        const double apart = size * std::ceil(arrowPixels / (size * chart.pixelsPerUnit()));
        std::set<std::pair<double, double>> taken;
        for (const FlowArrow& arrow : field.flow->arrows) {
            if (arrow.distance > frontAt(step)) {
                continue;
            }
            const Vec2d place = arrow.position.xy();
            const QColor colour =
                palette::along(palette::Ramp::Cool, (farthest_ - arrow.distance) / (farthest_ - nearest_));
            if (step < waves && arrow.distance > frontAt(step) - size) {
                chart.cell(place, size, palette::white);
            } else if (layer == FieldLayer::Integration) {
                chart.cell(place, size, colour);
            } else if (layer == FieldLayer::Direction &&
                       taken.emplace(std::floor(place.x / apart), std::floor(place.y / apart)).second) {
                const Vec2d half = arrow.direction * (0.35 * apart);
                chart.arrow(place - half, place + half, {colour, 1});
            }
        }
    }

    QComboBox* layer_;
    QComboBox* extent_;
    RowList* readings_;
    double nearest_ = 0;
    double farthest_ = 0;
};

} // namespace

DebugPanel* makeFlowPanel(Debugger& debugger) {
    return new FlowPanel(debugger);
}

} // namespace muster::editor
