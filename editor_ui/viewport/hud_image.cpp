#include "editor_ui/viewport/hud_image.h"

#include <QImage>
#include <QPainter>
#include <QVector2D>
#include <QVector4D>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QTexture>

namespace muster::editor {

class HudImage::Picture final : public Qt3DRender::QPaintedTextureImage {
public:
    void show(const QImage& image) {
        image_ = image;
        setSize(image.size());
        update();
    }

private:
    void paint(QPainter* painter) override {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->drawImage(QRect({}, size()), image_);
    }

    QImage image_;
};

HudImage::HudImage(Qt3DCore::QEntity& parent)
    : quad_(parent, {.vertexShader = "billboard.vert",
                     .fragmentShader = "billboard.frag",
                     .pass = Pass::HudImage,
                     .perVertex = {{"corner", Attribute::Type::Vec2}},
                     .perInstance = {}}),
      picture_(new Picture),
      area_(new Qt3DRender::QParameter("area", QVector4D())) {
    quad_.setVertices(std::vector<QVector2D>{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}});
    // Qt 3D crashes on a picture that has never been painted.
    picture_->update();
    auto* texture = new Qt3DRender::QTexture2D;
    texture->addTextureImage(picture_);
    quad_.material().addParameter(new Qt3DRender::QParameter("picture", texture));
    quad_.material().addParameter(area_);
}

void HudImage::show(QRect area, double pixelRatio, const std::function<void(QPainter&)>& paint) {
    area_->setValue(QVector4D(QVector2D(area.topLeft()), static_cast<float>(area.width()),
                              static_cast<float>(area.height())));
    if (area.isEmpty()) {
        return;
    }
    QImage image(area.size() * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    paint(painter);
    painter.end();
    picture_->show(image);
}

} // namespace muster::editor
