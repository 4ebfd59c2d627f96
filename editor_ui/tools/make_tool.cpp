#include "editor_ui/tools/make_tool.h"

#include "editor_ui/document/qt_strings.h"
#include "editor_ui/tools/sculpt_preview.h"

namespace muster::editor {

void MakeTool::finish(std::span<const PickedPoint> picks) {
    context().document.tryEdit(title_, [&](Draft& draft) { maker_(draft, makerInputOf(context(), picks)); });
}

void MakeTool::preview(std::span<const PickedPoint> picks, Sketch& sketch, Legend& readout) {
    Draft scratch;
    scratch.scenario.archetypes = context().document.scenario().archetypes;
    // What joins a rampart takes its outline from that.
    scratch.scenario.map.ramparts = context().document.scenario().map.ramparts;
    const ObjectSet given = allObjects(scratch.scenario, isPlaced);
    try {
        if (!picks.empty()) {
            maker_(scratch, makerInputOf(context(), picks));
        }
    } catch (const InputError&) {
        // The gesture is not far enough on to make anything.
        return;
    }
    for (const SculptStroke& stroke : scratch.scenario.map.sculpting) {
        drawSculptPreview(context(), stroke, sketch, readout);
    }
    const ObjectSet made = allObjects(scratch.scenario, isPlaced).without(given);
    const bool isArmy = !scratch.scenario.agents.empty() || !scratch.scenario.spawners.empty();
    const QColor colour =
        isArmy ? palette::team(context().document.scenario().teams, context().options.team) : palette::accent;
    constexpr std::size_t maxShown = 1'500;
    for (std::size_t index = 0; index < made.size(); index += made.size() / maxShown + 1) {
        for (const Outline& outline :
             outlinesOf(scratch.scenario, made.begin()[static_cast<std::ptrdiff_t>(index)])) {
            context().draw(sketch, outline, {colour, isArmy && made.size() > 1 ? 1.0F : 2.0F});
        }
    }
    if (isArmy && made.size() > 1) {
        readout.note += ", " + toQString(describeSet(made));
    }
}

} // namespace muster::editor
