#include "editor_ui/debugger/plot_panel.h"

#include "editor_ui/debugger/time_plot.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/text.h"

#include <QBoxLayout>

namespace muster::editor {
namespace {

std::vector<TimePlot::Curve> curvesOf(const Prefetcher::Trace& trace, const ValueId& value, TickRange range) {
    std::vector<TimePlot::Curve> curves{{"x", palette::blue}, {"y", palette::orange}, {"z", palette::green}};
    for (const auto& [start, piece] : trace) {
        const auto found = piece->values.find(value);
        if (start > range.last || piece->reached < range.first || found == piece->values.end()) {
            continue;
        }
        for (const TracedValue& traced : found->second) {
            for (std::size_t part = 0; part < curves.size(); ++part) {
                if (range.contains(traced.tick) && std::isfinite(traced.parts[part])) {
                    curves[part].points.append(QPointF(traced.tick, traced.parts[part]));
                }
            }
        }
    }
    std::erase_if(curves, [](const TimePlot::Curve& curve) { return curve.points.empty(); });
    if (curves.size() == 1) {
        curves.front().name.clear();
    }
    return curves;
}

} // namespace

PlotPanel::PlotPanel(Debugger& debugger)
    : DebugPanel(debugger),
      hint_(
          hintLabel(tr("Select an agent, unfold a section of the inspector, and click any number to plot it. "
                       "Variables are in the first section."))),
      column_(new QVBoxLayout(this)) {
    column_->setContentsMargins({});
    column_->setSpacing(2);
    column_->addWidget(hint_);
    connect(&debugger.prefetcher, &Prefetcher::traced, this, &PlotPanel::refresh);
    connect(&debugger.playback, &Playback::marksChanged, this, &PlotPanel::refresh);
}

void PlotPanel::plot(const ValueId& value, const QString& title) {
    constexpr std::size_t maxStrips = 3;
    remove(value);
    if (strips_.size() == maxStrips) {
        remove(ValueId(strips_.front().value));
    }
    const Strip& strip = strips_.emplace_back(
        Strip{value, title, new QWidget, new TimePlot(debugger().run, debugger().playback)});
    strip.plot->setObjectName("valuePlot");
    auto* row = new QHBoxLayout(strip.row);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(strip.plot, 1);
    row->addWidget(panelButton("cancel", {}, tr("Remove this plot"), [this, value] { remove(value); }), 0,
                   Qt::AlignTop);
    column_->addWidget(strip.row, 1);
    refresh();
}

void PlotPanel::remove(const ValueId& value) {
    if (const auto strip = std::ranges::find(strips_, value, &Strip::value); strip != strips_.end()) {
        strip->row->hide();
        strip->row->deleteLater();
        strips_.erase(strip);
        refresh();
    }
}

void PlotPanel::display(const Frame& frame) {
    const Tick reach = 10 * debugger().run.tickRate();
    const Tick first = std::max(frame.tick - reach, debugger().run.firstTick());
    const TickRange range = debugger().playback.loop().value_or(TickRange{first, first + 2 * reach});
    const bool hasAgent = debugger().run.agent().has_value();
    hint_->setVisible(strips_.empty() || !hasAgent);
    for (const Strip& strip : strips_) {
        strip.row->setVisible(hasAgent);
        strip.plot->plot(strip.title, range, 1, curvesOf(debugger().prefetcher.trace(), strip.value, range));
    }
}

} // namespace muster::editor
