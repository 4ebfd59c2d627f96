#include "editor_ui/tools/measure_tool.h"

#include "editor_ui/viewport/palette.h"

namespace muster::editor {

MeasureTool::MeasureTool(ToolContext context) : GestureTool(context, Gesture::Span) {
    connect(&context.document, &Document::replaced, this, [this] { ends_.clear(); });
}

void MeasureTool::preview(std::span<const PickedPoint> picks, Sketch& sketch, Legend& readout) {
    const std::span<const PickedPoint> ends = picks.size() > 1 ? picks : ends_;
    if (ends.empty()) {
        return;
    }
    const Vec3d way = ends.back().hit - ends.front().hit;
    context().draw(sketch, lineThrough(Outline::Role::Arrow, std::array{ends.front().hit, ends.back().hit}),
                   {palette::yellow, 2});
    readout.note = View::tr("%1 m, rise %2 m, slope %3°, yaw %4°")
                       .arg(length(way.xy()), 0, 'f', 2)
                       .arg(way.z, 0, 'f', 2)
                       .arg(degreesOf({length(way.xy()), way.z}), 0, 'f', 1)
                       .arg(degreesOf(way.xy()), 0, 'f', 0);
}

} // namespace muster::editor
