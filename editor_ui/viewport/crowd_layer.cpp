#include "editor_ui/viewport/crowd_layer.h"

#include "editor_ui/viewport/combat_marks.h"
#include "editor_ui/viewport/link_models.h"
#include "editor_ui/viewport/structures.h"

namespace muster::editor {
namespace {

DrawableDef partDef() {
    using enum Attribute::Type;
    return {.vertexShader = "part.vert",
            .fragmentShader = "plain.frag",
            .primitive = DrawableDef::Primitive::IndexedTriangles,
            .perVertex = litAttributes(),
            .perInstance = {{"xAxis", Vec3},
                            {"yAxis", Vec3},
                            {"zAxis", Vec3},
                            {"origin", Vec3},
                            {"paint", Colour},
                            {"tint", Colour}}};
}

DrawableDef figureDef() {
    using enum Attribute::Type;
    std::vector<Attribute> perVertex = litAttributes();
    for (const char* shift : {"toLeftStride", "toRightStride", "toRaised", "toStruck"}) {
        perVertex.push_back({shift, Vec3});
    }
    return {.vertexShader = "figure.vert",
            .fragmentShader = "plain.frag",
            .primitive = DrawableDef::Primitive::IndexedTriangles,
            .perVertex = std::move(perVertex),
            .perInstance = {{"feet", Vec3},
                            {"forward", Vec3},
                            {"up", Vec3},
                            {"scale", Vec2},
                            {"poseMix", Vec4},
                            {"tint", Colour}}};
}

DrawableDef quadDef() {
    using enum Attribute::Type;
    return {.vertexShader = "dot.vert",
            .fragmentShader = "dot.frag",
            .primitive = DrawableDef::Primitive::Points,
            .perVertex = {{"centreAndPixels", Vec4}, {"tint", Colour}},
            .perInstance = {}};
}

DrawableDef shadowDef() {
    using enum Attribute::Type;
    return {
        .vertexShader = "shadow.vert",
        .fragmentShader = "shadow.frag",
        .pass = Pass::GroundTint,
        .perVertex = {{"corner", Vec2}},
        .perInstance = {{"centreAndRadius", Vec4}, {"normal", Vec3}, {"darkness", Float}, {"height", Float}}};
}

} // namespace

CrowdLayer::CrowdLayer(Qt3DCore::QEntity& root)
    : models_(root),
      quads_(root, quadDef()),
      shadows_(root, shadowDef()),
      marks_(root, Pass::GroundTint, Pass::GroundLine) {
    for (const Shape shape : enumValues<Shape>) {
        parts_.emplace_back(root, partDef()).setMesh(meshOf(shape, 0));
    }
    for (std::size_t figure = 0; figure < enumCount<Figure>; ++figure) {
        for (int mesh = 0; mesh < riggedMeshes; ++mesh) {
            figures_.emplace_back(root, figureDef())
                .setMesh(bakePoses(rigOf(static_cast<Figure>(figure)), mesh));
        }
    }
    shadows_.setVertices(std::vector<QVector2D>{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}});
}

void CrowdLayer::show(const View& view, std::size_t triangleBudget) {
    const std::span<const VisibleAgent> seen = picker_.pick(view, triangleBudget);
    Crowd crowd = arrangeCrowd(view, seen);
    addStructures(view, crowd);
    addLinks(view, crowd);
    addWreckage(view, crowd);
    Sketch marks;
    drawHealthBars(view, seen, marks);
    drawStuns(view, seen, marks);
    drawShots(view, marks, crowd);
    marks_.show(marks);

    for (std::size_t shape = 0; shape < parts_.size(); ++shape) {
        parts_[shape].setInstances(crowd.parts.at(shape));
    }
    for (std::size_t index = 0; index < figures_.size(); ++index) {
        figures_[index].setInstances(crowd.figures.at(index / riggedMeshes).at(index % riggedMeshes));
    }
    models_.show(crowd);
    quads_.setVertices(crowd.quads);
    shadows_.setInstances(crowd.shadows);
}

} // namespace muster::editor
