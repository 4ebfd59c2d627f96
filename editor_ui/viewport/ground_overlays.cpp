#include "editor_ui/viewport/ground_overlays.h"

#include "core/world/nav_mesh.h"
#include "core/world/world.h"
#include "editor_ui/document/qt_strings.h"

namespace muster::editor {
namespace {

constexpr QVector3D offGround{0, 0, 0.04F};

/// Covers each cell with the colour that `colourOf` gives it.
void paintCells(const View& view, Sketch& sketch, const std::function<QColor(const GroundCell&)>& colourOf) {
    const CellPicture* picture = view.frame()->cells.get();
    if (picture == nullptr) {
        return;
    }
    const double half = picture->spacing / 2;
    for (const GroundCell& cell : picture->cells) {
        const auto corner = [&](double x, double y) {
            const Vec2d offset{x, y};
            return view.toScene(cell.centre + withHeight(offset, dot(offset, cell.gradient) + half / 8)) +
                   offGround;
        };
        sketch.fill(
            std::array{corner(-half, -half), corner(half, -half), corner(half, half), corner(-half, half)},
            palette::faded(colourOf(cell), 0.6F));
    }
}

/// The navmesh is baked without structures, so the ground that each takes from a walker is drawn over it.
void paintFootprints(const World& world, Sketch& sketch) {
    const auto margin = as<float>(Body{}.radius);
    world.footprints().forEachIn(world.bounds(), [&](const SharedFootprint& footprint) {
        const std::vector<Vec2x>& outline = footprint->outline;
        const bool isGate = gateOf(footprint->id) != GateId::None;
        const Fixed floor =
            isGate ? world.place(outline.front(), footprint->bottom, Body{}).z : footprint->bottom;
        std::vector<QVector3D> corners;
        for (std::size_t index = 0; index < outline.size(); ++index) {
            const auto awayFrom = [&](std::size_t other) {
                return toQt(outline[index] - outline[other % outline.size()]).normalized();
            };
            // At a right angle this moves both sides out by the margin.
            const QVector3D outward = awayFrom(index + 1) + awayFrom(index + outline.size() - 1);
            corners.push_back(toQt(withHeight(outline[index], floor)) + outward * margin + 5 * offGround);
        }
        // A gate may have any outline, and only a convex one can be filled.
        if (!isGate) {
            sketch.fill(corners, palette::faded(palette::red, 0.6F));
        }
        sketch.outline(corners, {palette::red, 1});
    });
}

Legend scaleLegend(palette::Ramp ramp, const QString& low, const QString& high) {
    Legend legend;
    legend.scale = {ramp, low, high};
    return legend;
}

} // namespace

Legend drawFlow(const View& view, Sketch& sketch) {
    const FlowPicture* flow = view.frame()->flow.get();
    if (flow == nullptr || flow->arrows.empty()) {
        Legend legend;
        const MoveRecord* move = view.frame()->move();
        if (flow != nullptr && (move == nullptr || move->direction.mode == NavigationMode::FlowField)) {
            legend.note = View::tr("None of the field is in view");
        } else {
            legend.note = view.frame()->explanation ? View::tr("This agent follows no field")
                                                    : View::tr("No agent follows a field");
        }
        return legend;
    }
    const auto [nearest, farthest] = std::ranges::minmax(flow->arrows, {}, &FlowArrow::distance);
    const double span = std::max(farthest.distance - nearest.distance, 1.0);
    for (const FlowArrow& arrow : flow->arrows) {
        const QVector3D centre = view.toScene(arrow.position + Vec3d{0, 0, flow->spacing / 10});
        const QVector3D half = toQt(arrow.direction * (0.3 * flow->spacing));
        const QColor colour =
            palette::along(palette::Ramp::Cool, (farthest.distance - arrow.distance) / span);
        sketch.arrow(centre - half, centre + half, 0.7F * half.length(),
                     {palette::faded(colour, 0.85F), 1.2F});
    }
    Legend legend = scaleLegend(palette::Ramp::Cool, View::tr("%1 m").arg(qRound(farthest.distance)),
                                View::tr("%1 m").arg(qRound(nearest.distance)));
    legend.note = View::tr("to the goal of agent %1").arg(indexOf(flow->agent));
    return legend;
}

Legend drawNavMesh(const View& view, Sketch& sketch) {
    // The navmesh only approximates the ground, and would dip under it.
    const auto lifted = [](Vec3<float> point) { return toQt(point) + 4 * offGround; };
    const std::vector<NavPolygon> polygons = navPolygons(view.frame()->battle->world->data());
    for (const NavPolygon& polygon : polygons) {
        const QColor& open = polygon.area == AreaId::Plain ? palette::green : palette::pink;
        const QColor& colour = polygon.underGate ? palette::yellow : open;
        for (const auto& [a, b, c] : polygon.triangles) {
            sketch.fill(std::array{lifted(a), lifted(b), lifted(c)}, palette::faded(colour, 0.28F));
        }
        std::vector<QVector3D> corners;
        std::ranges::transform(polygon.outline, std::back_inserter(corners), lifted);
        sketch.outline(corners, {palette::faded(colour, 0.55F), 1});
    }
    paintFootprints(*view.frame()->world, sketch);
    Legend legend;
    legend.keys = {{Legend::Mark::Patch, palette::green, View::tr("plain")},
                   {Legend::Mark::Patch, palette::pink, View::tr("other area")},
                   {Legend::Mark::Patch, palette::yellow, View::tr("gate")},
                   {Legend::Mark::Patch, palette::red, View::tr("built on or shut")}};
    legend.note = View::tr("%L1 polygons").arg(polygons.size());
    return legend;
}

Legend drawClearance(const View& view, Sketch& sketch) {
    constexpr double widest = 4;
    Legend legend = scaleLegend(palette::Ramp::Cool, View::tr("%1 m or more").arg(widest), View::tr("0 m"));
    if (const auto& picture = view.frame()->cells) {
        paintCells(view, sketch, [&](const GroundCell& cell) {
            return cell.clearance < picture->radius
                       ? palette::red
                       : palette::along(palette::Ramp::Cool, 1 - cell.clearance / widest);
        });
        legend.keys = {{Legend::Mark::Patch, palette::red,
                        View::tr("no room for %1").arg(toQString(picture->archetype))}};
    }
    return legend;
}

Legend drawSlope(const View& view, Sketch& sketch) {
    constexpr double steepest = 60;
    paintCells(view, sketch, [](const GroundCell& cell) {
        return palette::along(palette::Ramp::Hot, cell.slopeDegrees / steepest);
    });
    return scaleLegend(palette::Ramp::Hot, View::tr("0°"), View::tr("%1° or more").arg(steepest));
}

Legend drawCost(const View& view, Sketch& sketch) {
    const CellPicture* picture = view.frame()->cells.get();
    const double maxCost = std::max(picture != nullptr ? picture->maxCost : 0, 2.0);
    paintCells(view, sketch, [&](const GroundCell& cell) {
        return cell.cost > 0 ? palette::along(palette::Ramp::Cool, cell.cost / maxCost) : palette::red;
    });
    Legend legend = scaleLegend(palette::Ramp::Cool, "0", View::tr("%1 a metre").arg(maxCost, 0, 'g', 3));
    if (picture != nullptr) {
        legend.keys = {{Legend::Mark::Patch, palette::red,
                        View::tr("forbidden to %1").arg(toQString(picture->archetype))}};
    }
    return legend;
}

} // namespace muster::editor
