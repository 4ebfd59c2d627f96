// btCollisionWorld's own queries share one stack between threads, and silently give wrong answers. A map is
// only a few static shapes, so there is no broadphase here, and each is tested with Bullet's stateless
// functions.
#include "core/world/scene_queries.h"

#include "core/world/triangulate.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <btBulletCollisionCommon.h>

#include <deque>
#include <span>
#include <tuple>

namespace muster {
namespace {

btVector3 toBullet(Vec3<float> v) {
    return {v.x, v.y, v.z};
}

Vec3<float> fromBullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

btTransform placedAt(const btVector3& origin) {
    return btTransform(btMatrix3x3::getIdentity(), origin);
}

std::int64_t triangleOf(const btCollisionObject& object, const btCollisionWorld::LocalShapeInfo* info) {
    const std::int64_t within =
        info == nullptr ? 0 : (std::int64_t{info->m_shapePart} << 28U) + info->m_triangleIndex;
    return (std::int64_t{object.getUserIndex()} << 48U) + within;
}

struct FirstHit : btCollisionWorld::RayResultCallback {
    std::optional<SceneHit> hit;

    btScalar addSingleResult(btCollisionWorld::LocalRayResult& result, bool /*normalInWorldSpace*/) override {
        m_closestHitFraction = result.m_hitFraction;
        hit = {{},
               fromBullet(result.m_hitNormalLocal.normalized()),
               result.m_hitFraction,
               triangleOf(*result.m_collisionObject, result.m_localShapeInfo)};
        return result.m_hitFraction;
    }
};

/// Never narrows the sweep, so that every triangle on the way is reported.
struct DistinctHits : btCollisionWorld::ConvexResultCallback {
    SweepHits found;

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult& result,
                             bool /*normalInWorldSpace*/) override {
        constexpr float parallel = 0.999F;
        const SceneHit hit{fromBullet(result.m_hitPointLocal), fromBullet(result.m_hitNormalLocal),
                           result.m_hitFraction,
                           triangleOf(*result.m_hitCollisionObject, result.m_localShapeInfo)};
        const auto order = [](const SceneHit& each) { return std::tie(each.fraction, each.triangle); };
        auto hits = std::span(found.hits).first(found.count);
        auto rival = std::ranges::find_if(hits, [&](const SceneHit& other) {
            return toBullet(other.normal).dot(result.m_hitNormalLocal) > parallel;
        });
        if (rival == hits.end() && found.count < SweepHits::capacity) {
            found.hits[found.count++] = hit;
        } else if (SceneHit& worse = rival == hits.end() ? hits.back() : *rival; order(hit) < order(worse)) {
            worse = hit;
        }
        std::ranges::sort(std::span(found.hits).first(found.count), {}, order);
        return 1;
    }
};

void addPrism(TriangleMesh& mesh, std::span<const Vec2x> outline, Fixed bottom, Fixed top) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        mesh.vertices.push_back(as<float>(withHeight(outline[i], bottom)));
        mesh.vertices.push_back(as<float>(withHeight(outline[i], top)));
        const std::uint32_t here = first + 2 * i;
        const std::uint32_t next = first + 2 * ((i + 1) % count);
        if (top > bottom) {
            mesh.triangles.insert(mesh.triangles.end(), {{here, next, next + 1}, {here, next + 1, here + 1}});
        }
    }
    for (const auto [a, b, c] : triangulate(outline)) {
        mesh.triangles.push_back({first + 2 * a + 1, first + 2 * b + 1, first + 2 * c + 1});
    }
}

} // namespace

struct SceneQueries::Shapes {
    struct Object {
        std::unique_ptr<btTriangleIndexVertexArray> triangles;
        std::unique_ptr<btCollisionShape> shape;
        mutable btCollisionObject body; ///< Bullet asks for it as mutable, and only reads it.
        bool swept = true;
    };

    TriangleMesh prisms;
    std::deque<Object> objects;

    Object& add(std::unique_ptr<btCollisionShape> shape, const btVector3& origin) {
        Object& object = objects.emplace_back();
        object.shape = std::move(shape);
        object.shape->setMargin(0);
        object.body.setCollisionShape(object.shape.get());
        object.body.setWorldTransform(placedAt(origin));
        object.body.setUserIndex(static_cast<int>(objects.size()));
        return object;
    }

