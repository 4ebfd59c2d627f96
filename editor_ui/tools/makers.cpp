#include "editor_ui/tools/makers.h"

namespace muster::editor {

Polygon MakerInput::corners() const {
    Polygon points;
    for (const PickedPoint& pick : picks) {
        points.push_back(pick.point.xy);
    }
    return points;
}

MakerInput makerInputOf(const ToolContext& context, std::span<const PickedPoint> picks) {
    const Battle& battle = context.document.battle();
    return {picks, context.options, battle,
            roundToMillimetre(static_cast<double>(context.view.frame()->tick) / battle.scenario.sim.tickRate),
            [&document = context.document]() -> const BuildSite& { return document.buildSite(); }};
}

} // namespace muster::editor
