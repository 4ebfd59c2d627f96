#include "editor_ui/tools/object_marks.h"

#include "core/authoring/storey.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/viewport/structure_box.h"

namespace muster::editor {
namespace {

/// Of a larger crowd, an even sample is marked.
constexpr std::size_t maxMarked = 4'000;
constexpr std::size_t maxAgentOutlines = 30;
constexpr int fadeMilliseconds = 400;
/// The share of its opacity that a line keeps while the battle plays.
constexpr float playingOpacity = 0.2F;

/// The middle of an area's north edge, or of an arrow's last leg.
Point labelPlaceOf(const Outline& outline) {
    const std::vector<Point>& points = outline.points;
    if (points.size() < 2) {
        return points.empty() ? Point{} : points.front();
    }
    return {(points.end()[-2].xy + points.back().xy) / 2.0, points.back().z};
}

QColor colourOfObject(const Scenario& scenario, ObjectId object) {
    switch (object.kind) {
    case ObjectKind::Spawner:
        return palette::team(scenario.teams, scenario.spawners[object.index].team);
    case ObjectKind::Victory:
        return palette::yellow;
    case ObjectKind::Viewer:
        return palette::pink;
    default:
        return palette::green;
    }
}

void drawDiamond(Sketch& sketch, QVector3D centre, float reach, const Pen& pen) {
    const QVector3D east(reach, 0, 0);
    const QVector3D north(0, reach, 0);
    sketch.outline(std::array{centre + east, centre + north, centre - east, centre - north}, pen);
}

} // namespace

ObjectMarks::ObjectMarks(ToolContext context, const Checker& checker)
    : context_(context), checker_(&checker) {
    for (const auto signal :
         {&Document::replaced, &Document::edited, &Document::battleChanged, &Document::selectionChanged}) {
        connect(&context.document, signal, this, [this] {
            marks_.reset();
            context_.redraw();
        });
    }
    connect(&checker, &Checker::changed, this, [this] {
        if (!checker_->review().waves.empty()) {
            context_.redraw();
        }
    });
    fade_.setStartValue(0.0F);
    fade_.setEndValue(1.0F);
    fade_.setDuration(fadeMilliseconds);
    connect(&fade_, &QVariantAnimation::valueChanged, this, [this] { context_.redraw(); });
}

void ObjectMarks::setPlaying(bool playing) {
    fade_.setDirection(playing ? QVariantAnimation::Forward : QVariantAnimation::Backward);
    if (fade_.currentTime() != (playing ? fadeMilliseconds : 0)) {
        fade_.start();
    }
}

std::vector<ObjectMarks::Mark> ObjectMarks::gather() const {
    const Scenario& scenario = context_.document.scenario();
    const Selection& selection = context_.document.selection();
    const bool fewAgents = selection.ofKind(ObjectKind::Agent).size() <= maxAgentOutlines;
    std::vector<Mark> marks;
    for (const ObjectId object :
         allObjects(scenario, isScript).without(context_.document.hidden()).with(selection)) {
        if ((object.kind == ObjectKind::Agent && !fewAgents) || marks.size() > maxMarked) {
            continue;
        }
        const bool isSelected = selection.contains(object);
        const Pen pen = isSelected ? Pen{palette::white, 2}
                                   : Pen{palette::faded(colourOfObject(scenario, object), 0.85F)};
        for (Outline& outline : outlinesOf(scenario, object)) {
            const Point labelAt = labelPlaceOf(outline);
            // An agent's start and goal help with editing, but would clutter a battle that is only watched.
            marks.push_back(
                {laidOnItsStorey(*context_.document.battle().world, std::move(outline)),
                 object.kind == ObjectKind::Agent ? Pen{palette::faded(palette::white, 0.6F), 1} : pen,
                 isSelected && object.kind != ObjectKind::Agent, labelAt});
        }
    }
    // Labels get their places in this order. Arrows often crowd together, and must not push out an area's.
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) {
        return std::pair(!mark.isSelected, mark.outline.role == Outline::Role::Arrow);
    });
    return marks;
}

void ObjectMarks::draw(Sketch& sketch, bool all) {
    if (!marks_) {
        marks_ = gather();
    }
    drawWaves(sketch, all);
    for (const Mark& mark : *marks_) {
        if (!all && !mark.isSelected) {
            continue;
        }
        const float fade = mark.isSelected ? 0 : fade_.currentValue().toFloat();
        const QColor& colour = mark.pen.colour;
        context_.draw(sketch, mark.outline,
                      {palette::faded(colour, colour.alphaF() * std::lerp(1.0F, playingOpacity, fade)),
                       mark.pen.width});
        if (!mark.outline.label.empty() && fade < 1) {
            sketch.label(context_.toScene(mark.labelAt), toQString(mark.outline.label),
                         palette::faded(colour, 1 - fade));
        }
    }
    drawAgents(sketch);
}

void ObjectMarks::drawAgents(Sketch& sketch) const {
    const std::span<const ObjectId> agents = context_.document.selection().ofKind(ObjectKind::Agent);
    const View& view = context_.view;
    // The view already draws a ring round a single selected agent.
    for (std::size_t index = 0; context_.document.selection().size() > 1 && index < agents.size();
         index += agents.size() / maxMarked + 1) {
        const AgentPose* agent = view.frame()->find(AgentId{agents[index].index});
        if (agent != nullptr && agent->isStructure()) {
            StructureBox::of(view, *agent).outline(sketch, {palette::faded(palette::white, 0.55F), 1});
        } else if (agent != nullptr) {
            const QVector3D feet = view.toScene(agent->position);
            drawDiamond(sketch, feet, std::max(1.4F * agent->radius, 2 * view.camera().metresPerPixel(feet)),
                        {palette::faded(palette::white, 0.55F), 1});
        }
    }
}

void ObjectMarks::drawWaves(Sketch& sketch, bool all) const {
    const Scenario& scenario = context_.document.scenario();
    const Selection& selection = context_.document.selection();
    const std::vector<std::vector<Placement>>& waves = checker_->review().waves;
    for (std::uint32_t index = 0; checker_->isCurrent() && index < waves.size(); ++index) {
        const ObjectId spawner{ObjectKind::Spawner, index};
        const bool standsThere = context_.view.frame()->tick == 0 && scenario.spawners[index].start == 0 &&
                                 scenario.spawners[index].waves > 0 && !scenario.spawners[index].when;
        const bool wanted = selection.contains(spawner) || (all && context_.view.frame()->tick == 0 &&
                                                            !context_.document.hidden().contains(spawner));
        const std::size_t stride = waves[index].size() * waves.size() / maxMarked + 1;
        for (std::size_t member = 0; wanted && !standsThere && member < waves[index].size();
             member += stride) {
            const Placement& agent = waves[index][member];
            drawDiamond(sketch, context_.toScene(agent.position),
                        static_cast<float>(scenario.archetypeOf(agent).radius()),
                        {palette::team(scenario.teams, agent.team), 1});
        }
    }
}

} // namespace muster::editor
