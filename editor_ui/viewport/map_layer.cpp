#include "editor_ui/viewport/map_layer.h"

#include "core/world/world.h"
#include "editor_ui/document/model_store.h"
#include "editor_ui/viewport/ground_maps.h"
#include "editor_ui/viewport/level_mesh.h"
#include "editor_ui/viewport/noise_tile.h"

#include <QVector2D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>

namespace muster::editor {
namespace {

DrawableDef skyDef() {
    return {"sky.vert",
            "sky.frag",
            Pass::Sky,
            DrawableDef::Primitive::Triangles,
            {{"corner", Attribute::Type::Vec2}},
            {}};
}

DrawableDef groundDef(Pass pass, std::vector<Attribute> perVertex) {
    return {"ground.vert",
            "ground.frag",
            pass,
            DrawableDef::Primitive::IndexedTriangles,
            std::move(perVertex),
            {}};
}

DrawableDef surfaceDef() {
    return {"surface.vert",  "surface.frag",
            Pass::Solid,     DrawableDef::Primitive::IndexedTriangles,
            litAttributes(), {}};
}

DrawableDef levelDef() {
    std::vector<Attribute> perVertex = litAttributes();
    perVertex.push_back({"uv", Attribute::Type::Vec3});
    return {
        "level.vert", "level.frag", Pass::Solid, DrawableDef::Primitive::Triangles, std::move(perVertex), {}};
}

} // namespace

MapLayer::MapLayer(RenderWindow& window)
    : window_(&window),
      sky_(window.root(), skyDef()),
      floor_(window.root(), groundDef(Pass::Floor, litAttributes())),
      terrain_(window.root(), groundDef(Pass::Solid, {{"position", Attribute::Type::Vec3}})),
      plinth_(window.root(), surfaceDef()),
      scenery_(window.root(), surfaceDef()),
      level_(window.root(), levelDef()),
      walls_(window.root(), surfaceDef()),
      kinds_(window.root(), Texture::Kind::Map),
      light_(window.root(), Texture::Kind::Map),
      heights_(window.root(), Texture::Kind::Heights),
      levelLayers_(window.root(), Texture::Kind::Layers) {
    sky_.setVertices(std::vector<QVector2D>{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}});
    static const std::vector<Rgba> noiseTexels = makeNoiseTile();
    Texture noise(window.root(), Texture::Kind::Tile);
    noise.fill({noiseTileSide, noiseTileSide}, noiseTexels);
    levelLayers_.fill(decodeLayers({}));
    showGroundMaps(bareGroundMaps());
    level_.material().addParameter(new Qt3DRender::QParameter("layers", levelLayers_.asUniform()));
    window.setUniform("towardSun", towardSun());
    window.setUniform("noise", noise.asUniform());
    window.setUniform("groundKinds", kinds_.asUniform());
    window.setUniform("groundLight", light_.asUniform());
    window.setUniform("groundHeights", heights_.asUniform());
}

void MapLayer::show(const View& view) {
    const bool isOverlaid = std::ranges::any_of(overlays(), [&](const Overlay& overlay) {
        return view.shows(overlay.id) && overlay.subject != OverlaySubject::Agent &&
               overlay.subject != OverlaySubject::Crowd;
    });
    window_->setUniform("mapColour", isOverlaid ? 0.0F : 1.0F);
    if (std::exchange(world_, view.frame()->battle->world) != view.frame()->battle->world) {
        showWorld(view);
    }
    if (std::exchange(wallMesh_, view.walls()) != view.walls()) {
        walls_.setMesh(*view.walls());
    }
    if (const TerrainMesh* terrain = view.map().terrain.get()) {
        if (TerrainMesh::Strides strides = terrain->stridesFor(view.camera()); strides != strides_) {
            strides_ = std::move(strides);
            terrain_.setIndices(terrain->indicesFor(strides_));
        }
    }
}

void MapLayer::showWorld(const View& view) {
    const MapModel& map = view.map();
    const std::vector<MeshSource>& sources = view.frame()->battle->scenario.map.meshes;
    floor_.setMesh(map.floor);
    plinth_.setMesh(map.plinth);
    strides_.clear();
    terrain_.setIndices({});
    if (map.terrain) {
        terrain_.setVertices(map.terrain->vertices());
    }
    // A level that lost its colours for a moment at each edit would flicker.
    if (sources.empty() || sources != levelSources_) {
        levelSources_.clear();
        level_.setVertices(std::vector<LevelMesh::Vertex>());
        scenery_.setMesh(map.scenery);
    }
    worker_.start(tr("Lighting"), [this, world = world_, extent = map.extent, sources,
                                   scenery = sources.empty() ? LitMesh() : map.scenery](
                                      const std::stop_token& stop, const Worker::Report& /*report*/) {
        const auto maps = std::make_shared<GroundMaps>(groundMapsOf(world->data(), extent, stop));
        std::shared_ptr<LevelMesh> level;
        if (!sources.empty() && !stop.stop_requested()) {
            level =
                std::make_shared<LevelMesh>(levelMeshOf(scenery, paintOfLevel(world->data(), sources, stop)));
        }
        return [this, maps, level, sources] {
            showGroundMaps(*maps);
            if (level) {
                levelSources_ = sources;
                showLevel(*level);
            }
            Q_EMIT changed();
        };
    });
}

void MapLayer::showGroundMaps(const GroundMaps& maps) {
    kinds_.fill(maps.size, maps.kinds);
    light_.fill(maps.size, maps.light);
    heights_.fill(maps.size, maps.heights);
    const QVector2D span(QPointF(maps.area.width(), maps.area.height()));
    window_->setUniform("groundArea", QVector4D(QVector2D(maps.area.topLeft()), 1 / span.x(), 1 / span.y()));
    window_->setUniform("groundTexel", span.x() / static_cast<float>(maps.size.width()));
    window_->setUniform("groundRange", QVector2D(maps.lowest, maps.highest));
}

void MapLayer::showLevel(const LevelMesh& level) {
    scenery_.setMesh(LitMesh());
    levelLayers_.fill(level.layers);
    level_.setVertices(level.vertices);
}

} // namespace muster::editor
