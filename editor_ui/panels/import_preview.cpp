#include "editor_ui/panels/import_preview.h"

#include "core/bake/grid_file.h"
#include "core/bake/heightmap_file.h"
#include "core/bake/mesh_file.h"
#include "core/bake/raw_layout.h"
#include "editor_ui/viewport/palette.h"

#include <QPainter>

namespace muster::editor {
namespace {

/// A grid or a heightmap is drawn from this many samples each way, which is about a pixel each.
constexpr int previewSamples = 160;

PlacedMesh heightFieldMeshOf(Vec2d size, const std::function<double(double east, double south)>& heightAt) {
    PlacedMesh mesh;
    for (std::uint32_t row = 0; row <= previewSamples; ++row) {
        for (std::uint32_t column = 0; column <= previewSamples; ++column) {
            const Vec2d share = Vec2d{static_cast<double>(column), static_cast<double>(row)} / previewSamples;
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back({size.x * share.x, size.y * share.y, heightAt(share.x, 1 - share.y)});
            if (const std::uint32_t south = here - previewSamples - 1; row > 0 && column > 0) {
                mesh.triangles.insert(mesh.triangles.end(),
                                      {{south - 1, south, here - 1}, {south, here, here - 1}});
            }
        }
    }
    return mesh;
}

/// Each `meshOf` may complete `source`, and add to `hints`.
PlacedMesh meshOf(const GridSource& source, const std::string& bytes, const ImportRequest& /*request*/,
                  Problems& /*hints*/) {
    const GridFile grid = parseGrid(bytes);
    return heightFieldMeshOf(
        {grid.columns * source.cellSize, grid.rows * source.cellSize}, [&](double east, double south) {
            return grid.isWall(qRound(east * (grid.columns - 1)), qRound((1 - south) * (grid.rows - 1)))
                       ? source.height
                       : 0;
        });
}

PlacedMesh meshOf(TerrainSource& source, const std::string& bytes, const ImportRequest& request,
                  Problems& hints) {
    if (isRawHeightmap(source.file.path)) {
        const RawLayout layout = likeliestLayout(bytes, source);
        source.columns = layout.columns;
        source.rows = layout.rows;
        source.byteOrder = layout.order;
    }
    const HeightmapFile file = parseHeightmap(bytes, source);
    hints = file.warnings;
    if (request.width || request.depth) {
        const double aspect = (file.rows - 1.0) / (file.columns - 1);
        const auto following = [](double metres) {
            return std::clamp(std::round(metres * 100) / 100, 1.0, limits::mapExtent);
        };
        source.size = Vec2d{request.width.value_or(following(request.depth.value_or(0) / aspect)),
                            request.depth.value_or(following(request.width.value_or(0) * aspect))};
    }
    return heightFieldMeshOf(terrainSize(source, file), [&](double east, double south) {
        const std::size_t sample = static_cast<std::size_t>(qRound(south * (file.rows - 1))) * file.columns +
                                   qRound(east * (file.columns - 1));
        return std::lerp(source.heights.low, source.heights.high, file.samples[sample] / 65535.0);
    });
}

PlacedMesh meshOf(const MeshSource& source, const std::string& bytes, const ImportRequest& request,
                  Problems& hints) {
    const MeshScene scene = readMesh(source.file.path, bytes);
    PlacedMesh mesh = positioned(scene, source);
    hints = meshHints(source, mesh, request.isOnlyGround);
    hints.insert(hints.end(), scene.warnings.begin(), scene.warnings.end());
    return mesh;
}

/// `look` gives a vertex's place across and up the picture, and how near the eye it is.
void paintView(QPainter& painter, const PlacedMesh& mesh, const QRectF& area, double scale, Interval heights,
               const std::function<Vec3d(Vec3d)>& look) {
    constexpr std::size_t maxTriangles = 200'000;
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t index = 0; index < mesh.triangles.size();
         index += mesh.triangles.size() / maxTriangles + 1) {
        const auto [a, b, c] = mesh.triangles[index];
        order.emplace_back(look(mesh.vertices[a] + mesh.vertices[b] + mesh.vertices[c]).z, index);
    }
    std::ranges::sort(order);
    for (const auto& [nearness, index] : order) {
        const auto [a, b, c] = mesh.triangles[index];
        const Vec3d normal = areaNormal(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
        const double light =
            std::abs(0.4 * normal.x - 0.3 * normal.y + 0.85 * normal.z) / max(length(normal), 1e-12);
        const double altitude = (mesh.vertices[a].z - heights.low) / max(heights.high - heights.low, 1e-6);
        const QColor colour =
            palette::along(palette::Ramp::Land, 0.15 + 0.85 * altitude).darker(170 - qRound(80 * light));
        QPolygonF corners;
        for (const std::uint32_t corner : {a, b, c}) {
            const Vec3d seen = look(mesh.vertices[corner]);
            corners.append(area.center() + QPointF(seen.x, -seen.y) * scale);
        }
        painter.setPen(colour);
        painter.setBrush(colour);
        painter.drawConvexPolygon(corners);
    }
}

/// Sets the picture and the size.
void drawPreview(ImportPreview& preview, PlacedMesh mesh) {
    const auto rangeOf = [&](double Vec3d::* axis) {
        const auto [low, high] = std::ranges::minmax(mesh.vertices, {}, axis);
        return Interval{low.*axis, high.*axis};
    };
    const Vec3d low{rangeOf(&Vec3d::x).low, rangeOf(&Vec3d::y).low, rangeOf(&Vec3d::z).low};
    const Vec3d size = Vec3d{rangeOf(&Vec3d::x).high, rangeOf(&Vec3d::y).high, rangeOf(&Vec3d::z).high} - low;
    for (Vec3d& vertex : mesh.vertices) {
        vertex = vertex - low - size * 0.5;
    }
    QImage picture(previewSize, QImage::Format_RGB32);
    picture.fill(palette::field);
    QPainter painter(&picture);
    const QRectF above(0, 20, previewSize.width() / 2.0, previewSize.height() - 24);
    const QRectF south = above.translated(above.width(), 0);
    constexpr double soldier = 1.8;
    const double scale = (above.height() - 8) / std::max({size.x, size.y, size.z, 2 * soldier});
    const Interval heights{-size.z / 2, size.z / 2};
    paintView(painter, mesh, above, scale, heights, [](Vec3d at) { return at; });
    paintView(painter, mesh, south, scale, heights, [](Vec3d at) { return Vec3d{at.x, at.z, -at.y}; });
    const QPointF feet = south.center() + QPointF(0, size.z / 2 * scale);
    painter.setPen(QPen(palette::orange, max(0.6 * scale, 2.0), Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(feet, feet - QPointF(0, max(soldier * scale, 1.0)));
    // On a large map the soldier is a speck.
    if (soldier * scale < 6) {
        painter.setPen(palette::orange);
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(feet, 8, 8);
    }
    painter.drawText(south, Qt::AlignHCenter | Qt::AlignBottom,
                     QObject::tr("The orange mark is a soldier, 1.8 m tall"));
    painter.setPen(palette::muted);
    painter.drawText(above.translated(0, -17), Qt::AlignHCenter, QObject::tr("From above"));
    painter.drawText(south.translated(0, -17), Qt::AlignHCenter, QObject::tr("From the south"));
    painter.end();
    preview.picture = picture;
    preview.size = size;
}

} // namespace

ImportPreview previewImport(const ImportRequest& request) {
    ImportPreview preview;
    preview.source = request.source;
    PlacedMesh mesh = std::visit(
        [&](auto& each) {
            return blamingFile(each.file.path, [&] {
                return meshOf(each, readMapFile(each.file.path), request, preview.hints);
            });
        },
        preview.source);
    preview.units = mesh.units;
    drawPreview(preview, std::move(mesh));
    return preview;
}

} // namespace muster::editor
