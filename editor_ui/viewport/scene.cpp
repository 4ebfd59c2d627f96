#include "editor_ui/viewport/scene.h"

#include "editor_ui/viewport/agent_overlays.h"
#include "editor_ui/viewport/crowd.h"
#include "editor_ui/viewport/silhouettes.h"

#include <QVector2D>

namespace muster::editor {
namespace {

DrawableDef surfaceDef(Pass pass) {
    return {
        "surface.vert", "surface.frag", pass, DrawableDef::Primitive::IndexedTriangles, litAttributes(), {}};
}

DrawableDef figureDef() {
    using enum Attribute::Type;
    return {"agent.vert",    "plain.frag",
            Pass::Solid,     DrawableDef::Primitive::IndexedTriangles,
            litAttributes(), {{"feetAndYaw", Vec4}, {"up", Vec3}, {"size", Vec2}, {"tint", Colour}}};
}

DrawableDef shadowDef() {
    using enum Attribute::Type;
    return {"shadow.vert",      "shadow.frag",
            Pass::GroundTint,   DrawableDef::Primitive::Triangles,
            {{"corner", Vec2}}, {{"centreAndRadius", Vec4}, {"normal", Vec3}}};
}

DrawableDef dotDef() {
    using enum Attribute::Type;
    return {"dot.vert",
            "dot.frag",
            Pass::Solid,
            DrawableDef::Primitive::Points,
            {{"centreAndPixels", Vec4}, {"tint", Colour}},
            {}};
}

/// Null where there is nothing costly to keep.
std::shared_ptr<const void> subjectIn(const Frame& frame, Subject subject) {
    switch (subject) {
    case Subject::Flow:
        return frame.flow;
    case Subject::Cells:
        return frame.cells;
    case Subject::Map:
        return frame.battle->world;
    case Subject::Agent:
    case Subject::Crowd:
        break;
    }
    return nullptr;
}

} // namespace

Scene::Scene(Qt3DCore::QEntity& root, std::size_t figureBudget)
    : figureBudget_(figureBudget),
      floor_(root, surfaceDef(Pass::Floor)),
      structure_(root, surfaceDef(Pass::Solid)),
      walls_(root, surfaceDef(Pass::Solid)),
      shadows_(root, shadowDef()),
      dots_(root, dotDef()),
      front_(root, Pass::FrontTint, Pass::FrontLine),
      legendCard_(root) {
    for (const MoveModel model : {MoveModel::Creature, MoveModel::Vehicle, MoveModel::Aircraft}) {
        figures_.emplace_back(root, figureDef()).setMesh(silhouette(model));
    }
    shadows_.setVertices(std::vector<QVector2D>{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}});
    while (overlays_.size() < overlays().size()) {
        overlays_.push_back({SketchLayer(root, Pass::GroundTint, Pass::GroundLine), {}, {}});
    }
}

void Scene::update(const View& view, double pixelRatio) {
    updateMap(view);
    updateCrowd(view);
    updateLegends(updateOverlays(view), view.camera().viewSize().toSize(), pixelRatio);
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

void Scene::updateCrowd(const View& view) {
    const Crowd crowd = arrangeCrowd(view, figureBudget_);
    for (std::size_t model = 0; model < figures_.size(); ++model) {
        figures_[model].setInstances(crowd.figures.at(model));
    }
    shadows_.setInstances(crowd.shadows);
    dots_.setVertices(crowd.dots);
}

std::vector<Legend> Scene::updateOverlays(const View& view) {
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
    drawSelection(view, front);
    for (const View::Annotator& annotate : view.annotators()) {
        annotate(front, legends);
    }
    front_.show(front);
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
