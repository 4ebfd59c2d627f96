#include "editor_ui/viewport/viewport.h"

#include "editor_ui/document/model_store.h"

#include <QCoreApplication>
#include <QEvent>
#include <QVBoxLayout>
#include <QVector2D>

namespace muster::editor {
namespace {

constexpr std::size_t hardwareTriangles = 4'000'000;
constexpr std::size_t softwareTriangles = 120'000;

} // namespace

Viewport::Viewport(View& view, Graphics graphics)
    : view_(&view), window_(new RenderWindow(graphics)), scene_(*window_) {
    QWidget* container = createWindowContainer(window_);
    // An embedded window loses the keyboard whenever a dialog opens, so this widget holds it instead.
    container->setFocusPolicy(Qt::NoFocus);
    window_->setFlag(Qt::WindowDoesNotAcceptFocus);
    window_->installEventFilter(this);
    setFocusPolicy(Qt::StrongFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(container);
    setMinimumSize(320, 200);

    pending_.setSingleShot(true);
    connect(&pending_, &QTimer::timeout, this, [this, graphics] {
        redraw(graphics == Graphics::Hardware ? hardwareTriangles : softwareTriangles);
    });
    connect(&view, &View::changed, &pending_, qOverload<>(&QTimer::start));
    connect(&scene_.map(), &MapLayer::changed, &pending_, qOverload<>(&QTimer::start));
}

bool Viewport::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress) {
        setFocus();
    }
    return false;
}

QImage Viewport::capture() {
    redraw(hardwareTriangles);
    const auto isLoading = [this] { return scene_.map().isLoading() || view_->models().isLoading(); };
    // What arrives may ask for more when it is drawn.
    while (isLoading()) {
        while (isLoading()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        redraw(hardwareTriangles);
    }
    pending_.stop();
    return window_->capture();
}

void Viewport::redraw(std::size_t triangleBudget) {
    if (!view_->frame()) {
        return;
    }
    const Camera& camera = view_->camera();
    window_->setUniform("worldToClip", camera.worldToClip());
    window_->setUniform("metresPerPixel", 1 / camera.pixelsPerMetreAtUnitDepth());
    window_->setUniform("seconds", static_cast<float>(view_->frame()->seconds()));
    window_->setUniform("towardViewer", camera.towardViewer());
    window_->setUniform("viewSize", QVector2D(QPoint(width(), height())));
    window_->setUniform("pixelRatio", static_cast<float>(devicePixelRatio()));
    window_->setUniform("cutHeight", view_->cutHeight());
    scene_.update(*view_, devicePixelRatio(), triangleBudget);
    window_->draw();
}

} // namespace muster::editor
