#include "core/model/level_paint.h"

#include "core/bake/mesh_file.h"
#include "core/model/model_file.h"
#include "core/model/model_limits.h"
#include "core/model/skinning.h"

#include <algorithm>
#include <map>

namespace muster {
namespace {

/// Metres. Assimp rounds to floats where the baker does not, which 8 km from the origin is a millimetre.
constexpr double paintTolerance = 0.004;

using Corners3 = std::array<Vec3d, 3>;

/// Finds the world's triangles by their centres.
class TriangleFinder {
public:
    explicit TriangleFinder(const TriangleMesh& mesh) : mesh_(&mesh) {
        entries_.reserve(mesh.triangles.size());
        for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            entries_.emplace_back(cellOf(centreOf(cornersOf(triangle))), triangle);
        }
        std::ranges::sort(entries_);
    }

    /// Visits `(triangle, order)` for each that lies there. Its corner `i` is `wanted[order[i]]`.
    void forMatches(const Corners3& wanted, const auto& visit) const {
        constexpr Vec3d slack{paintTolerance, paintTolerance, paintTolerance};
        const Key low = cellOf(centreOf(wanted) - slack);
        const Key high = cellOf(centreOf(wanted) + slack);
        for (int x = low[0]; x <= high[0]; ++x) {
            for (int y = low[1]; y <= high[1]; ++y) {
                auto entry = std::ranges::lower_bound(entries_, Entry{{x, y, low[2]}, 0});
                for (int tries = 0;
                     entry != entries_.end() && entry->first <= Key{x, y, high[2]} && tries < mostTries;
                     ++entry, ++tries) {
                    if (const auto order = orderOf(cornersOf(entry->second), wanted)) {
                        visit(entry->second, *order);
                    }
                }
            }
        }
    }

private:
    using Key = std::array<int, 3>;
    using Entry = std::pair<Key, std::uint32_t>;

    /// A heap of triangles in one place must not cost the square of its size.
    static constexpr int mostTries = 64;

    static Vec3d centreOf(const Corners3& corners) {
        return (corners[0] + corners[1] + corners[2]) * (1.0 / 3);
    }

    static Key cellOf(Vec3d point) {
        constexpr double cell = 8 * paintTolerance;
        constexpr double farthest = 1e9;
        const auto along = [&](double at) {
            return std::abs(at / cell) < farthest ? static_cast<int>(std::lround(at / cell)) : 0;
        };
        return {along(point.x), along(point.y), along(point.z)};
    }

    static std::optional<std::array<std::size_t, 3>> orderOf(const Corners3& own, const Corners3& wanted) {
        std::array<std::size_t, 3> order{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto distance = [&](Vec3d other) { return length(other - own.at(corner)); };
            order.at(corner) =
                static_cast<std::size_t>(std::ranges::min_element(wanted, {}, distance) - wanted.begin());
            if (!(distance(wanted.at(order.at(corner))) <= paintTolerance)) {
                return std::nullopt;
            }
        }
        return order;
    }

    Corners3 cornersOf(std::uint32_t triangle) const {
        const auto [a, b, c] = mesh_->triangles[triangle];
        return {as<double>(mesh_->vertices[a]), as<double>(mesh_->vertices[b]),
                as<double>(mesh_->vertices[c])};
    }

    const TriangleMesh* mesh_;
    std::vector<Entry> entries_;
};

/// Assimp gives one grey to a file that has no materials.
bool hasColours(const SourceModel& model) {
    const float grey = model.vertices.front().colour.front();
    return !model.textures.empty() ||
           std::ranges::any_of(model.vertices, [&](const SourceModel::Vertex& vertex) {
               return vertex.colour != ModelColour{grey, grey, grey};
           });
}

/// The model's textures follow those that `paint` had up to `firstTexture`.
void addPaint(LevelPaint& paint, const TriangleFinder& finder, const SourceModel& model,
              const Affine& placement, std::size_t firstTexture) {
    const SkinPose pose(model, nullptr, 0, placement);
    const LevelPaint::Source source =
        hasColours(model) ? LevelPaint::Source::Painted : LevelPaint::Source::Bare;
    for (std::size_t first = 0; first < model.indices.size(); first += 3) {
        const auto vertex = [&](std::size_t corner) -> const SourceModel::Vertex& {
            return model.vertices[model.indices[first + corner]];
        };
        const std::optional<std::size_t> texture = model.materials[vertex(0).material].texture;
        const std::size_t layer = texture ? firstTexture + *texture + 1 : 0;
        finder.forMatches(
            {pose.positionOf(vertex(0)), pose.positionOf(vertex(1)), pose.positionOf(vertex(2))},
            [&](std::uint32_t index, const std::array<std::size_t, 3>& order) {
                LevelPaint::Triangle& triangle = paint.triangles[index];
                triangle.source = source;
                triangle.layer = static_cast<std::uint8_t>(layer <= paint.textures.size() ? layer : 0);
                std::ranges::transform(order, triangle.corners.begin(), [&](std::size_t corner) {
                    return LevelPaint::Corner{vertex(corner).colour, vertex(corner).uv};
                });
            });
    }
}

} // namespace

LevelPaint paintOfLevel(const WorldData& world, std::span<const MeshSource> meshes,
                        const std::stop_token& stop) {
    std::map<std::filesystem::path, std::vector<const MeshSource*>> placements;
    for (const MeshSource& source : meshes) {
        placements[source.file.path].push_back(&source);
    }
    LevelPaint paint{std::vector<LevelPaint::Triangle>(world.scenery->mesh.triangles.size()), {}};
    const TriangleFinder finder(world.scenery->mesh);
    for (const auto& [file, sources] : placements) {
        try {
            const SourceModel model = readModel(file);
            const std::size_t firstTexture = paint.textures.size();
            std::copy_n(model.textures.begin(),
                        std::min(model.textures.size(), limits::modelTextures - firstTexture),
                        std::back_inserter(paint.textures));
            for (const MeshSource* source : sources) {
                if (stop.stop_requested()) {
                    return paint;
                }
                addPaint(paint, finder, model,
                         Affine::translation(world.origin * -1.0) * placementOf(*source, unitsOf(*source)),
                         firstTexture);
            }
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): a pack's files may be gone, and it is
                                      // still drawn
        }
    }
    return paint;
}

} // namespace muster
