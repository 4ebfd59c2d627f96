#include "editor_ui/viewport/map_model.h"

#include "core/world/triangulate.h"
#include "editor_ui/viewport/palette.h"

namespace muster::editor {
namespace {

/// A vertex's alpha is how strongly the grid shows on it.
Rgba withGrid(const QColor& colour, float strength) {
    return toRgba(palette::faded(colour, strength));
}

QVector3D raised(Vec2x corner, float height) {
    return toQt(corner) + upward * height;
}

void addPrism(LitMesh& mesh, const std::vector<Vec2x>& outline, float bottom, float top,
              const QColor& colour) {
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Vec2x from = outline[corner];
        const Vec2x to = outline[(corner + 1) % outline.size()];
        mesh.addFace({raised(from, bottom), raised(to, bottom), raised(to, top), raised(from, top)},
                     withGrid(colour, 0));
        // Walls darken toward their feet, where less of the sky is seen.
        mesh.vertices.end()[-4].colour = mesh.vertices.end()[-3].colour = withGrid(colour.darker(150), 0);
    }
    for (const auto& [a, b, c] : triangulate(outline)) {
        mesh.addFace({raised(outline[a], top), raised(outline[b], top), raised(outline[c], top)},
                     withGrid(colour, 0), upward);
    }
}

void addFloor(LitMesh& floor, const World& world) {
    const Box2x& bounds = world.bounds();
    const auto addLevel = [&](std::array<Vec2x, 4> corners, const QColor& colour) {
        const auto at = [&](int corner) { return toQt(bounds.nearestTo(corners.at(corner))); };
        floor.addFace({at(0), at(1), at(2), at(3)}, withGrid(colour, 1), upward);
    };
    addLevel({{bounds.low, {bounds.high.x, bounds.low.y}, bounds.high, {bounds.low.x, bounds.high.y}}},
             palette::ground);
    // Away from the sun of common.glsl, for each metre of height.
    constexpr Vec2x shadow{0.57, 0.72};
    for (const Edge& edge : world.data().edges) {
        if (edge.gate == GateId::None && dot(leftOf(unit(edge.to - edge.from)), shadow) > 0) {
            const Vec2x near = shadow * max(edge.bottom, 0);
            const Vec2x far = shadow * clamp(edge.top, 0, 30);
            addLevel({edge.from + near, edge.to + near, edge.to + far, edge.from + far},
                     palette::ground.darker(135));
        }
    }
}

void addTerrain(LitMesh& mesh, const Heightmap& terrain) {
    const auto [lowest, highest] = std::ranges::minmax(terrain.heights);
    const auto at = [&](int column, int row) {
        return toQt(
            terrain.vertex(std::clamp(column, 0, terrain.columns - 1), std::clamp(row, 0, terrain.rows - 1)));
    };
    const auto columns = static_cast<std::uint32_t>(terrain.columns);
    for (int row = 0; row < terrain.rows; ++row) {
        for (int column = 0; column < terrain.columns; ++column) {
            const QVector3D position = at(column, row);
            const QVector3D normal = QVector3D::normal(at(column + 1, row) - at(column - 1, row),
                                                       at(column, row + 1) - at(column, row - 1));
            const double altitude = (position.z() - lowest) / std::max(highest - lowest, 10.0F);
            const QColor colour =
                palette::along(palette::Ramp::Land, 0.6 * altitude + 1.2 * (1 - normal.z()));
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back({position, normal, withGrid(colour, 0.6F)});
            if (row > 0 && column > 0) {
                const std::uint32_t south = here - columns;
                mesh.indices.insert(mesh.indices.end(), {south - 1, south, here - 1, south, here, here - 1});
            }
        }
    }
}

void addMesh(LitMesh& mesh, const TriangleMesh& source, float lowest, float highest) {
    for (const auto& [a, b, c] : source.triangles) {
        mesh.addFace({toQt(source.vertices[a]), toQt(source.vertices[b]), toQt(source.vertices[c])},
                     withGrid(palette::wall, 0));
        // Floors take the colour of their height, which tells storeys apart from above.
        for (LitVertex& vertex : std::span(mesh.vertices).last(3)) {
            if (vertex.normal.z() > 0.6F) {
                const double altitude = (vertex.position.z() - lowest) / std::max(highest - lowest, 10.0F);
                vertex.colour = withGrid(palette::along(palette::Ramp::Land, 0.85 * altitude), 1);
            }
        }
    }
}

} // namespace

MapModel modelOf(const World& world) {
    const Scenery& scenery = *world.data().scenery;
    MapModel model;
    if (scenery.groundPlane) {
        addFloor(model.floor, world);
    }
    if (!scenery.terrain.empty()) {
        addTerrain(model.structure, scenery.terrain);
    }
    if (!scenery.mesh.vertices.empty()) {
        const auto [low, high] = std::ranges::minmax(scenery.mesh.vertices, {}, &Vec3<float>::z);
        addMesh(model.structure, scenery.mesh, low.z, high.z);
    }
    for (const Solid& solid : world.data().solids) {
        model.extent.add(raised(world.bounds().nearestTo(solid.outline.front()), as<float>(solid.top)));
    }
    for (const LitMesh* mesh : {&model.floor, &model.structure}) {
        for (const LitVertex& vertex : mesh->vertices) {
            model.extent.add(vertex.position);
        }
    }
    return model;
}

LitMesh wallsOf(const World& world, GateSet open, float cutHeight) {
    constexpr float sill = 0.06F;
    LitMesh mesh;
    for (const Solid& solid : world.data().solids) {
        const auto bottom =
            as<float>(world.data().scenery->groundPlane ? max(solid.bottom, 0) : solid.bottom);
        auto top = as<float>(solid.top);
        if (open.has(solid.gate)) {
            top = as<float>(world.place(solid.outline.front(), solid.bottom, Body{}).z) + sill;
        }
        // Just under the cut, or rounding would nibble at the lid.
        if (top = std::min(top, cutHeight - 0.01F); top > bottom) {
            addPrism(mesh, solid.outline, bottom, top,
                     solid.gate == GateId::None ? palette::wall : palette::gate);
        }
    }
    return mesh;
}

std::optional<float> castRay(const LitMesh& mesh, const Ray& ray, float cutHeight) {
    std::optional<float> nearest;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        // Moller and Trumbore's test, with the division put off until there is a hit.
        const QVector3D a = mesh.vertices[mesh.indices[first]].position;
        const QVector3D toB = mesh.vertices[mesh.indices[first + 1]].position - a;
        const QVector3D toC = mesh.vertices[mesh.indices[first + 2]].position - a;
        const QVector3D across = QVector3D::crossProduct(ray.direction, toC);
        const float area = QVector3D::dotProduct(toB, across);
        const float u = QVector3D::dotProduct(ray.origin - a, across);
        if (area <= 0 || u < 0 || u > area) {
            continue;
        }
        const QVector3D along = QVector3D::crossProduct(ray.origin - a, toB);
        const float v = QVector3D::dotProduct(ray.direction, along);
        const float distance = QVector3D::dotProduct(toC, along) / area;
        if (v >= 0 && u + v <= area && distance > 0 && distance < nearest.value_or(farAway) &&
            ray.at(distance).z() <= cutHeight) {
            nearest = distance;
        }
    }
    return nearest;
}

} // namespace muster::editor
