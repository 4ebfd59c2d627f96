#include "editor_ui/debugger/chart_view.h"

#include "editor_ui/panels/controls.h"

#include <QBoxLayout>
#include <QMouseEvent>

namespace muster::editor {
namespace {

/// For a click on a button, or a notch of the wheel.
constexpr double chartZoomStep = 1.4;

} // namespace

ChartView::ChartView(Highlight& highlight, std::function<void(Chart&)> draw)
    : highlight_(&highlight), draw_(std::move(draw)) {
    setMouseTracking(true);
    auto* buttons = new QHBoxLayout(this);
    buttons->setContentsMargins(2, 2, 2, 2);
    buttons->setSpacing(0);
    buttons->addStretch();
    for (QToolButton* button :
         {panelButton("zoom_out", {}, tr("Zoom out"), [this] { zoomBy(1 / chartZoomStep, {}); }),
          panelButton("zoom_in", {}, tr("Zoom in. The wheel zooms too, and a drag pans"),
                      [this] { zoomBy(chartZoomStep, {}); }),
          panelButton("frame_all", {}, tr("Fit the picture, as a double click does"),
                      [this] { resetZoom(); })}) {
        button->setProperty("overPicture", true);
        buttons->addWidget(button, 0, Qt::AlignTop);
    }
    connect(&highlight, &Highlight::moved, this, qOverload<>(&QWidget::update));
}

void ChartView::resetZoom() {
    zoom_ = {};
    update();
}

void ChartView::zoomBy(double factor, QPointF pivot) {
    constexpr double least = 0.25;
    // Enough to show a millimetre between two bodies.
    constexpr double most = 200;
    const double before = std::exchange(zoom_.factor, std::clamp(zoom_.factor * factor, least, most));
    zoom_.shift = pivot + (zoom_.shift - pivot) * (zoom_.factor / before);
    update();
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    Chart chart(painter, rect(), zoom_, *highlight_);
    draw_(chart);
    labels_ = chart.finish(title_);
    find_ = chart.finder();
}

void ChartView::wheelEvent(QWheelEvent* event) {
    const double notches = event->angleDelta().y() / static_cast<double>(QWheelEvent::DefaultDeltasPerStep);
    zoomBy(std::pow(chartZoomStep, notches), event->position() - QRectF(rect()).center());
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    dragged_ = event->position();
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) {
        zoom_.shift += event->position() - std::exchange(dragged_, event->position());
        update();
    } else {
        highlight_->moveTo(find_ ? find_(event->position()) : HighlightTarget());
    }
}

void LegendView::setLegend(Legend legend) {
    legend_ = std::move(legend);
    fitHeight();
    update();
}

void LegendView::fitHeight() {
    setFixedHeight(legendsSize({legend_}, width()).height());
}

void LegendView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintLegends(painter, {legend_}, size());
}

} // namespace muster::editor
