#include "editor_ui/viewport/scene.h"

#include "core/world/world.h"
#include "editor_ui/viewport/agent_overlays.h"
#include "editor_ui/viewport/combat_marks.h"

namespace muster::editor {
namespace {

DrawableDef surfaceDef(Pass pass) {
    return {
        "surface.vert", "surface.frag", pass, DrawableDef::Primitive::IndexedTriangles, litAttributes(), {}};
}

/// Null where there is nothing costly to keep.
std::shared_ptr<const void> subjectIn(const Frame& frame, Subject subject) {
    switch (subject) {
    case Subject::Flow:
        return frame.flow;
    case Subject::Cells:
        return frame.cells;
    case Subject::Map:
        // Each baked map has layers of its own.
        return frame.world->sharedFootprints();
    case Subject::Agent:
    case Subject::Crowd:
        break;
    }
    return nullptr;
}

} // namespace

Scene::Scene(Qt3DCore::QEntity& root, std::size_t triangleBudget)
    : floor_(root, surfaceDef(Pass::Floor)),
      structure_(root, surfaceDef(Pass::Solid)),
      walls_(root, surfaceDef(Pass::Solid)),
      crowd_(root, triangleBudget),
      front_(root, Pass::FrontTint, Pass::FrontLine),
      labels_(root),
      legendCard_(root) {
    while (overlays_.size() < overlays().size()) {
        overlays_.push_back({SketchLayer(root, Pass::GroundTint, Pass::GroundLine), {}, {}});
    }
}

void Scene::update(const View& view, double pixelRatio) {
    updateMap(view);
    crowd_.show(view);
    updateLegends(updateOverlays(view, pixelRatio), view.camera().viewSize().toSize(), pixelRatio);
}

void Scene::updateMap(const View& view) {
    const Frame& frame = *view.frame();
    if (world_ != frame.battle->world) {
        floor_.setMesh(view.map().floor);
        structure_.setMesh(view.map().structure);
    }
    if (wallMesh_ != view.walls()) {
        walls_.setMesh(*view.walls());
    }
    world_ = frame.battle->world;
    wallMesh_ = view.walls();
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
            drawn.legend = overlay.draw(view, overlay.subject == Subject::Agent ? front : ground);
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
