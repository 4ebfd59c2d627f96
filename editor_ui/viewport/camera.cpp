#include "editor_ui/viewport/camera.h"

#include <QtMath>

namespace muster::editor {
namespace {

constexpr float fieldOfView = 36;
constexpr float nearestDistance = 2;
constexpr float farthestDistance = 30'000;
/// Looking down, heights this far above and below the target are in view.
constexpr float topDownDepth = 2'000;

/// Half the view's height, one metre from the eye.
float halfSpread() {
    return std::tan(qDegreesToRadians(fieldOfView / 2));
}

} // namespace

void Camera::orbit(QPointF drag) {
    constexpr float degreesPerPixel = 0.3F;
    yaw_ -= static_cast<float>(drag.x()) * degreesPerPixel;
    pitch_ = std::clamp(pitch_ + static_cast<float>(drag.y()) * degreesPerPixel, 5.0F, 89.0F);
}

void Camera::drag(QVector3D grabbed, QPointF pixel) {
    if (const auto under = rayThrough(pixel).atHeight(grabbed.z())) {
        // Near the horizon a pixel spans kilometres.
        const QVector3D offset = grabbed - *under;
        target_ += offset * std::min(1.0F, 2 * distance_ / std::max(offset.length(), 1e-6F));
    }
}

void Camera::zoom(float factor, QVector3D anchor) {
    const float distance = std::clamp(distance_ * factor, nearestDistance, farthestDistance);
    target_ = anchor + (target_ - anchor) * (distance / distance_);
    distance_ = distance;
}

void Camera::frame(const Extent& extent) {
    if (extent.empty()) {
        return;
    }
    constexpr float margin = 1.04F;
    target_ = extent.centre();
    distance_ = nearestDistance;
    for (const float x : {extent.low.x(), extent.high.x()}) {
        for (const float y : {extent.low.y(), extent.high.y()}) {
            for (const float z : {extent.low.z(), extent.high.z()}) {
                const QVector3D corner = QVector3D(x, y, z) - target_;
                const float reach = std::max(std::abs(QVector3D::dotProduct(corner, right())) / aspect(),
                                             std::abs(QVector3D::dotProduct(corner, up())));
                const float nearer = topDown_ ? 0 : QVector3D::dotProduct(corner, towardViewer());
                distance_ = std::max(distance_, margin * reach / halfSpread() + nearer);
            }
        }
    }
}

QMatrix4x4 Camera::worldToClip() const {
    QMatrix4x4 matrix;
    if (topDown_) {
        const float half = distance_ * halfSpread();
        matrix.ortho(-half * aspect(), half * aspect(), -half, half, distance_ - topDownDepth,
                     distance_ + topDownDepth);
    } else {
        matrix.perspective(fieldOfView, aspect(), distance_ / 30, distance_ * 20 + 2'000);
    }
    matrix.lookAt(target_ + towardViewer() * distance_, target_, up());
    return matrix;
}

QVector3D Camera::towardViewer() const {
    if (topDown_) {
        return upward;
    }
    const float pitch = qDegreesToRadians(pitch_);
    return QVector3D::crossProduct(right(), upward) * std::cos(pitch) + upward * std::sin(pitch);
}

QVector3D Camera::right() const {
    const float yaw = qDegreesToRadians(topDown_ ? 90 : yaw_);
    return {std::sin(yaw), -std::cos(yaw), 0};
}

Ray Camera::rayThrough(QPointF pixel) const {
    const auto across = static_cast<float>(2 * pixel.x() / viewSize_.width() - 1);
    const auto above = static_cast<float>(1 - 2 * pixel.y() / viewSize_.height());
    const QVector3D aside = (right() * across * aspect() + up() * above) * halfSpread();
    if (topDown_) {
        return {target_ + aside * distance_ + upward * topDownDepth, -upward};
    }
    return {target_ + towardViewer() * distance_, (aside - towardViewer()).normalized()};
}

std::optional<QPointF> Camera::project(QVector3D point, const QMatrix4x4& toClip) const {
    const QVector4D clip = toClip * QVector4D(point, 1);
    if (clip.w() <= 0) {
        return std::nullopt;
    }
    return QPointF((1 + clip.x() / clip.w()) * viewSize_.width() / 2,
                   (1 - clip.y() / clip.w()) * viewSize_.height() / 2);
}

float Camera::pixelsPerMetreAtUnitDepth() const {
    return static_cast<float>(viewSize_.height()) / (2 * halfSpread() * (topDown_ ? distance_ : 1));
}

float Camera::metresPerPixel(QVector3D point) const {
    const float depth = topDown_ ? 1 : distance_ - QVector3D::dotProduct(point - target_, towardViewer());
    return depth / pixelsPerMetreAtUnitDepth();
}

} // namespace muster::editor
