#include "core/bake/voxels.h"

#include "core/bake/recast_support.h"
#include "core/bake/tile_cells.h"
#include "core/world/scene_queries.h"

#include <numbers>

namespace muster {
namespace {

/// Recast folds whatever lies beyond its field into the outermost columns, so those are spare.
constexpr int spare = 1;
constexpr int fieldSide = tileSide + 2 * spare;

/// A span's area id is how level its top is: Recast keeps the greater of two that merge. 0 faces down.
constexpr double levelsPerRadian = (RC_WALKABLE_AREA - 1) / (std::numbers::pi / 2);

std::uint8_t levelness(Vec3d normal) {
    const double tilt = std::atan2(length(normal.xy()), normal.z);
    return static_cast<std::uint8_t>(std::max(0.0, RC_WALKABLE_AREA - std::round(tilt * levelsPerRadian)));
}

float slopeOf(unsigned area) {
    return static_cast<float>(std::tan(std::min((RC_WALKABLE_AREA - area) / levelsPerRadian, 1.55)));
}

class Voxeliser {
public:
    Voxeliser(const Lattice& lattice, TileId tile, const CellTile& ground, const TriangleMesh& mesh)
        : lattice_(lattice),
          first_(lattice.firstColumn(tile)),
          cellSize_(as<float>(lattice.cellSize())),
          ground_(ground),
          mesh_(mesh),
          scene_(mesh) {
        auto [low, high] = heightRangeOf();
        step_ = heightStepFor(low, high, 0.02F);
        // Heights in round numbers fall in the middle of a step, where rounding cannot tip them either way.
        floor_ = std::floor(low - 1) - step_ / 2;
        const std::array<float, 3> from{0, 0, 0};
        const std::array<float, 3> to{cellSize_ * fieldSide, high - floor_ + 1, cellSize_ * fieldSide};
        requireMemory(rcCreateHeightfield(&context_, field_, fieldSide, fieldSide, from.data(), to.data(),
                                          cellSize_, step_));
    }

    void addSolids(std::span<const SolidBlock* const> blocks) {
        for (int slot = 0; slot < tileColumns; ++slot) {
            if (const Cell* cell = groundAt(slot)) {
                addSpan(slot, floor_, as<float>(cell->height),
                        levelness(withHeight(-as<double>(cell->gradient()), 1)));
            }
            for (const SolidBlock* block : blocks) {
                if (const std::optional<Interval> span = block->spanAt(as<double>(centre(slot)))) {
                    addSpan(slot, as<float>(span->low), as<float>(span->high) - step_, RC_NULL_AREA);
                }
            }
        }
    }

    /// Level faces go first: a span that merges into a higher one hands it its area, whatever the gap.
    void addTriangles() {
        const Vec2<float> corner = as<float>(lattice_.cornerOf(first_ + Column{-spare, -spare}));
        std::vector<std::pair<std::uint8_t, std::size_t>> order;
        for (const auto& [a, b, c] : mesh_.triangles) {
            const auto at = [&](std::uint32_t vertex) { return as<double>(mesh_.vertices[vertex]); };
            order.emplace_back(levelness(areaNormal(at(a), at(b), at(c))), order.size());
        }
        std::ranges::sort(order, std::greater{});
        for (const auto& [area, triangle] : order) {
            std::array<std::array<float, 3>, 3> corners{};
            std::ranges::transform(mesh_.triangles[triangle], corners.begin(), [&](std::uint32_t vertex) {
                const Vec3<float> at = mesh_.vertices[vertex];
                return std::array{at.x - corner.x, at.z - floor_, at.y - corner.y};
            });
            requireMemory(rcRasterizeTriangle(&context_, corners[0].data(), corners[1].data(),
                                              corners[2].data(), area, field_, mergeSteps()));
        }
    }

    CellTile cells() const {
        CellTile tile{{}, ground_.bedrock, true};
        for (int slot = 0; slot < tileColumns; ++slot) {
            const std::vector<Cell> column = cellsOfColumn(slot);
            tile.cells.resize(std::max(tile.cells.size(), column.size() * tileColumns));
            for (std::size_t layer = 0; layer < column.size(); ++layer) {
                tile.cells[layer * tileColumns + slot] = column[layer];
            }
            tile.bedrock = tile.bedrock && groundAt(slot) != nullptr;
        }
        return tile;
    }

private:
    std::pair<float, float> heightRangeOf() const {
        const auto [lowest, highest] = std::ranges::minmax(mesh_.vertices, {}, &Vec3<float>::z);
        std::pair range{lowest.z, highest.z};
        for (const Cell& cell : ground_.cells) {
            if (cell.exists()) {
                range = {min(range.first, as<float>(cell.height)), max(range.second, as<float>(cell.height))};
            }
        }
        return range;
    }

