#include "core/world/scene_queries.h"

#include "core/world/outline.h"

#include <tuple>

namespace muster {
namespace {

/// Two hits whose normals have a larger dot product are on one plane.
constexpr Fixed sameNormal = 0.999;

Vec3x withinReach(Vec3x point) {
    return {clamp(point.x, -sceneReach, sceneReach), clamp(point.y, -sceneReach, sceneReach),
            clamp(point.z, -sceneReach, sceneReach)};
}

/// Hits at one distance go by their values, so that the order in which they were found does not matter.
auto hitOrder(const SceneHit& hit) {
    return std::tuple(hit.fraction, -hit.normal.z, hit.normal.x, hit.normal.y, hit.point.x, hit.point.y,
                      hit.point.z);
}

/// Visits a stored triangle in fixed point. One that reaches far past the map is cut down to several.
bool anyPartOf(const std::array<Vec3<float>, 3>& corners, const auto& visit) {
    const auto isInReach = [](Vec3<float> p) {
        return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) <= as<float>(sceneReach);
    };
    if (std::ranges::all_of(corners, isInReach)) {
        return visit(Triangle{as<Fixed>(corners[0]), as<Fixed>(corners[1]), as<Fixed>(corners[2])});
    }
    std::vector<Vec3d> polygon{as<double>(corners[0]), as<double>(corners[1]), as<double>(corners[2])};
    for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
        for (const double sign : {1, -1}) {
            polygon =
                clipped(polygon, [&](Vec3d point) { return point.*axis * sign - sceneReach.toDouble(); });
        }
    }
    for (std::size_t last = 2; last < polygon.size(); ++last) {
        if (visit(Triangle{as<Fixed>(polygon[0]), as<Fixed>(polygon[last - 1]), as<Fixed>(polygon[last])})) {
            return true;
        }
    }
    return false;
}

/// Visits the terrain's triangles that may touch `area`. Floats only narrow the search, with room to spare.
bool anyTerrainIn(const Heightmap& terrain, const Box3x& area, const auto& visit) {
    constexpr Fixed spare = 0.1;
    const Vec3<float> low = as<float>(area.grown(spare).low);
    const Vec3<float> high = as<float>(area.grown(spare).high);
    const auto squareAt = [](float offset, float spacing, int samples) {
        return static_cast<int>(clamp(offset / spacing, 0, static_cast<float>(samples - 2)));
    };
    const int firstColumn = squareAt(low.x - terrain.corner.x, terrain.spacing.x, terrain.columns);
    const int lastColumn = squareAt(high.x - terrain.corner.x, terrain.spacing.x, terrain.columns);
    const int lastRow = squareAt(high.y - terrain.corner.y, terrain.spacing.y, terrain.rows);
    for (int row = squareAt(low.y - terrain.corner.y, terrain.spacing.y, terrain.rows); row <= lastRow;
         ++row) {
        for (int column = firstColumn; column <= lastColumn; ++column) {
            const Vec3<float> southWest = terrain.vertex(column, row);
            const Vec3<float> southEast = terrain.vertex(column + 1, row);
            const Vec3<float> northWest = terrain.vertex(column, row + 1);
            const Vec3<float> northEast = terrain.vertex(column + 1, row + 1);
            const auto [lowest, highest] = std::minmax({southWest.z, southEast.z, northWest.z, northEast.z});
            if (highest >= low.z && lowest <= high.z &&
                (anyPartOf({southWest, southEast, northWest}, visit) ||
                 anyPartOf({southEast, northEast, northWest}, visit))) {
                return true;
            }
        }
    }
    return false;
}

/// Takes the line in pieces of a few squares, whose boxes hold little else. It may visit a triangle twice.
bool anyTerrainAlong(const Heightmap& terrain, Vec3x from, Vec3x to, const auto& visit) {
    constexpr float squaresInPiece = 2;
    const Vec2<float> way = as<float>((to - from).xy());
    const float squares = max(abs(way.x) / terrain.spacing.x, abs(way.y) / terrain.spacing.y);
    const int pieces =
        static_cast<int>(min(squares / squaresInPiece, static_cast<float>(terrain.columns + terrain.rows))) +
        1;
    Vec3x start = from;
    for (int piece = 1; piece <= pieces; ++piece) {
        const Vec3x end = from + (to - from) * Fraction::of(piece, pieces);
        if (anyTerrainIn(terrain, Box3x::around(start, end), visit)) {
            return true;
        }
        start = end;
    }
    return false;
}

Box3x boxOfPrism(const Box2x& area, Fixed bottom, Fixed top) {
    return Box3x::around(withinReach(withHeight(area.low, bottom)), withinReach(withHeight(area.high, top)));
}

std::array<Triangle, 2> trianglesOf(const Edge& edge) {
    const Vec3x footFrom = withinReach(withHeight(edge.from, edge.bottom));
    const Vec3x topTo = withinReach(withHeight(edge.to, edge.top));
    return {{{footFrom, withHeight(topTo.xy(), footFrom.z), topTo},
             {footFrom, topTo, withHeight(footFrom.xy(), topTo.z)}}};
}