    void addMesh(const TriangleMesh& mesh, bool swept) {
        // A quantised tree is a quarter of the size, but numbers the triangles of each part in 21 bits.
        constexpr std::size_t mostInAPart = (std::size_t{1} << (31U - MAX_NUM_PARTS_IN_BITS)) - 1;
        if (mesh.triangles.empty()) {
            return;
        }
        auto triangles = std::make_unique<btTriangleIndexVertexArray>();
        for (std::size_t first = 0; first < mesh.triangles.size(); first += mostInAPart) {
            btIndexedMesh part;
            part.m_numTriangles = static_cast<int>(std::min(mesh.triangles.size() - first, mostInAPart));
            part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(&mesh.triangles[first]);
            part.m_triangleIndexStride = sizeof mesh.triangles.front();
            part.m_numVertices = static_cast<int>(mesh.vertices.size());
            part.m_vertexBase = reinterpret_cast<const unsigned char*>(mesh.vertices.data());
            part.m_vertexStride = sizeof mesh.vertices.front();
            triangles->addIndexedMesh(part);
        }
        Object& object = add(std::make_unique<btBvhTriangleMeshShape>(triangles.get(), true), {0, 0, 0});
        object.triangles = std::move(triangles);
        object.swept = swept;
    }

    void addTerrain(const Heightmap& map) {
        constexpr int zUp = 2;
        const auto [low, high] = std::ranges::minmax(map.heights);
        auto shape = std::make_unique<btHeightfieldTerrainShape>(map.columns, map.rows, map.heights.data(),
                                                                 low, high, zUp, false);
        shape->setLocalScaling({map.spacing.x, map.spacing.y, 1});
        const Vec2<float> middle = (map.corner + map.vertex(map.columns - 1, map.rows - 1).xy()) / 2.F;
        add(std::move(shape), {middle.x, middle.y, (low + high) / 2});
    }
};

SceneQueries::SceneQueries(const TriangleMesh& mesh) : shapes_(std::make_unique<Shapes>()) {
    shapes_->addMesh(mesh, true);
}

SceneQueries::SceneQueries(const WorldData& world) : SceneQueries(world.scenery->mesh) {
    if (!world.scenery->terrain.empty()) {
        shapes_->addTerrain(world.scenery->terrain);
    }
    if (world.scenery->groundPlane) {
        const auto [low, high] = world.lattice.bounds();
        addPrism(shapes_->prisms, std::array<Vec2x, 4>{low, {high.x, low.y}, high, {low.x, high.y}}, 0, 0);
    }
    for (const Solid& solid : world.solids) {
        if (solid.gate == GateId::None) {
            addPrism(shapes_->prisms, solid.outline, solid.bottom, solid.top);
        }
    }
    shapes_->addMesh(shapes_->prisms, false);
}

SceneQueries::~SceneQueries() = default;

std::optional<SceneHit> SceneQueries::ray(Vec3<float> from, Vec3<float> to) const {
    // Bullet divides by the length.
    if (from == to) {
        return std::nullopt;
    }
    FirstHit first;
    for (const Shapes::Object& object : shapes_->objects) {
        btCollisionWorld::rayTestSingle(placedAt(toBullet(from)), placedAt(toBullet(to)), &object.body,
                                        object.shape.get(), object.body.getWorldTransform(), first);
    }
    if (first.hit) {
        first.hit->point = from + (to - from) * first.hit->fraction;
    }
    return first.hit;
}

SweepHits SceneQueries::sweep(const Capsule& capsule, Vec3<float> motion) const {
    const float radius = std::min(capsule.radius, capsule.height / 2);
    const btCapsuleShapeZ shape(radius, capsule.height - 2 * radius);
    const btVector3 centre = toBullet(capsule.bottom) + btVector3(0, 0, capsule.height / 2);
    DistinctHits hits;
    for (const Shapes::Object& object : shapes_->objects) {
        if (object.swept && motion != Vec3<float>{}) {
            btCollisionWorld::objectQuerySingle(&shape, placedAt(centre), placedAt(centre + toBullet(motion)),
                                                &object.body, object.shape.get(),
                                                object.body.getWorldTransform(), hits, 0);
        }
    }
    return hits.found;
}

} // namespace muster
