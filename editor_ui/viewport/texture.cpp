#include "editor_ui/viewport/texture.h"

#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureImageData>
#include <Qt3DRender/QTextureImageDataGenerator>
#include <Qt3DRender/QTextureWrapMode>

namespace muster::editor {
namespace {

using Qt3DRender::QAbstractTexture;

struct TexelFormat {
    QOpenGLTexture::TextureFormat stored = QOpenGLTexture::RGBA8_UNorm;
    QOpenGLTexture::PixelFormat channels = QOpenGLTexture::RGBA;
    QOpenGLTexture::PixelType type = QOpenGLTexture::UInt8;
    int bytes = 4;
};

TexelFormat texelFormatOf(Texture::Kind kind) {
    if (kind == Texture::Kind::Heights) {
        return {QOpenGLTexture::RG32F, QOpenGLTexture::RG, QOpenGLTexture::Float32, 8};
    }
    if (kind == Texture::Kind::Table) {
        return {QOpenGLTexture::RGBA32F, QOpenGLTexture::RGBA, QOpenGLTexture::Float32, 16};
    }
    return {};
}

/// Qt 3D takes texels only from a function that it can call on another thread.
class HeldTexels final : public Qt3DRender::QTextureImageDataGenerator {
public:
    explicit HeldTexels(Qt3DRender::QTextureImageDataPtr texels) : texels_(std::move(texels)) {}

    Qt3DRender::QTextureImageDataPtr operator()() override { return texels_; }
    bool operator==(const Qt3DRender::QTextureImageDataGenerator& other) const override {
        return this == &other;
    }
    qintptr id() const override { return Qt3DCore::functorTypeId<HeldTexels>(); }

private:
    Qt3DRender::QTextureImageDataPtr texels_;
};

class HeldImage final : public Qt3DRender::QAbstractTextureImage {
public:
    HeldImage(const TexelFormat& format, QSize size, const QByteArray& bytes) {
        const auto texels = Qt3DRender::QTextureImageDataPtr::create();
        texels->setTarget(QOpenGLTexture::Target2D);
        texels->setWidth(size.width());
        texels->setHeight(size.height());
        texels->setDepth(1);
        texels->setLayers(1);
        texels->setFaces(1);
        texels->setMipLevels(1);
        texels->setFormat(format.stored);
        texels->setPixelFormat(format.channels);
        texels->setPixelType(format.type);
        texels->setData(bytes, format.bytes);
        generator_ = QSharedPointer<HeldTexels>::create(texels);
    }

private:
    Qt3DRender::QTextureImageDataGeneratorPtr dataGenerator() const override { return generator_; }

    Qt3DRender::QTextureImageDataGeneratorPtr generator_;
};

} // namespace

Texture::Texture(Qt3DCore::QNode& parent, Kind kind)
    : kind_(kind),
      texture_(kind == Kind::Layers ? static_cast<QAbstractTexture*>(new Qt3DRender::QTexture2DArray(&parent))
                                    : new Qt3DRender::QTexture2D(&parent)) {
    const TexelFormat format = texelFormatOf(kind);
    texture_->setFormat(static_cast<QAbstractTexture::TextureFormat>(format.stored));
    const bool isPicture = format.type == QOpenGLTexture::UInt8;
    const QAbstractTexture::Filter filter =
        kind == Kind::Table ? QAbstractTexture::Nearest : QAbstractTexture::Linear;
    texture_->setGenerateMipMaps(isPicture);
    texture_->setMagnificationFilter(filter);
    // Trilinear filtering would double the cost of the ground in software.
    texture_->setMinificationFilter(isPicture ? QAbstractTexture::LinearMipMapNearest : filter);
    if (kind == Kind::Tile || kind == Kind::Layers) {
        texture_->wrapMode()->setX(Qt3DRender::QTextureWrapMode::Repeat);
        texture_->wrapMode()->setY(Qt3DRender::QTextureWrapMode::Repeat);
    }
}

void Texture::fill(const std::vector<QImage>& layers) {
    std::vector<QByteArray> bytes(layers.size());
    std::ranges::transform(layers, bytes.begin(), [](const QImage& layer) {
        return QByteArrayView(layer.constBits(), layer.sizeInBytes()).toByteArray();
    });
    fillLayers(layers.front().size(), bytes);
}

void Texture::fillLayers(QSize size, const std::vector<QByteArray>& layers) {
    for (Qt3DRender::QAbstractTextureImage* image : texture_->textureImages()) {
        texture_->removeTextureImage(image);
        delete image;
    }
    texture_->setSize(size.width(), size.height());
    texture_->setLayers(static_cast<int>(layers.size()));
    for (int layer = 0; const QByteArray& bytes : layers) {
        auto* image = new HeldImage(texelFormatOf(kind_), size, bytes);
        image->setLayer(layer++);
        texture_->addTextureImage(image);
    }
}

QVariant Texture::asUniform() const {
    return QVariant::fromValue(texture_);
}

} // namespace muster::editor
