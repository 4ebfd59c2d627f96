#include "editor_ui/viewport/logic_levels.h"

namespace muster::editor {
namespace {

QString describeMoveRate(std::optional<double> hertz) {
    return hertz ? View::tr("%1 Hz").arg(*hertz) : View::tr("every tick");
}

} // namespace

QColor logicLevelColour(const Scenario& scenario, std::size_t level) {
    const std::size_t last = scenario.logicLod ? scenario.logicLod->levels.size() : 1;
    return palette::along(palette::Ramp::Cool, 1 - static_cast<double>(level) / static_cast<double>(last));
}

Legend drawLogicLod(const View& view, Sketch& /*sketch*/) {
    const Frame& frame = *view.frame();
    const Scenario& scenario = frame.battle->scenario;
    Legend legend;
    const auto addLevel = [&](const QString& meaning) {
        const std::size_t level = legend.keys.size();
        legend.keys.push_back({Legend::Mark::Patch, logicLevelColour(scenario, level),
                               View::tr("%1: %2 (%L3)")
                                   .arg(level)
                                   .arg(meaning)
                                   .arg(std::ranges::count(frame.agents, level, &AgentPose::logicLevel))});
    };
    if (!scenario.logicLod) {
        addLevel(describeMoveRate(std::nullopt));
        legend.note = View::tr("This scenario has no logicLod");
        return legend;
    }
    for (const LogicLevel& level : scenario.logicLod->levels) {
        addLevel(View::tr("to %1 m, %2").arg(level.distance).arg(describeMoveRate(level.rates.tick)));
    }
    addLevel(View::tr("beyond, %1").arg(describeMoveRate(scenario.logicLod->farTickRate)));
    legend.note = View::tr("reach from a viewer, full moves (agents)");
    return legend;
}

} // namespace muster::editor
