#include "editor_ui/tools/sculpt_preview.h"

#include "core/bake/sculpt.h"
#include "core/world/world.h"
#include "editor_ui/viewport/palette.h"

namespace muster::editor {
namespace {

/// Along the longer side of the stroke.
constexpr int previewSquares = 48;

/// In the scene's coordinates, as the world's own terrain is.
Heightmap groundUnder(const SculptStroke& stroke, const World& world) {
    const auto [west, east] = std::ranges::minmax(stroke.path, {}, &Vec2d::x);
    const auto [south, north] = std::ranges::minmax(stroke.path, {}, &Vec2d::y);
    const Vec2d size{east.x - west.x + 2 * stroke.radius, north.y - south.y + 2 * stroke.radius};
    const double spacing = max(max(size.x, size.y) / previewSquares, stroke.radius / 8);
    Heightmap ground{static_cast<int>(std::ceil(size.x / spacing)) + 1,
                     static_cast<int>(std::ceil(size.y / spacing)) + 1,
                     as<float>(Vec2d{west.x - stroke.radius, south.y - stroke.radius} - world.origin().xy()),
                     as<float>(Vec2d{spacing, spacing}),
                     {}};
    ground.heights.resize(static_cast<std::size_t>(ground.columns) * ground.rows);
    const Heightmap& terrain = world.data().scenery->terrain;
    for (int index = 0; !terrain.empty() && index < std::ssize(ground.heights); ++index) {
        ground.heights[index] =
            terrain.heightAt(ground.vertex(index % ground.columns, index / ground.columns).xy());
    }
    return ground;
}

} // namespace

void drawSculptPreview(const ToolContext& context, const SculptStroke& stroke, Sketch& sketch,
                       Legend& readout) {
    // Metres. Ground that moves less is left unmarked.
    constexpr float minChange = 0.01F;
    const QVector3D sun = QVector3D(-0.5F, -0.6F, 0.6F).normalized();

    const World& world = *context.document.battle().world;
    const Heightmap before = groundUnder(stroke, world);
    Heightmap after = before;
    sculpt(after, stroke, world.origin().xy());
    float most = 0;
    for (int row = 0; row + 1 < after.rows; ++row) {
        for (int column = 0; column + 1 < after.columns; ++column) {
            float change = 0;
            const auto corner = [&](int east, int north) {
                const Vec3<float> moved = after.vertex(column + east, row + north);
                change = max(change, std::abs(moved.z - before.vertex(column + east, row + north).z));
                return toQt(moved);
            };
            const std::array corners{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
            if (change > minChange) {
                const float light = QVector3D::dotProduct(
                    QVector3D::normal(corners[2] - corners[0], corners[3] - corners[1]), sun);
                sketch.fill(corners, palette::faded(
                                         palette::accent.darker(static_cast<int>(220 - 130 * light)), 0.5F));
                sketch.outline(corners, {palette::faded(palette::white, 0.25F), 1});
            }
            most = max(most, change);
        }
    }
    readout.note = View::tr("The ground moves by up to %1 m").arg(most, 0, 'f', 1);
}

} // namespace muster::editor
