#include "editor_ui/viewport/agent_overlays.h"

#include "core/analysis/sections.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/viewport/move_diagram.h"
#include "editor_ui/viewport/structure_box.h"

namespace muster::editor {
namespace {

using Mark = Legend::Mark;

bool hasFullMove(const Frame& frame) {
    return frame.move() != nullptr && !coasts(*frame.move());
}

Legend whyNoMove(const Frame& frame) {
    Legend legend;
    if (!frame.explanation) {
        legend.note = View::tr("Click an agent");
    } else if (frame.move() != nullptr) {
        legend.note = View::tr("This agent coasts in this tick");
    } else {
        legend.note = frame.explanation->record ? View::tr("This agent does not move itself")
                                                : View::tr("Step forward to its first move");
    }
    return legend;
}

const QColor& colourOf(const EncounterRecord& encounter) {
    if (encounter.rank == Rank::Resting || encounter.rank == Rank::Unyielding) {
        return palette::muted;
    }
    return encounter.alignment > 0.5 ? palette::green : palette::red;
}

Legend drawForces(MoveDiagram& diagram) {
    const AvoidanceRecord& avoidance = diagram.move().avoidance;
    Vec2d velocity = avoidance.preferred;
    for (const ForceRecord& force : avoidance.forces) {
        diagram.arrow(velocity, velocity + force.push, {force.agent ? palette::red : palette::yellow});
        velocity += force.push;
    }
    Legend legend;
    legend.keys = {{Mark::Arrow, palette::red, View::tr("neighbour's push")},
                   {Mark::Arrow, palette::yellow, View::tr("wall's push")}};
    legend.note = View::tr("This archetype uses the force field");
    return legend;
}

Legend drawHalfPlanes(MoveDiagram& diagram) {
    const AvoidanceRecord& avoidance = diagram.move().avoidance;
    diagram.allow(avoidance.lines, palette::faded(palette::white, 0.3F));
    for (const LineRecord& line : avoidance.lines) {
        diagram.forbid(line, line.agent ? palette::red : palette::yellow);
    }
    Legend legend;
    legend.keys = {{Mark::Patch, palette::faded(palette::white, 0.5F), View::tr("safe")},
                   {Mark::Line, palette::red, View::tr("agent's limit")},
                   {Mark::Line, palette::yellow, View::tr("wall's limit")}};
    if (avoidance.solver == Solver::None) {
        legend.note = View::tr("This archetype has no solver");
    } else if (!avoidance.feasible) {
        legend.note = View::tr("No velocity is free");
    }
    return legend;
}

} // namespace

void drawSelection(const View& view, Sketch& sketch) {
    const AgentPose* agent = view.frame()->selectedAgent();
    if (agent == nullptr) {
        return;
    }
    if (agent->isStructure()) {
        for (const Pen& pen : {Pen{palette::frame, 4}, Pen{palette::white, 2}}) {
            StructureBox::of(view, *agent).outline(sketch, pen);
        }
        return;
    }
    const QVector3D feet = view.toScene(agent->position);
    const float pixel = view.camera().metresPerPixel(feet);
    const float radius = std::max(agent->radius + 3 * pixel, 8 * pixel);
    sketch.ring(feet, radius, {palette::frame, 4});
    sketch.ring(feet, radius, {palette::white, 2});
}

Legend drawTraffic(const View& view, Sketch& sketch) {
    if (!hasFullMove(*view.frame())) {
        return whyNoMove(*view.frame());
    }
    MoveDiagram diagram(view, sketch);
    for (const EncounterRecord& encounter : diagram.move().avoidance.encounters) {
        diagram.ringAgent(encounter.agent, {colourOf(encounter)});
    }
    Vec2d velocity = diagram.move().velocity.velocity;
    diagram.arrow({}, velocity, {palette::blue, 2});
    QStringList rules;
    for (const RuleRecord& rule : diagram.move().avoidance.rules) {
        diagram.arrow(std::exchange(velocity, rule.velocity), rule.velocity, {palette::pink, 2});
        rules.append(toQString(nameOf(rule.rule)));
    }
    Legend legend;
    legend.keys = {{Mark::Ring, palette::green, View::tr("same way")},
                   {Mark::Ring, palette::red, View::tr("other way")},
                   {Mark::Ring, palette::muted, View::tr("standing")},
                   {Mark::Arrow, palette::blue, View::tr("wanted")},
                   {Mark::Arrow, palette::pink, rules.empty() ? View::tr("no rule acts") : rules.join(", ")}};
    return legend;
}

Legend drawOrca(const View& view, Sketch& sketch) {
    if (!hasFullMove(*view.frame())) {
        return whyNoMove(*view.frame());
    }
    MoveDiagram diagram(view, sketch);
    const AvoidanceRecord& avoidance = diagram.move().avoidance;
    diagram.rim();
    Legend legend = avoidance.solver == Solver::ForceField ? drawForces(diagram) : drawHalfPlanes(diagram);
    diagram.arrow({}, avoidance.preferred, {palette::white, 2});
    diagram.arrow({}, avoidance.velocity, {palette::green, 3});
    legend.keys.insert(legend.keys.end(),
                       {{Mark::Arrow, palette::white, View::tr("wants")},
                        {Mark::Arrow, palette::green, View::tr("picks")},
                        {Mark::Ring, palette::muted, View::tr("%1 m/s").arg(diagram.topSpeed(), 0, 'f', 1)}});
    return legend;
}

Legend drawPbd(const View& view, Sketch& sketch) {
    if (!hasFullMove(*view.frame())) {
        return whyNoMove(*view.frame());
    }
    MoveDiagram diagram(view, sketch);
    const MoveRecord& move = diagram.move();
    for (const WallRecord& wall : move.avoidance.walls) {
        diagram.wall(wall, {palette::yellow, 2.5F});
    }
    // A step is a few centimetres, so it is drawn as the velocity that would make it.
    diagram.arrow({}, move.collision.proposedStep / move.timeStep, {palette::muted, 2});
    for (const CorrectionRecord& fix : move.collision.corrections) {
        if (fix.agent) {
            diagram.ringAgent(*fix.agent, {palette::orange, 3});
        }
        diagram.arrow((fix.step - fix.correction) / move.timeStep, fix.step / move.timeStep,
                      {palette::orange, 2});
    }
    diagram.arrow({}, move.collision.step / move.timeStep, {palette::yellow, 1.5F});
    Legend legend;
    legend.keys = {{Mark::Ring, palette::orange, View::tr("contact")},
                   {Mark::Line, palette::yellow, View::tr("wall")},
                   {Mark::Arrow, palette::muted, View::tr("proposed")},
                   {Mark::Arrow, palette::orange, View::tr("correction")},
                   {Mark::Arrow, palette::yellow,
                    View::tr("step, %1 cm").arg(100 * length(move.collision.step), 0, 'f', 1)}};
    return legend;
}

Legend drawPath(const View& view, Sketch& sketch) {
    const Frame& frame = *view.frame();
    const AgentPose* agent = frame.selectedAgent();
    Legend legend;
    if (agent == nullptr || !agent->goal) {
        legend.note = agent == nullptr ? View::tr("Click an agent") : View::tr("This agent has no goal");
        return legend;
    }
    const auto mark = [&](Vec3d point, float pixels, const Pen& pen) {
        sketch.ring(view.toScene(point), pixels * view.camera().metresPerPixel(view.toScene(point)), pen);
    };
    std::vector<QVector3D> points{view.toScene(agent->position)};
    for (const Vec3d point : frame.path) {
        points.push_back(view.toScene(point));
    }
    sketch.polyline(points, {palette::faded(palette::frame, 0.7F), 4});
    sketch.polyline(points, {palette::text, 1.5F});
    mark(*agent->goal, 9, {palette::green, 2.5F});
    legend.keys = {{Mark::Line, palette::text, View::tr("route ahead")},
                   {Mark::Ring, palette::green, View::tr("goal")}};
    if (const MoveRecord* move = frame.move(); move != nullptr && move->direction.unreachable) {
        mark(move->direction.routeEnd, 9, {palette::red, 2.5F});
        legend.keys.push_back({Mark::Ring, palette::red, View::tr("the nearest it can get")});
    }
    if (const MoveRecord* move = frame.move(); move != nullptr && move->direction.blocker) {
        const Blocker& blocker = *move->direction.blocker;
        mark(blocker.at, 6, {palette::yellow, 2.5F});
        if (const AgentPose* structure = frame.find(blocker.structure.value_or(noAgent))) {
            StructureBox::of(view, *structure).outline(sketch, {palette::yellow});
        }
        legend.keys.push_back({Mark::Ring, palette::yellow, toQString(describeBlocker(blocker))});
    }
    return legend;
}

Legend drawSweep(const View& view, Sketch& sketch) {
    const MoveRecord* move = view.frame()->move();
    if (move == nullptr) {
        return whyNoMove(*view.frame());
    }
    const float pixel = view.camera().metresPerPixel(view.toScene(move->position));
    const auto markHit = [&](Vec3d point, Vec3d normal, const Pen& pen) {
        sketch.ring(view.toScene(point), 4 * pixel, pen);
        sketch.line(view.toScene(point), view.toScene(point) + toQt(normal) * 36 * pixel, pen);
    };
    Legend legend;
    if (const auto height = move->tilt.groundHeight) {
        const Vec3d ground = withHeight(move->position.xy(), *height);
        sketch.line(view.toScene(move->position), view.toScene(ground), {palette::green, 1});
        markHit(ground, move->tilt.groundNormal, {palette::green, 2.5F});
        legend.keys.push_back(
            {Mark::Line, palette::green, View::tr("ground at %1 m, and its normal").arg(*height, 0, 'f', 2)});
    }
    const std::optional<SweepRecord>& sweep = move->avoidance.sweep;
    if (!sweep) {
        legend.note = View::tr("No sweep: only float runs take one, in the air or beside a mesh");
        return legend;
    }
    const auto radius = static_cast<float>(sweep->radius);
    const auto height = static_cast<float>(sweep->height);
    sketch.capsule(view.toScene(sweep->bottom), radius, height, {palette::muted, 1.2F});
    sketch.capsule(view.toScene(sweep->bottom + sweep->motion), radius, height, {palette::yellow});
    for (const SweepHitRecord& hit : sweep->hits) {
        markHit(hit.point, hit.normal, {palette::red, 2.5F});
    }
    legend.keys.insert(legend.keys.end(),
                       {{Mark::Ring, palette::muted, View::tr("from")},
                        {Mark::Ring, palette::yellow, View::tr("to")},
                        {Mark::Line, palette::red, View::tr("hits: %1").arg(sweep->hits.size())}});
    return legend;
}

} // namespace muster::editor
