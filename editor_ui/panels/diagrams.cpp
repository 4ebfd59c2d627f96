#include "editor_ui/panels/diagrams.h"

#include "editor_ui/viewport/palette.h"

#include <QLineF>
#include <QMouseEvent>
#include <QPainter>

namespace muster::editor {
namespace {

/// A speed multiplier that is level up to one point, level from another, and straight between them.
class CurveDiagram final : public Diagram {
public:
    struct ControlPoint {
        std::string x;
        std::string y;
    };

    CurveDiagram(std::array<ControlPoint, 2> knots, QString unit, double minWidth)
        : knots_(std::move(knots)), unit_(std::move(unit)), minWidth_(minWidth) {
        setFixedHeight(104);
        setToolTip(tr("Drag a point to shape the speed multiplier"));
    }

    std::vector<QPointF> knobs() const override {
        return {pixelOf(number(knots_[0].x), number(knots_[0].y)),
                pixelOf(number(knots_[1].x), number(knots_[1].y))};
    }

private:
    QRectF plot() const { return QRectF(rect()).adjusted(30, 8, -10, -18); }
    QPointF pixelOf(double x, double y) const {
        return plot().bottomLeft() + QPointF(plot().width() * x / span_.x, -plot().height() * y / span_.y);
    }

    void fit() override {
        const double widest = max(number(knots_[0].x), number(knots_[1].x));
        span_ = {widest <= minWidth_ ? minWidth_ : std::ceil(widest * 0.125) * 10,
                 max(number(knots_[0].y), number(knots_[1].y)) < 2 ? 2.0 : 4.0};
    }

    void dragKnob(std::size_t knob, QPointF pixel) override {
        const double x = span_.x * (pixel.x() - plot().left()) / plot().width();
        const double other = number(knots_.at(1 - knob).x);
        setNumber(knots_.at(knob).x, knob == 0 ? min(x, other) : max(x, other), span_.x > 50 ? 1 : 0.1);
        setNumber(knots_.at(knob).y, span_.y * (plot().bottom() - pixel.y()) / plot().height(), 0.05);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(plot(), palette::field);
        for (const auto& [share, side] :
             {std::pair{0.0, Qt::AlignLeft}, {0.5, Qt::AlignHCenter}, {1.0, Qt::AlignRight}}) {
            const QPointF at = pixelOf(share * span_.x, share * span_.y);
            painter.setPen(palette::raised);
            painter.drawLine(QLineF(plot().left(), at.y(), plot().right(), at.y()));
            painter.setPen(palette::muted);
            painter.drawText(QRectF(0, at.y() - 8, 24, 16), Qt::AlignRight,
                             QString("%1×").arg(share * span_.y));
            painter.drawText(QRectF(at.x() - 60 * share, plot().bottom() + 3, 60, 16), side,
                             QString::number(share * span_.x) + unit_);
        }
        const std::vector<QPointF> at = knobs();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(palette::accent, 2));
        painter.drawPolyline(
            QPolygonF{{{plot().left(), at[0].y()}, at[0], at[1], {plot().right(), at[1].y()}}});
        paintKnobs(painter);
    }

    std::array<ControlPoint, 2> knots_;
    QString unit_;
    double minWidth_;
    Vec2d span_{1, 1};
};

/// The five render levels as bands along the agent's size on the screen, from the largest to nothing.
class LodDiagram final : public Diagram {
public:
    LodDiagram() {
        setFixedHeight(72);
        setToolTip(
            tr("Drag a level's edge: the share of the view's height below which the next level is drawn"));
    }

    std::vector<QPointF> knobs() const override {
        std::vector<QPointF> points;
        points.reserve(levels);
        for (std::size_t level = 0; level < levels; ++level) {
            points.emplace_back(bar().right() - bar().width() * std::cbrt(number(pathOf(level)) / largest_),
                                bar().bottom());
        }
        return points;
    }

private:
    static constexpr std::size_t levels = 5;

    static std::string pathOf(std::size_t level) {
        return "lod.level" + std::to_string(level) + ".screenSize";
    }
    QRectF bar() const { return QRectF(rect()).adjusted(6, 4, -8, -24); }

