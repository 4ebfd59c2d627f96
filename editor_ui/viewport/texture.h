// A texture in Qt 3D, filled from plain memory.
#pragma once

#include <QImage>
#include <QVariant>

#include <span>

namespace Qt3DCore {
class QNode;
} // namespace Qt3DCore

namespace Qt3DRender {
class QAbstractTexture;
} // namespace Qt3DRender

namespace muster::editor {

/// A handle: the Qt 3D nodes belong to `parent`. It must be filled before it is drawn with.
class Texture {
public:
    enum class Kind : std::uint8_t {
        Map,     ///< Four bytes a texel, clamped at its edge.
        Tile,    ///< Four bytes a texel, and it repeats.
        Layers,  ///< Several tiles of one size, for a `sampler2DArray`.
        Heights, ///< Two floats a texel.
        Table,   ///< Four floats a texel, with no filtering.
    };

    Texture(Qt3DCore::QNode& parent, Kind kind);

    template <typename Texel>
    void fill(QSize size, const std::vector<Texel>& texels) {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(texels));
        fillLayers(size, {QByteArrayView(bytes.data(), std::ssize(bytes)).toByteArray()});
    }
    /// They are in RGBA.
    void fill(const std::vector<QImage>& layers);

    /// For a `QParameter`.
    QVariant asUniform() const;

private:
    void fillLayers(QSize size, const std::vector<QByteArray>& layers);

    Kind kind_;
    Qt3DRender::QAbstractTexture* texture_;
};

} // namespace muster::editor
