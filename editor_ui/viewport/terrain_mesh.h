// A heightmap as triangles. It is cut into square chunks, and each is drawn from as few of its samples as the
// camera could tell from all of them.
#pragma once

#include "core/world/world_data.h"
#include "editor_ui/viewport/camera.h"

namespace muster::editor {

class TerrainMesh {
public:
    /// For each chunk, how many squares one of its drawn squares spans; 0 if it is out of view.
    using Strides = std::vector<std::uint8_t>;

    explicit TerrainMesh(const Heightmap& terrain);

    /// In rows from the south-west corner.
    const std::vector<QVector3D>& vertices() const { return vertices_; }
    /// Those of its edge, counter-clockwise.
    std::vector<QVector3D> rim() const;

    Strides stridesFor(const Camera& camera) const;
    /// There is no crack between chunks of different strides.
    std::vector<std::uint32_t> indicesFor(const Strides& strides) const;

    /// Against all of its triangles, leaving out what is above `cutHeight`.
    std::optional<float> castRay(const Ray& ray, float cutHeight) const;

private:
    static constexpr int levelCount = 6;
    static constexpr int chunkSide = 1 << (levelCount - 1);

    struct Chunk {
        /// Its south-west and north-east vertices.
        Column first;
        Column last;
        Extent extent;
        /// For each stride from 1 up, the most metres by which it misses a vertex.
        std::array<float, levelCount> errors{};
    };

    std::uint32_t indexAt(int column, int row) const {
        return static_cast<std::uint32_t>(row * size_.x + column);
    }
    QVector3D at(int column, int row) const { return vertices_[indexAt(column, row)]; }
    Chunk chunkFrom(Column first) const;
    float errorOf(const Chunk& chunk, int stride) const;
    void addChunk(std::vector<std::uint32_t>& indices, const Strides& strides, Column place) const;

    /// In vertices, and in chunks.
    Column size_;
    Column chunksAcross_;
    std::vector<QVector3D> vertices_;
    std::vector<Chunk> chunks_;
};

} // namespace muster::editor
