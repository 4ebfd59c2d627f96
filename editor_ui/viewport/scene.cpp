#include "editor_ui/viewport/scene.h"

#include "core/world/world.h"
#include "editor_ui/viewport/agent_overlays.h"
#include "editor_ui/viewport/combat_marks.h"

namespace muster::editor {
namespace {

/// Null where there is nothing costly to keep.
std::shared_ptr<const void> subjectIn(const Frame& frame, OverlaySubject subject) {
    switch (subject) {
    case OverlaySubject::Flow:
        return frame.flow;
    case OverlaySubject::Cells:
        return frame.cells;
    case OverlaySubject::Map:
        // Each baked map has layers of its own.
        return frame.world->sharedFootprints();
    case OverlaySubject::Agent:
    case OverlaySubject::Crowd:
        break;
    }
    return nullptr;
}

} // namespace

Scene::Scene(RenderWindow& window)
    : map_(window),
      crowd_(window.root()),
      front_(window.root(), Pass::FrontTint, Pass::FrontLine),
      labels_(window.root()),
      legendCard_(window.root()) {
    while (overlays_.size() < overlays().size()) {
        overlays_.push_back({SketchLayer(window.root(), Pass::GroundTint, Pass::GroundLine), {}, {}});
    }
}

void Scene::update(const View& view, double pixelRatio, std::size_t triangleBudget) {
    map_.show(view);
    crowd_.show(view, triangleBudget);
    updateLegends(updateOverlays(view, pixelRatio), view.camera().viewSize().toSize(), pixelRatio);
}

std::vector<Legend> Scene::updateOverlays(const View& view, double pixelRatio) {
    std::vector<Legend> legends;
    Sketch front;
    for (const Overlay& overlay : overlays()) {
        OverlayLayer& drawn = overlays_[indexOf(overlay.id)];
        if (!view.shows(overlay.id)) {
            if (std::exchange(drawn.subject, std::nullopt)) {
                drawn.layer.show({});
            }
            continue;
        }
        if (const auto subject = subjectIn(*view.frame(), overlay.subject);
            !subject || drawn.subject != subject) {
            Sketch ground;
            Sketch& sketch = overlay.subject == OverlaySubject::Agent ? front : ground;
            drawn.legend = overlay.canShow(*view.frame())
                               ? overlay.draw(view, sketch)
                               : Legend{{}, std::nullopt, {}, View::tr("Needs this tick's exact state")};
            drawn.legend.title = View::tr(overlay.title);
            drawn.layer.show(ground);
            drawn.subject = subject;
        }
        legends.push_back(drawn.legend);
    }
    if (std::optional<Legend> stuns = stunLegend(*view.frame())) {
        legends.push_back(std::move(*stuns));
    }
    drawTarget(view, front);
    drawSelection(view, front);
    for (const View::Annotator& annotate : view.annotators()) {
        annotate(front, legends);
    }
    front_.show(front);
    labels_.show(front.labels(), view.camera(), pixelRatio);
    return legends;
}

void Scene::updateLegends(std::vector<Legend> legends, QSize viewSize, double pixelRatio) {
    if (legends == legends_ && viewSize == legendsViewSize_) {
        return;
    }
    legends_ = std::move(legends);
    legendsViewSize_ = viewSize;
    constexpr int margin = 8;
    const QSize size = legends_.empty() ? QSize(0, 0) : legendsSize(legends_, viewSize.width() - 2 * margin);
    legendCard_.show({QPoint(margin, viewSize.height() - margin - size.height()), size}, pixelRatio,
                     [&](QPainter& painter) { paintLegends(painter, legends_, size); });
}

} // namespace muster::editor
