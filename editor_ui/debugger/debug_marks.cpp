#include "editor_ui/debugger/debug_marks.h"

#include "editor_ui/debugger/agent_mark.h"
#include "editor_ui/debugger/ghost_marks.h"
#include "editor_ui/panels/number_text.h"

#include <QMatrix4x4>

#include <ranges>

namespace muster::editor {
namespace {

using KeyMark = Legend::Mark;

/// Past this many in view, only every second or third is drawn.
constexpr std::size_t maxCrowdMarks = 5000;

Legend titled(const QString& title, std::vector<Legend::Key> keys, const QString& note = {}) {
    return {title, std::nullopt, std::move(keys), note};
}

/// Marks those that are in view.
void markCrowd(const View& view, Sketch& sketch, std::vector<const AgentPose*> agents, const QColor& colour) {
    const QMatrix4x4 toClip = view.camera().worldToClip();
    std::erase_if(agents, [&](const AgentPose* agent) {
        const QVector4D clip = toClip * QVector4D(view.toScene(agent->position), 1);
        return std::max(std::abs(clip.x()), std::abs(clip.y())) > clip.w();
    });
    for (std::size_t index = 0; index < agents.size(); index += agents.size() / maxCrowdMarks + 1) {
        markAgent(view, sketch, *agents[index], {colour, 1.2F}, 0.2F);
    }
}

struct HeatWords {
    const char* title = nullptr;
    /// The amount, with its unit.
    const char* amount = nullptr;
    int decimals = 0;
};

constexpr HeatWords heatWordsOf(HeatKind kind) {
    switch (kind) {
    case HeatKind::Density:
        return {"Density", "%1 a m²", 2};
    case HeatKind::Waiting:
        return {"Waiting", "%1 s"};
    case HeatKind::Deaths:
        return {"Deaths", "%1"};
    }
    return {};
}

Legend drawHeat(const HeatPicture& heat, const View& view, int tickRate, Sketch& sketch) {
    double hottest = 0;
    for (const HeatCell& cell : heat.cells) {
        hottest = std::max(hottest, cell.value);
    }
    const auto half = static_cast<float>(heat.cellSize / 2);
    for (const HeatCell& cell : heat.cells) {
        const QVector3D centre = view.toScene(cell.centre);
        sketch.fill(std::array{centre + QVector3D(-half, -half, 0), centre + QVector3D(half, -half, 0),
                               centre + QVector3D(half, half, 0), centre + QVector3D(-half, half, 0)},
                    palette::faded(palette::along(palette::Ramp::Hot, cell.value / hottest), 0.55F));
    }
    const HeatWords words = heatWordsOf(heat.kind);
    const QString range = View::tr("from %1 to %2")
                              .arg(minutesAndSeconds(heat.range.first / tickRate),
                                   minutesAndSeconds(heat.range.last / tickRate));
    Legend legend =
        titled(View::tr(words.title), {}, heat.cells.empty() ? View::tr("none %1").arg(range) : range);
    if (!heat.cells.empty()) {
        legend.scale = {palette::Ramp::Hot, "0", View::tr(words.amount).arg(hottest, 0, 'f', words.decimals)};
    }
    return legend;
}

/// A teleport is a ring at each end, with nothing between them.
void drawTrailStep(const View& view, Sketch& sketch, const std::array<Vec3d, 2>& ends, bool isTeleport,
                   const Pen& pen) {
    constexpr float ringPixels = 5;
    if (!isTeleport) {
        sketch.line(view.toScene(ends[0]), view.toScene(ends[1]), pen);
        return;
    }
    for (const Vec3d end : ends) {
        sketch.ring(view.toScene(end), ringPixels * view.camera().metresPerPixel(view.toScene(end)), pen);
    }
}

Legend drawTrail(const Debugger& debugger, Sketch& sketch) {
    const View& view = debugger.view;
    const Tick now = view.frame()->tick;
    const std::optional<AgentId> agent = debugger.run.agent();
    if (!agent) {
        return titled(View::tr("Trail"), {}, View::tr("Click an agent"));
    }
    const std::vector<Tick> teleports = view.frame()->runs.latest()->monitor->teleportsOf(*agent);
    bool showsTeleport = false;
    const Tick reach = Trail::seconds * debugger.run.tickRate();
    Trail::Places places = debugger.trail.places();
    // The trace knows when the agent was held up, and has the ticks whose frames have been thinned out.
    std::map<Tick, bool> heldUp;
    const Tick divergedAt = view.frame()->runs.latest()->monitor->divergedAt().value_or(now + reach + 1);
    for (const auto& [start, piece] : debugger.prefetcher.trace()) {
        for (const TraceSample& sample : piece->samples) {
            if (std::abs(sample.tick - now) <= reach && sample.tick < divergedAt) {
                places[sample.tick] = sample.position;
                heldUp[sample.tick] = sample.heldUp;
            }
        }
    }
    std::optional<Vec3d> before;
    for (Tick tick = now - reach; tick <= now + reach; ++tick) {
        const std::optional<Vec3d> place = places[tick];
        if (const std::optional<Vec3d> from = std::exchange(before, place); from && place) {
            const bool isTeleport = std::ranges::binary_search(teleports, tick);
            showsTeleport = showsTeleport || isTeleport;
            const QColor& walked = heldUp[tick] ? palette::red : palette::white;
            const QColor& colour = isTeleport ? palette::pink : walked;
            drawTrailStep(view, sketch, {*from, *place}, isTeleport,
                          tick <= now ? Pen{colour, 2.5F} : Pen{palette::faded(colour, 0.45F)});
        }
    }
    Legend legend =
        titled(View::tr("Trail"), {{KeyMark::Line, palette::white, View::tr("last %1 s").arg(Trail::seconds)},
                                   {KeyMark::Line, palette::muted, View::tr("next %1 s").arg(Trail::seconds)},
                                   {KeyMark::Line, palette::red, View::tr("held up")}});
    if (showsTeleport) {
        legend.keys.push_back({KeyMark::Ring, palette::pink, View::tr("teleported from, and to")});
    }
    return legend;
}

void drawWallPlane(const View& view, Sketch& sketch, const WallRecord& wall, double height, const Pen& pen) {
    const QVector3D point = view.toScene(withHeight(wall.point, height));
    const QVector3D along = toQt(leftOf(wall.normal));
    sketch.line(point - along, point + along, pen);
}

Legend drawJam(const WaitChain& jam, const View& view, Sketch& sketch) {
    const auto placeOf = [&](std::size_t link) { return view.toScene(jam.links[link].position); };
    const std::size_t last = jam.links.size() - 1;
    const float head = 9 * view.camera().metresPerPixel(placeOf(0));
    for (const Pen& pen : {Pen{palette::frame, 5}, Pen{palette::yellow, 2.5F}}) {
        for (std::size_t link = 0; link < last; ++link) {
            sketch.arrow(placeOf(link), placeOf(link + 1), head, pen);
        }
        if (jam.root == JamRoot::Cycle) {
            sketch.arrow(placeOf(last), placeOf(jam.cycleStart), head, pen);
        }
    }
    if (jam.wall) {
        drawWallPlane(view, sketch, *jam.wall, jam.links[last].position.z, {palette::red, 3});
    }
    for (const WaitLink& link : std::span(jam.links).subspan(jam.cycleStart)) {
        if (const AgentPose* agent = view.frame()->find(link.agent)) {
            sketch.ring(view.toScene(agent->position), agent->radius + head / 2, {palette::red, 3});
        }
    }
    return titled(View::tr("Jam"), {{KeyMark::Arrow, palette::yellow, View::tr("waits for")},
                                    {KeyMark::Ring, palette::red, View::tr("its root")}});
}

void drawHighlight(const HighlightTarget& target, const View& view, Sketch& sketch) {
    const Frame& frame = *view.frame();
    const auto ring = [&](Vec3d place, float radius) {
        const QVector3D centre = view.toScene(place);
        for (const Pen& pen : {Pen{palette::frame, 6}, Pen{palette::accent, 3}}) {
            sketch.ring(centre, radius + 5 * view.camera().metresPerPixel(centre), pen);
        }
    };
    if (const auto* id = std::get_if<AgentId>(&target); id != nullptr && frame.find(*id) != nullptr) {
        ring(frame.find(*id)->position, frame.find(*id)->radius);
    } else if (const auto* place = std::get_if<Vec3d>(&target)) {
        ring(*place, 0);
    } else if (const auto* wall = std::get_if<WallRecord>(&target);
               wall != nullptr && frame.move() != nullptr) {
        drawWallPlane(view, sketch, *wall, frame.move()->position.z, {palette::accent, 5});
    }
}

} // namespace

void drawDebugMarks(const Debugger& debugger, Sketch& sketch, std::vector<Legend>& legends) {
    const View& view = debugger.view;
    const Frame& frame = *view.frame();
    if (const std::optional<HeatPicture>& heat = debugger.heat()) {
        legends.push_back(drawHeat(*heat, view, debugger.run.tickRate(), sketch));
    }
    if (frame.runs.other) {
        legends.push_back(drawGhosts(view, sketch));
    }
    if (!debugger.found().empty()) {
        std::vector<const AgentPose*> found;
        std::ranges::transform(debugger.found(), std::back_inserter(found),
                               [&](AgentId id) { return frame.find(id); });
        std::erase(found, nullptr);
        markCrowd(view, sketch, std::move(found), palette::yellow);
        legends.push_back(titled(View::tr("Find"), {{KeyMark::Ring, palette::yellow, View::tr("match")}}));
    }
    if (debugger.trail.isShown()) {
        legends.push_back(drawTrail(debugger, sketch));
    }
    if (frame.details.jam && (frame.details.jam->links.size() > 1 || frame.details.jam->wall)) {
        legends.push_back(drawJam(*frame.details.jam, view, sketch));
    }
    drawHighlight(debugger.highlight.target(), view, sketch);
    if (const std::optional<Debugger::PickRequest>& pickRequest = debugger.pickRequest()) {
        Legend legend = titled(pickRequest->prompt, {}, View::tr("Click the map, or press Esc"));
        if (pickRequest->preview && pickRequest->pointer) {
            legend.note.clear();
            pickRequest->preview(*pickRequest->pointer, sketch, legend);
        }
        legends.push_back(legend);
    }
    if (debugger.forks.isDriving()) {
        legends.push_back(titled(View::tr("Driving"), {}, View::tr("Arrows or W, A, S, D; Esc lets go")));
    }
}

} // namespace muster::editor
