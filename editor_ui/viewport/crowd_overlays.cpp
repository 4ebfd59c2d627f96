#include "editor_ui/viewport/crowd_overlays.h"

#include "editor_ui/document/qt_strings.h"
#include "editor_ui/viewport/figures.h"

namespace muster::editor {
namespace {

QString describeMoveRate(std::optional<double> hertz) {
    return hertz ? View::tr("%1 Hz").arg(*hertz) : View::tr("every tick");
}

QString nameOf(const RenderLevel& level) {
    if (level.representation == Representation::Actor) {
        return View::tr("actor");
    }
    return level.mesh == riggedMeshes ? View::tr("quad") : View::tr("mesh %1").arg(level.mesh);
}

} // namespace

Legend drawPressure(const View& /*view*/, Sketch& /*sketch*/) {
    Legend legend;
    legend.scale = {palette::Ramp::Hot, View::tr("0, free"), View::tr("1, crushed")};
    return legend;
}

QColor levelColour(RenderLevelId level) {
    return palette::along(palette::Ramp::Cool,
                          1 - static_cast<double>(indexOf(level)) / (renderLevelCount - 1));
}

Legend drawLod(const View& view, Sketch& /*sketch*/) {
    const Frame& frame = *view.frame();
    const AgentPose* agent = frame.selectedAgent();
    Legend legend;
    const std::vector<Archetype>& archetypes = frame.archetypes.tuned->archetypes;
    if (archetypes.empty()) {
        legend.note = View::tr("There are no archetypes.");
        return legend;
    }
    const Archetype& archetype = agent != nullptr ? frame.archetypeOf(*agent) : archetypes.front();
    const LodShared lod = makeLodShared(archetype);
    for (std::uint8_t level = 0; level < renderLevelCount; ++level) {
        legend.keys.push_back({Legend::Mark::Patch, levelColour(RenderLevelId{level}),
                               QString("%1: %2").arg(level).arg(nameOf(lod.levels.at(level)))});
    }
    legend.note = View::tr("for %1").arg(toQString(archetype.name));
    return legend;
}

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
