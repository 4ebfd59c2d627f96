#include "editor_ui/viewport/map_model.h"

#include "editor_ui/viewport/palette.h"

namespace muster::editor {
namespace {

/// Empty for plain ground.
std::optional<QColor> colourOfArea(const WorldData& world, Column column) {
    const std::vector<Cell>& cells = world.tiles[indexOf(world.lattice.tileOf(column))]->cells;
    if (cells.empty() || cells[slotOf(column, 0)].area == AreaId::Plain) {
        return std::nullopt;
    }
    const std::string& kind = world.areas.at(indexOf(cells[slotOf(column, 0)].area)).name;
    if (kind == "water") {
        return palette::water;
    }
    if (kind == "road") {
        return palette::road;
    }
    return kind == "mud" ? palette::mud : palette::otherArea;
}

void addLevel(LitMesh& floor, const Box2x& bounds, std::array<Vec2x, 4> corners, const QColor& colour) {
    const auto at = [&](int corner) { return toQt(bounds.nearestTo(corners.at(corner))); };
    floor.addFace({at(0), at(1), at(2), at(3)}, withGrid(colour, 1), upward);
}

std::array<Vec2x, 4> cornersOf(const Box2x& box) {
    return {{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
}

/// A strip for each run of cells of one kind.
void addAreas(LitMesh& floor, const WorldData& world) {
    const Lattice& lattice = world.lattice;
    for (int y = 0; world.areas.size() > 1 && y < lattice.columns().y; ++y) {
        for (int from = 0, to = 0; from < lattice.columns().x; from = to) {
            const std::optional<QColor> colour = colourOfArea(world, {from, y});
            while (to < lattice.columns().x && colourOfArea(world, {to, y}) == colour) {
                ++to;
            }
            if (colour) {
                addLevel(floor, lattice.bounds(),
                         cornersOf({lattice.cornerOf({from, y}), lattice.cornerOf({to, y + 1})}), *colour);
            }
        }
    }
}

/// Of walls, and of boxes, ramps and bridges.
void addShadows(LitMesh& floor, const World& world) {
    const QColor shade = palette::ground.darker(135);
    const auto cast = [](Vec2x point, Fixed height) {
        // Away from the sun of common.glsl, for each metre of height.
        return point + Vec2x{0.57, 0.72} * clamp(height, 0, 30);
    };
    for (const Edge& edge : world.data().edges) {
        if (edge.gate == GateId::None && dot(leftOf(unit(edge.to - edge.from)), cast({}, 1)) > 0) {
            addLevel(floor, world.bounds(),
                     {cast(edge.from, edge.bottom), cast(edge.to, edge.bottom), cast(edge.to, edge.top),
                      cast(edge.from, edge.top)},
                     shade);
        }
    }
    // A whole level would be drawn twice over, for shadows that its own floors hide.
    constexpr std::size_t maxTriangles = 20'000;
    const TriangleMesh& mesh = world.data().scenery->mesh;
    if (mesh.triangles.size() > maxTriangles) {
        return;
    }
    for (const auto& [a, b, c] : mesh.triangles) {
        const auto at = [&](std::uint32_t vertex) {
            const Vec3x point = as<Fixed>(mesh.vertices[vertex]);
            return toQt(world.bounds().nearestTo(cast(world.bounds().nearestTo(point.xy()), point.z)));
        };
        if (QVector3D::crossProduct(at(b) - at(a), at(c) - at(a)).z() > 0) {
            floor.addFace({at(a), at(b), at(c)}, withGrid(shade, 1), upward);
        }
    }
}

void addFloor(LitMesh& floor, const World& world) {
    addLevel(floor, world.bounds(), cornersOf(world.bounds()), palette::ground);
    addAreas(floor, world.data());
    addShadows(floor, world);
}

void addTerrain(LitMesh& mesh, const WorldData& world) {
    const Heightmap& terrain = world.scenery->terrain;
    // A finer heightmap is drawn from every few samples.
    constexpr int maxSquares = 1'024;
    const int stride = (std::max(terrain.columns, terrain.rows) - 2) / maxSquares + 1;
    const int columns = (terrain.columns - 2) / stride + 2;
    const int rows = (terrain.rows - 2) / stride + 2;
    const auto at = [&](int column, int row) {
        return terrain.vertex(std::clamp(column * stride, 0, terrain.columns - 1),
                              std::clamp(row * stride, 0, terrain.rows - 1));
    };
    const auto [lowest, highest] = std::ranges::minmax(terrain.heights);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Vec3<float> position = at(column, row);
            const QVector3D normal = QVector3D::normal(toQt(at(column + 1, row) - at(column - 1, row)),
                                                       toQt(at(column, row + 1) - at(column, row - 1)));
            const double altitude = (position.z - lowest) / std::max(highest - lowest, 30.0F);
            const QColor colour =
                colourOfArea(world, world.lattice.columnAt(as<Fixed>(position.xy())))
                    .value_or(palette::along(palette::Ramp::Land, 0.7 * altitude + 0.8 * (1 - normal.z())));
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back({toQt(position), normal, withGrid(colour, 0.6F)});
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
        addTerrain(model.structure, world.data());
    }
    if (!scenery.mesh.vertices.empty()) {
        const auto [low, high] = std::ranges::minmax(scenery.mesh.vertices, {}, &Vec3<float>::z);
        addMesh(model.structure, scenery.mesh, low.z, high.z);
    }
    for (const Solid& solid : world.data().solids) {
        model.extent.add(toQt(withHeight(world.bounds().nearestTo(solid.outline.front()), solid.top)));
    }
    for (const LitMesh* mesh : {&model.floor, &model.structure}) {
        for (const LitVertex& vertex : mesh->vertices) {
            model.extent.add(vertex.position);
        }
    }
    return model;
}

} // namespace muster::editor
