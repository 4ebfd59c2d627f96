#include "editor_ui/tools/probe_tool.h"

#include "core/world/world.h"
#include "editor_ui/document/qt_strings.h"

namespace muster::editor {

ProbeTool::ProbeTool(ToolContext context) : GestureTool(context, Gesture::Span) {
    connect(&context.document, &Document::replaced, this, [this] {
        worker_.cancel();
        question_.reset();
        battle_.reset();
    });
}

void ProbeTool::finish(std::span<const PickedPoint> picks) {
    question_ = {.from = picks.front().point, .to = picks.back().point};
    battle_.reset();
}

void ProbeTool::ask() {
    const std::shared_ptr<const Frame> frame = context().view.frame();
    // The frame's own battle lacks the shapes that are hidden.
    const std::shared_ptr<const Battle> battle = frame->runs.at(frame->tick)->battle;
    const ArchetypeId archetype = context().options.archetype;
    const TeamId team = context().options.team;
    if (!question_ || indexOf(archetype) >= battle->scenario.archetypes.size()) {
        return;
    }
    const Archetype& tuned = frame->archetypes.of(archetype, team);
    if (battle != battle_ || question_->archetype != archetype || question_->team != team ||
        question_->tuned != tuned) {
        answer_.reset();
    } else if ((question_->footprints == frame->world->sharedFootprints() &&
                question_->links == frame->world->sharedLinks()) ||
               worker_.activity()) {
        // In a siege the footprints may change faster than it answers, so it lets each answer come.
        return;
    }
    battle_ = battle;
    question_->archetype = archetype;
    question_->team = team;
    question_->tuned = tuned;
    question_->footprints = frame->world->sharedFootprints();
    question_->links = frame->world->sharedLinks();
    RouteQuestion question = *question_;
    question.archetypeOfAgent = [frame](AgentId id) {
        const AgentPose* agent = frame->find(id);
        return agent != nullptr ? std::optional(agent->archetype) : std::nullopt;
    };
    worker_.start(
        {}, [this, battle, question](const std::stop_token& /*stop*/, const Worker::Report& /*report*/) {
            return [this, route = probeRoute(*battle, question)] {
                answer_ = route;
                context().redraw();
            };
        });
}

void ProbeTool::preview(std::span<const PickedPoint> picks, Sketch& sketch, Legend& readout) {
    if (indexOf(context().options.archetype) >= context().document.scenario().archetypes.size()) {
        readout.note = tr("Add an archetype first");
        return;
    }
    if (context().document.scenario().archetypes[indexOf(context().options.archetype)].structure) {
        readout.note = tr("A structure does not move: choose another archetype");
        return;
    }
    ask();
    if (!question_ || picks.size() > 1) {
        return;
    }
    context().drawHandle(sketch, question_->from, palette::white);
    context().drawHandle(sketch, question_->to, palette::white);
    if (!answer_) {
        readout.note = tr("Planning…");
        return;
    }
    context().draw(sketch, lineThrough(Outline::Role::Polyline, answer_->denied), {palette::orange, 1.5F});
    context().draw(sketch, lineThrough(Outline::Role::Arrow, answer_->points), {palette::blue, 3});
    readout.keys.push_back({Legend::Mark::Arrow, palette::blue, tr("its route")});
    readout.note = tr("It gets there in %1 m").arg(answer_->length, 0, 'f', 1);
    if (const std::optional<Blockage>& detour = answer_->detour) {
        const QVector3D at = context().view.toScene(detour->at);
        sketch.ring(at, 10 * context().view.camera().metresPerPixel(at), {palette::yellow, 2});
        readout.keys.push_back({Legend::Mark::Ring, palette::yellow, tr("in the way")});
        readout.note += tr(", round %1").arg(toQString(detour->cause));
    }
    if (const std::optional<Blockage>& blockage = answer_->blockage) {
        const QVector3D at = context().view.toScene(blockage->at);
        sketch.ring(at, 14 * context().view.camera().metresPerPixel(at), {palette::red, 3});
        if (!answer_->denied.empty()) {
            readout.keys.push_back({Legend::Mark::Line, palette::orange, tr("the way it is denied")});
        }
        readout.note = tr("Stopped by %1").arg(toQString(blockage->cause));
    }
}

} // namespace muster::editor
