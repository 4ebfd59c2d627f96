#include "editor_ui/viewport/terrain_mesh.h"

namespace muster::editor {
namespace {

/// A finer heightmap is drawn from every few samples.
constexpr int maxTerrainSquares = 1'024;
/// ground.vert sets the terrain back by a little more than this, so that it hides nothing that lies on it.
constexpr float terrainErrorPixels = 0.8F;
/// Software OpenGL shades 16 pixels for a triangle however small it is. The light still shows every fold.
constexpr float minSquarePixels = 4;

bool isOutOfView(const Extent& extent, const QMatrix4x4& toClip) {
    // A bit for each side of the view that every corner is beyond.
    unsigned beyond = 0b1111;
    for (const float x : {extent.low.x(), extent.high.x()}) {
        for (const float y : {extent.low.y(), extent.high.y()}) {
            for (const float z : {extent.low.z(), extent.high.z()}) {
                const QVector4D clip = toClip * QVector4D(x, y, z, 1);
                beyond &= (clip.x() > clip.w() ? 1U : 0U) | (clip.x() < -clip.w() ? 2U : 0U) |
                          (clip.y() > clip.w() ? 4U : 0U) | (clip.y() < -clip.w() ? 8U : 0U);
            }
        }
    }
    return beyond != 0;
}

float radiusOf(const Extent& extent) {
    return extent.low.distanceToPoint(extent.centre());
}

} // namespace

TerrainMesh::TerrainMesh(const Heightmap& terrain) {
    const int skip = (std::max(terrain.columns, terrain.rows) - 2) / maxTerrainSquares + 1;
    size_ = {(terrain.columns - 2) / skip + 2, (terrain.rows - 2) / skip + 2};
    vertices_.reserve(static_cast<std::size_t>(size_.x) * size_.y);
    for (int row = 0; row < size_.y; ++row) {
        for (int column = 0; column < size_.x; ++column) {
            vertices_.push_back(toQt(terrain.vertex(std::min(column * skip, terrain.columns - 1),
                                                    std::min(row * skip, terrain.rows - 1))));
        }
    }
    chunksAcross_ = {(size_.x - 2) / chunkSide + 1, (size_.y - 2) / chunkSide + 1};
    for (int y = 0; y < chunksAcross_.y; ++y) {
        for (int x = 0; x < chunksAcross_.x; ++x) {
            chunks_.push_back(chunkFrom({x * chunkSide, y * chunkSide}));
        }
    }
}

TerrainMesh::Chunk TerrainMesh::chunkFrom(Column first) const {
    Chunk chunk{
        first, {std::min(first.x + chunkSide, size_.x - 1), std::min(first.y + chunkSide, size_.y - 1)}, {}};
    for (int row = first.y; row <= chunk.last.y; ++row) {
        for (int column = first.x; column <= chunk.last.x; ++column) {
            chunk.extent.add(at(column, row));
        }
    }
    for (int level = 1; level < levelCount; ++level) {
        chunk.errors.at(level) = chunk.errors.at(level - 1) + errorOf(chunk, 1 << level);
    }
    return chunk;
}

/// Against the mesh of half the stride, whose other vertices lie on the middles of this one's edges.
float TerrainMesh::errorOf(const Chunk& chunk, int stride) const {
    float error = 0;
    const auto compare = [&](Column middle, Column from, Column to) {
        const QVector3D point = at(middle.x, middle.y);
        const QVector3D start = at(from.x, from.y);
        const QVector3D end = at(to.x, to.y);
        const float share = length(Vec2<float>{point.x() - start.x(), point.y() - start.y()}) /
                            length(Vec2<float>{end.x() - start.x(), end.y() - start.y()});
        error = std::max(error, std::abs(point.z() - std::lerp(start.z(), end.z(), share)));
    };
    for (int south = chunk.first.y; south < chunk.last.y; south += stride) {
        for (int west = chunk.first.x; west < chunk.last.x; west += stride) {
            const int north = std::min(south + stride, chunk.last.y);
            const int east = std::min(west + stride, chunk.last.x);
            const Column middle{std::min(west + stride / 2, east), std::min(south + stride / 2, north)};
            compare(middle, {east, south}, {west, north});
            for (const int row : {south, north}) {
                compare({middle.x, row}, {west, row}, {east, row});
            }
            for (const int column : {west, east}) {
                compare({column, middle.y}, {column, south}, {column, north});
            }
        }
    }
    return error;
}

std::vector<QVector3D> TerrainMesh::rim() const {
    std::vector<QVector3D> rim;
    Column place;
    for (const Column step : std::span(compass).first(4)) {
        for (int left = (step.x != 0 ? size_.x : size_.y) - 1; left > 0; --left) {
            rim.push_back(at(place.x, place.y));
            place = place + step;
        }
    }
    return rim;
}

TerrainMesh::Strides TerrainMesh::stridesFor(const Camera& camera) const {
    const QMatrix4x4 toClip = camera.worldToClip();
    const QVector3D towardViewer = camera.towardViewer();
    Strides strides(chunks_.size());
    std::ranges::transform(chunks_, strides.begin(), [&](const Chunk& chunk) -> std::uint8_t {
        if (isOutOfView(chunk.extent, toClip)) {
            return 0;
        }
        const QVector3D nearest = chunk.extent.centre() + towardViewer * radiusOf(chunk.extent);
        const float pixel = std::max(camera.metresPerPixel(nearest), 0.0F);
        const float square =
            (chunk.extent.high.x() - chunk.extent.low.x()) / static_cast<float>(chunk.last.x - chunk.first.x);
        int level = 0;
        while (level + 1 < levelCount &&
               (chunk.errors.at(level + 1) <= terrainErrorPixels * pixel ||
                square * static_cast<float>(1 << level) < minSquarePixels * pixel)) {
            ++level;
        }
        return static_cast<std::uint8_t>(1 << level);
    });
    return strides;
}

std::vector<std::uint32_t> TerrainMesh::indicesFor(const Strides& strides) const {
    std::vector<std::uint32_t> indices;
    for (int y = 0; y < chunksAcross_.y; ++y) {
        for (int x = 0; x < chunksAcross_.x; ++x) {
            addChunk(indices, strides, {x, y});
        }
    }
    return indices;
}

void TerrainMesh::addChunk(std::vector<std::uint32_t>& indices, const Strides& strides, Column place) const {
    const auto strideAt = [&](Column other) -> int {
        const bool exists =
            other.x >= 0 && other.y >= 0 && other.x < chunksAcross_.x && other.y < chunksAcross_.y;
        return exists ? strides[other.y * chunksAcross_.x + other.x] : 0;
    };
    const Chunk& chunk = chunks_[place.y * chunksAcross_.x + place.x];
    const int stride = strideAt(place);
    // On an edge that it shares with a coarser chunk, a vertex slides to one that both have. It goes toward
    // the south-west or the north-east corner, whichever its edge has, since the other way would fold the
    // square there.
    const auto slid = [&](int along, int last, Column side) {
        const int coarser = std::max(stride, strideAt(place + side));
        const int ahead = side.x + side.y > 0 ? coarser - 1 : 0;
        return along == last ? last : std::min((along + ahead) / coarser * coarser, last);
    };
    const auto vertex = [&](int column, int row) {
        if (row == chunk.first.y || row == chunk.last.y) {
            return indexAt(slid(column, chunk.last.x, {0, row == chunk.last.y ? 1 : -1}), row);
        }
        if (column == chunk.first.x || column == chunk.last.x) {
            return indexAt(column, slid(row, chunk.last.y, {column == chunk.last.x ? 1 : -1, 0}));
        }
        return indexAt(column, row);
    };
    for (int south = chunk.first.y; stride > 0 && south < chunk.last.y; south += stride) {
        for (int west = chunk.first.x; west < chunk.last.x; west += stride) {
            const int north = std::min(south + stride, chunk.last.y);
            const int east = std::min(west + stride, chunk.last.x);
            indices.insert(indices.end(), {vertex(west, south), vertex(east, south), vertex(west, north),
                                           vertex(east, south), vertex(east, north), vertex(west, north)});
        }
    }
}

std::optional<float> TerrainMesh::castRay(const Ray& ray, float cutHeight) const {
    float nearest = farAway;
    const auto offer = [&](std::optional<float> distance) {
        if (distance && *distance < nearest && ray.at(*distance).z() <= cutHeight) {
            nearest = *distance;
        }
    };
    for (const Chunk& chunk : chunks_) {
        // A metre to spare, for rounding far from the eye.
        if (chunk.extent.centre().distanceToLine(ray.origin, ray.direction) > radiusOf(chunk.extent) + 1) {
            continue;
        }
        for (int row = chunk.first.y; row < chunk.last.y; ++row) {
            for (int column = chunk.first.x; column < chunk.last.x; ++column) {
                offer(editor::castRay(at(column, row), at(column + 1, row), at(column, row + 1), ray));
                offer(
                    editor::castRay(at(column + 1, row), at(column + 1, row + 1), at(column, row + 1), ray));
            }
        }
    }
    return nearest < farAway ? std::optional(nearest) : std::nullopt;
}

} // namespace muster::editor