template <typename Item>
BoxTree treeOf(std::span<const Item> items, const auto& boxOf) {
    std::vector<Box3x> boxes(items.size());
    std::ranges::transform(items, boxes.begin(), boxOf);
    return BoxTree(boxes);
}

Box3x boxOfTriangle(const Triangle& triangle) {
    return Box3x::around(triangle[0], triangle[1]).including(triangle[2]);
}

} // namespace

SceneQueries::SceneQueries(const TriangleMesh& mesh) {
    triangles_.reserve(mesh.triangles.size());
    for (const auto [a, b, c] : mesh.triangles) {
        anyPartOf({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, [&](const Triangle& part) {
            triangles_.push_back(part);
            return false;
        });
    }
    triangleTree_ = treeOf<Triangle>(triangles_, boxOfTriangle);
}

SceneQueries::SceneQueries(const WorldData& world) : SceneQueries(world.scenery->mesh) {
    terrain_ = world.scenery->terrain.empty() ? nullptr : &world.scenery->terrain;
    groundPlane_ = world.scenery->groundPlane ? std::optional(world.lattice.bounds()) : std::nullopt;
    edges_ = world.edges;
    solids_ = world.solids;
    edgeTree_ = treeOf(edges_, [](const Edge& edge) {
        return boxOfPrism(Box2x::around(edge.from, edge.to), edge.bottom, edge.top);
    });
    solidTree_ = treeOf(solids_, [](const Solid& solid) {
        return boxOfPrism(boxAround(solid.outline), solid.bottom, solid.top);
    });
}

bool SceneQueries::anyHit(Vec3x from, Vec3x to, const auto& take) const {
    const auto offer = [&](std::optional<SceneHit> hit) { return hit && take(*hit); };
    const auto hitsTriangle = [&](const Triangle& triangle) { return offer(castRay(from, to, triangle)); };
    const auto hitsSide = [&](std::uint32_t index) {
        const Edge& edge = edges_[index];
        return edge.gate == GateId::None && std::ranges::any_of(trianglesOf(edge), [&](const Triangle& half) {
                   return offer(castRay(from, to, half));
               });
    };
    const auto hitsTopOrBottom = [&](std::uint32_t index) {
        const Solid& solid = solids_[index];
        return solid.gate == GateId::None &&
               std::ranges::any_of(std::array{solid.top, solid.bottom}, [&](Fixed height) {
                   const std::optional<SceneHit> hit = castOnLevel(from, to, height);
                   return hit && encloses(solid.outline, hit->point.xy()) && offer(hit);
               });
    };
    const std::optional<SceneHit> onPlane = groundPlane_ ? castOnLevel(from, to, 0) : std::nullopt;
    return (onPlane && groundPlane_->contains(onPlane->point.xy()) && take(*onPlane)) ||
           edgeTree_.anyAlong(from, to, hitsSide) || solidTree_.anyAlong(from, to, hitsTopOrBottom) ||
           triangleTree_.anyAlong(from, to,
                                  [&](std::uint32_t index) { return hitsTriangle(triangles_[index]); }) ||
           (terrain_ != nullptr && anyTerrainAlong(*terrain_, from, to, hitsTriangle));
}

std::optional<SceneHit> SceneQueries::ray(Vec3x from, Vec3x to) const {
    std::optional<SceneHit> first;
    anyHit(withinReach(from), withinReach(to), [&](const SceneHit& hit) {
        if (!first || hitOrder(hit) < hitOrder(*first)) {
            first = hit;
        }
        return false;
    });
    return first;
}

bool SceneQueries::isClear(Vec3x from, Vec3x to) const {
    return !anyHit(withinReach(from), withinReach(to), [](const SceneHit& /*hit*/) { return true; });
}

SweepHits SceneQueries::sweep(const Capsule& capsule, Vec3x motion) const {
    const Vec3x bottom = withinReach(capsule.bottom);
    const Box3x path = Box3x::around(bottom, bottom + motion);
    const Box3x area{path.low - Vec3x{capsule.radius, capsule.radius, 0},
                     path.high + Vec3x{capsule.radius, capsule.radius, capsule.height}};
    std::vector<SceneHit> hits;
    const auto tryTriangle = [&](const Triangle& triangle) {
        if (boxOfTriangle(triangle).touches(area)) {
            if (const auto hit = sweepCapsule({bottom, capsule.radius, capsule.height}, motion, triangle)) {
                hits.push_back(*hit);
            }
        }
        return false;
    };
    triangleTree_.anyIn(area, [&](std::uint32_t index) { return tryTriangle(triangles_[index]); });
    if (terrain_ != nullptr) {
        anyTerrainIn(*terrain_, area, tryTriangle);
    }

    std::ranges::sort(hits, {}, hitOrder);
    SweepHits distinct;
    for (const SceneHit& hit : hits) {
        const auto isSamePlane = [&](const SceneHit& nearer) {
            return dot(nearer.normal.xy(), hit.normal.xy()) + nearer.normal.z * hit.normal.z > sameNormal;
        };
        if (distinct.count < SweepHits::capacity && std::ranges::none_of(distinct, isSamePlane)) {
            distinct.hits[distinct.count++] = hit;
        }
    }
    return distinct;
}

} // namespace muster