    /// A bevel or a riser this near a level face does not spoil its column.
    int mergeSteps() const { return static_cast<int>(0.3F / step_); }

    const Cell* groundAt(int slot) const {
        return ground_.cells.empty() || !ground_.cells[slot].exists() ? nullptr : &ground_.cells[slot];
    }
    Vec2<float> centre(int slot) const {
        return as<float>(lattice_.centreOf(columnOf(cellInTile(first_, slot))));
    }
    float heightOf(unsigned steps) const { return floor_ + static_cast<float>(steps) * step_; }

    void addSpan(int slot, float low, float high, std::uint8_t area) {
        const auto from = static_cast<std::uint16_t>((low - floor_) / step_);
        const auto to = std::max<int>(static_cast<int>(std::ceil((high - floor_) / step_)), from + 1);
        requireMemory(rcAddSpan(&context_, field_, slot % tileSide + spare, slot / tileSide + spare, from,
                                static_cast<std::uint16_t>(to), area, mergeSteps()));
    }

    std::vector<Cell> cellsOfColumn(int slot) const {
        constexpr float leastHeadroom = 0.1F;
        std::vector<Cell> column;
        const int index = (slot / tileSide + spare) * fieldSide + slot % tileSide + spare;
        for (const rcSpan* span = field_.spans[index]; span != nullptr; span = span->next) {
            Cell cell = topOf(*span, slot);
            if (span->next != nullptr) {
                const float headroom = heightOf(span->next->smin) + step_ / 2 - as<float>(cell.height);
                if (headroom < leastHeadroom) {
                    continue;
                }
                cell.headroom = static_cast<std::uint16_t>(
                    min(headroom * (Fixed::one >> Cell::headroomShift), Cell::openSky - 1));
            }
            column.push_back(cell);
        }
        return column;
    }

    /// The exact surface at the column's centre, unless something beside the centre stands higher.
    Cell topOf(const rcSpan& span, int slot) const {
        const float top = heightOf(span.smax);
        const auto explainsTop = [&](const Cell& cell) {
            const Vec2<float> gradient = as<float>(cell.gradient());
            const float rise = (std::abs(gradient.x) + std::abs(gradient.y)) * cellSize_ / 2;
            return top - as<float>(cell.height) <= rise + 1.5F * step_;
        };
        const Cell* ground = span.smin == 0 ? groundAt(slot) : nullptr;
        if (ground != nullptr && top - as<float>(ground->height) <= 1.5F * step_) {
            return *ground;
        }
        Cell voxel = cellOnPlane(top - step_ / 2, {});
        voxel.steepness = cellOnPlane(0, {slopeOf(span.area), 0}).steepness;
        if (span.area == RC_NULL_AREA) {
            return voxel;
        }
        const float depth = min(top - heightOf(span.smin), 4 * cellSize_) + step_;
        const Vec3x above = as<Fixed>(withHeight(centre(slot), top + step_ / 2));
        const std::optional<SceneHit> hit = scene_.ray(above, above - Vec3x{0, 0, as<Fixed>(depth)});
        if (!hit || hit->normal.z < 0.1) {
            return voxel;
        }
        const Cell traced =
            cellOnPlane(as<float>(hit->point.z), as<float>(-hit->normal.xy() / hit->normal.z));
        const bool bevel = levelness(as<double>(hit->normal)) + 2U < span.area && traced.slope() > 0.5;
        return explainsTop(traced) && !bevel ? traced : voxel;
    }

    const Lattice& lattice_;
    Column first_;
    float cellSize_;
    const CellTile& ground_;
    const TriangleMesh& mesh_;
    SceneQueries scene_;
    float floor_ = 0;
    float step_ = 0;
    rcContext context_{false};
    rcHeightfield field_;
};

} // namespace

CellTile voxelise(const Lattice& lattice, TileId tile, const CellTile& ground, const TriangleMesh& mesh,
                  std::span<const SolidBlock* const> blocks) {
    Voxeliser voxeliser(lattice, tile, ground, mesh);
    voxeliser.addSolids(blocks);
    voxeliser.addTriangles();
    return voxeliser.cells();
}

} // namespace muster
