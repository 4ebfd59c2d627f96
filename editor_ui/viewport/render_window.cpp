#include "editor_ui/viewport/render_window.h"

#include "editor_ui/viewport/drawable.h"
#include "editor_ui/viewport/palette.h"

#include <QCoreApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>

namespace muster::editor {
namespace {

/// A shader, buffer or texture that is new in one frame is first drawn in a later one.
constexpr int framesToSettle = 4;

QSurfaceFormat surfaceFormat(Graphics graphics) {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    // Multisampling makes software rendering three times slower.
    format.setSamples(graphics == Graphics::Hardware ? 4 : 0);
    return format;
}

} // namespace

std::optional<Graphics> prepareGraphics() {
    qputenv("QT3D_RENDERER", "opengl");
    QOpenGLContext context;
    context.setFormat(surfaceFormat(Graphics::Software));
    QOffscreenSurface surface;
    surface.setFormat(context.format());
    surface.create();
    if (!context.create() || context.format().version() < std::pair(3, 3) || !context.makeCurrent(&surface)) {
        return std::nullopt;
    }
    const QByteArrayView renderer(context.functions()->glGetString(GL_RENDERER));
    return renderer.contains("llvmpipe") || renderer.contains("softpipe") ? Graphics::Software
                                                                          : Graphics::Hardware;
}

RenderWindow::RenderWindow(Graphics graphics)
    : engine_(std::make_unique<Qt3DCore::QAspectEngine>()),
      root_(new Qt3DCore::QEntity),
      uniformHolder_(new Qt3DRender::QRenderPassFilter),
      capture_(new Qt3DRender::QRenderCapture) {
    setSurfaceType(OpenGLSurface);
    setFormat(surfaceFormat(graphics));
    QSurfaceFormat::setDefaultFormat(surfaceFormat(graphics));

    auto* frameGraph = new Qt3DRender::QRenderSurfaceSelector;
    frameGraph->setSurface(this);
    uniformHolder_->setParent(frameGraph);
    addPasses(*uniformHolder_, palette::frame, *capture_);
    auto* settings = new Qt3DRender::QRenderSettings;
    settings->setActiveFrameGraph(frameGraph);
    settings->setRenderPolicy(Qt3DRender::QRenderSettings::OnDemand);
    root_->addComponent(settings);

    engine_->setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine_->registerAspect(new Qt3DCore::QCoreAspect);
    engine_->registerAspect(new Qt3DRender::QRenderAspect);
    engine_->setRootEntity(Qt3DCore::QEntityPtr(root_));

    followUp_.setSingleShot(true);
    followUp_.setInterval(std::chrono::milliseconds(20));
    connect(&followUp_, &QTimer::timeout, this, &RenderWindow::processFrame);
}

RenderWindow::~RenderWindow() = default;

void RenderWindow::setUniform(const QString& name, const QVariant& value) {
    Qt3DRender::QParameter*& parameter = uniforms_[name];
    if (parameter == nullptr) {
        parameter = new Qt3DRender::QParameter(name, value);
        uniformHolder_->addParameter(parameter);
    }
    parameter->setValue(value);
}

void RenderWindow::draw() {
    pendingFrames_ = framesToSettle;
    processFrame();
}

void RenderWindow::processFrame() {
    if (isExposed()) {
        engine_->processFrame();
        if (--pendingFrames_ > 0) {
            followUp_.start();
        }
    }
}

QImage RenderWindow::capture() {
    while (!isExposed()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    for (int frame = 0; frame < framesToSettle; ++frame) {
        engine_->processFrame();
    }
    const std::unique_ptr<Qt3DRender::QRenderCaptureReply> reply(capture_->requestCapture());
    while (!reply->isComplete()) {
        engine_->processFrame();
        QCoreApplication::processEvents();
    }
    return reply->image();
}

void RenderWindow::exposeEvent(QExposeEvent* /*event*/) {
    // Qt 3D draws only after a change, and has no public way to be told that the picture was lost.
    setUniform("exposures", ++exposures_);
    pendingFrames_ = framesToSettle;
    followUp_.start();
}

} // namespace muster::editor