    void fit() override {
        largest_ = 0.15;
        for (std::size_t level = 0; level < levels; ++level) {
            largest_ = max(largest_, 2 * number(pathOf(level)));
        }
    }

    void dragKnob(std::size_t knob, QPointF pixel) override {
        const double size = largest_ * std::pow((bar().right() - pixel.x()) / bar().width(), 3);
        // Between its neighbours, so that the levels stay in order.
        setNumber(pathOf(knob),
                  min(max(size, knob + 1 < levels ? number(pathOf(knob + 1)) : 0),
                      knob > 0 ? number(pathOf(knob - 1)) : 1),
                  0.0005);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(bar(), palette::field);
        double left = bar().left();
        for (std::size_t level = 0; const QPointF edge : knobs()) {
            const QRectF band(QPointF(left, bar().top()), QPointF(max(edge.x(), left), bar().bottom()));
            painter.fillRect(band.adjusted(0, 0, -1, 0),
                             palette::faded(palette::accent, 0.6F - 0.11F * static_cast<float>(level)));
            painter.setPen(palette::text);
            painter.drawText(band, Qt::AlignCenter, QString::number(level));
            painter.setPen(palette::muted);
            painter.drawText(QRectF(min(edge.x() - 22, width() - 34.0), bar().bottom() + 6, 44, 16),
                             Qt::AlignHCenter, QString("%1%").arg(100 * number(pathOf(level++))));
            left = band.right();
        }
        paintKnobs(painter);
    }

    double largest_ = 1;
};

} // namespace

void Diagram::showArchetype(const Archetype& archetype) {
    archetype_ = archetype;
    fit();
    update();
}

double Diagram::number(const std::string& path) const {
    return std::get<double>(chainTo(schemaOf<Archetype>(), path).valueIn(&archetype_));
}

void Diagram::setNumber(const std::string& path, double value, double step) {
    const FieldChain chain = chainTo(schemaOf<Archetype>(), path);
    const double rounded = std::round(value / step) / std::round(1 / step) + 0.0;
    chain.field->set(chain.makeOwnerIn(&archetype_),
                     std::clamp(rounded, chain.field->range.low, chain.field->range.high));
    changed_.insert(path);
}

void Diagram::paintKnobs(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette::frame, 1.5));
    painter.setBrush(palette::white);
    for (const QPointF knob : knobs()) {
        painter.drawEllipse(knob, 4.5, 4.5);
    }
}

void Diagram::mousePressEvent(QMouseEvent* event) {
    const std::vector<QPointF> points = knobs();
    const auto distance = [&](QPointF knob) { return QLineF(knob, event->position()).length(); };
    const auto nearest = std::ranges::min_element(points, {}, distance);
    held_ = distance(*nearest) < 24 ? std::optional<std::size_t>(nearest - points.begin()) : std::nullopt;
}

void Diagram::mouseMoveEvent(QMouseEvent* event) {
    if (held_) {
        dragKnob(*held_, event->position());
        update();
    }
}

void Diagram::mouseReleaseEvent(QMouseEvent* /*event*/) {
    held_.reset();
    commit([this, paths = std::exchange(changed_, {})](Draft& draft, const ObjectSet& objects,
                                                       const FieldChain& /*group*/) {
        for (const std::string& path : paths) {
            setField(draft, objects, chainTo(schemaOf<Archetype>(), path), number(path));
        }
    });
}

Diagram* diagramFor(const QString& groupPath) {
    const std::string group = groupPath.toStdString() + '.';
    if (groupPath == "move.angleMap") {
        return new CurveDiagram(
            {{{group + "fromAngle", group + "ahead"}, {group + "toAngle", group + "behind"}}}, "°", 180);
    }
    if (groupPath == "move.distanceMap") {
        return new CurveDiagram(
            {{{group + "nearDistance", group + "near"}, {group + "farDistance", group + "far"}}}, " m", 20);
    }
    return groupPath == "lod" ? new LodDiagram : nullptr;
}

} // namespace muster::editor
