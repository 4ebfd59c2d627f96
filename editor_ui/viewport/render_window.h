// A window that Qt 3D draws into. Unlike Qt3DWindow, whose clock never stops, it sleeps between changes.
#pragma once

#include <QTimer>
#include <QWindow>

#include <map>
#include <memory>
#include <optional>

namespace Qt3DCore {
class QAspectEngine;
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QParameter;
class QRenderCapture;
class QRenderPassFilter;
} // namespace Qt3DRender

namespace muster::editor {

enum class Graphics : std::uint8_t { Software, Hardware };

/// Picks Qt 3D's renderer. Call it once, before any window is made. Empty if OpenGL 3.3 is not to be had.
std::optional<Graphics> prepareGraphics();

class RenderWindow : public QWindow {
public:
    explicit RenderWindow(Graphics graphics);
    ~RenderWindow() override;

    Qt3DCore::QEntity& root() const { return *root_; }
    /// For every shader.
    void setUniform(const QString& name, const QVariant& value);

    /// Draws whatever has changed in the scene.
    void draw();
    /// Waits until the scene as it is now has been drawn, and returns the picture.
    QImage capture();

protected:
    void exposeEvent(QExposeEvent* event) override;

private:
    void processFrame();

    std::unique_ptr<Qt3DCore::QAspectEngine> engine_;
    Qt3DCore::QEntity* root_;
    Qt3DRender::QRenderPassFilter* uniformHolder_;
    Qt3DRender::QRenderCapture* capture_;
    std::map<QString, Qt3DRender::QParameter*> uniforms_;
    int exposures_ = 0;
    int pendingFrames_ = 0;
    QTimer followUp_;
};

} // namespace muster::editor
