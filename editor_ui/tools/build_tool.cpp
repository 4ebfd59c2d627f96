#include "editor_ui/tools/build_tool.h"

#include "core/authoring/shapes.h"
#include "core/world/world.h"
#include "editor_ui/document/map_queries.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/structure_box.h"

namespace muster::editor {

std::vector<PlannedStructure> BuildTool::plan(ArchetypeId structure,
                                              std::span<const PickedPoint> picks) const {
    Placement first;
    first.archetype = structure;
    first.team = context().options.team;
    first.position = picks.front().point;
    first.yaw = context().options.yaw;
    const BuildSite& site = context().document.buildSite();
    return picks.size() == 1 ? std::vector{site.plan(first)} : site.planLine(first, picks.back().point.xy);
}

void BuildTool::finish(std::span<const PickedPoint> picks) {
    const std::optional<ArchetypeId> structure = context().options.structure;
    if (!structure) {
        offerArchetype_();
        return;
    }
    context().document.tryEdit(
        picks.size() == 1 ? View::tr("Build a structure") : View::tr("Build a line"), [&](Draft& draft) {
            const std::vector<PlannedStructure> pieces = plan(*structure, picks);
            std::vector<ObjectId> added;
            for (const PlannedStructure& piece : pieces) {
                if (!piece.refusal) {
                    added.push_back(
                        {ObjectKind::Agent, static_cast<std::uint32_t>(draft.scenario.agents.size())});
                    draft.scenario.agents.push_back(piece.placement);
                }
            }
            if (added.empty()) {
                throw InputError({}, {}, pieces.front().refusal.value());
            }
            draft.selected = ObjectSet(std::move(added));
        });
}

void BuildTool::preview(std::span<const PickedPoint> picks, Sketch& sketch, Legend& readout) {
    const std::optional<ArchetypeId> structure = context().options.structure;
    if (!structure) {
        readout.note = View::tr("No archetype is a structure yet");
    } else if (!context().document.isBaked()) {
        readout.note = View::tr("The map is not baked yet");
    } else if (!picks.empty()) {
        drawPlan(context().view, LiveArchetypes::asAuthored(context().document.battle()),
                 plan(*structure, picks), sketch, readout);
    }
}

void drawPlan(const View& view, const LiveArchetypes& archetypes, std::span<const PlannedStructure> plan,
              Sketch& sketch, Legend& readout) {
    const World& world = *archetypes.battle->world;
    for (const auto& [placement, refusal, overlaps] : plan) {
        const Archetype& archetype = archetypes.of(placement.archetype, placement.team);
        const Vec2d half = archetype.structure.value().size / 2.0;
        const Vec2d heading = headingOf(placement.yaw);

        const StructureBox box{view.toScene(placeOnGround(world, placement.position)), toQt(heading * half.x),
                               toQt(leftOf(heading) * half.y), static_cast<float>(archetype.collider.height)};
        const QColor& allowed = overlaps ? palette::yellow : palette::green;
        const Pen pen{refusal ? palette::red : allowed};
        const std::array<QVector3D, 4> corners = box.corners();
        sketch.fill(corners, palette::faded(pen.colour, 0.3F));
        box.outline(sketch, pen);
        if (refusal) {
            // A cross, for those who cannot tell the colours apart.
            sketch.line(corners[0], corners[2], pen);
            sketch.line(corners[1], corners[3], pen);
        }
    }

    if (std::ranges::any_of(plan, &PlannedStructure::overlaps)) {
        readout.keys.push_back({Legend::Mark::Patch, palette::yellow, View::tr("overlaps, to leave no gap")});
    }
    const auto isRefused = [](const PlannedStructure& piece) { return piece.refusal.has_value(); };
    const auto refused = std::ranges::find_if(plan, isRefused);
    const QString verdict = refused == plan.end() ? View::tr("it fits") : toQString(refused->refusal.value());
    const QString count = View::tr("%L1 of %L2 can be built")
                              .arg(std::ssize(plan) - std::ranges::count_if(plan, isRefused))
                              .arg(plan.size());
    if (!readout.note.isEmpty()) {
        readout.note += ": ";
    }
    if (plan.size() == 1) {
        readout.note += verdict;
    } else {
        readout.note +=
            refused == plan.end() ? count : View::tr("%1; at the first cross %2").arg(count, verdict);
    }
}

void addWallArchetype(Draft& draft) {
    Archetype wall;
    wall.name = freshName("wall", namesOf(draft.scenario.archetypes));
    wall.collider.height = 3;
    wall.health = Health{.maximum = 500};
    wall.structure = StructureSpec{.size = {4, 1}, .drawsAttacks = false};
    addObject(draft, ObjectKind::Archetype, draft.scenario.archetypes, std::move(wall));
}

} // namespace muster::editor
