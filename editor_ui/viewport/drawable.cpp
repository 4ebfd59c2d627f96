#include "editor_ui/viewport/drawable.h"

#include <QFile>
#include <QUrl>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DCore/QGeometryView>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QPointSize>
#include <Qt3DRender/QPolygonOffset>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTechniqueFilter>

namespace muster::editor {
namespace {

using Qt3DCore::QAttribute;

Qt3DRender::QFilterKey* keyOf(Pass pass) {
    auto* key = new Qt3DRender::QFilterKey;
    key->setName("pass");
    key->setValue(static_cast<int>(pass));
    return key;
}

QByteArray shaderSource(const QString& name) {
    QByteArray source;
    for (const QString& part : {QString("common.glsl"), name}) {
        if (!QFile::exists(":/shaders/" + part)) {
            throw std::logic_error("no shader " + part.toStdString());
        }
        // This follows each `#pragma include`.
        source += Qt3DRender::QShaderProgram::loadSource(QUrl("qrc:/shaders/" + part));
    }
    return source;
}

void addOpaqueStates(Qt3DRender::QRenderPass& states) {
    auto* points = new Qt3DRender::QPointSize;
    points->setSizeMode(Qt3DRender::QPointSize::Programmable);
    states.addRenderState(points);
}

void addTranslucentStates(Qt3DRender::QRenderPass& states) {
    using Blend = Qt3DRender::QBlendEquationArguments;
    auto* blend = new Blend;
    blend->setSourceRgb(Blend::SourceAlpha);
    blend->setDestinationRgb(Blend::OneMinusSourceAlpha);
    blend->setSourceAlpha(Blend::Zero);
    blend->setDestinationAlpha(Blend::One);
    states.addRenderState(blend);
    // Wins the depth test against the ground that it lies on.
    auto* offset = new Qt3DRender::QPolygonOffset;
    offset->setScaleFactor(-2);
    offset->setDepthSteps(-8);
    states.addRenderState(offset);
}

Qt3DRender::QMaterial* makeMaterial(const DrawableDef& def, Qt3DRender::QCullFace* cull) {
    auto* program = new Qt3DRender::QShaderProgram;
    program->setVertexShaderCode(shaderSource(def.vertexShader));
    program->setFragmentShaderCode(shaderSource(def.fragmentShader));

    auto* states = new Qt3DRender::QRenderPass;
    states->setShaderProgram(program);
    auto* depth = new Qt3DRender::QDepthTest;
    depth->setDepthFunction(def.pass < Pass::FrontTint ? Qt3DRender::QDepthTest::LessOrEqual
                                                       : Qt3DRender::QDepthTest::Always);
    states->addRenderState(depth);
    if (def.pass != Pass::Solid) {
        states->addRenderState(new Qt3DRender::QNoDepthMask);
    }
    cull->setMode(def.pass == Pass::Solid ? Qt3DRender::QCullFace::Back : Qt3DRender::QCullFace::NoCulling);
    states->addRenderState(cull);
    (def.pass <= Pass::Solid ? addOpaqueStates : addTranslucentStates)(*states);

    auto* technique = new Qt3DRender::QTechnique;
    Qt3DRender::QGraphicsApiFilter& api = *technique->graphicsApiFilter();
    api.setApi(Qt3DRender::QGraphicsApiFilter::OpenGL);
    api.setProfile(Qt3DRender::QGraphicsApiFilter::CoreProfile);
    api.setMajorVersion(3);
    api.setMinorVersion(3);
    technique->addFilterKey(keyOf(def.pass));
    technique->addRenderPass(states);

    auto* effect = new Qt3DRender::QEffect;
    effect->addTechnique(technique);
    auto* material = new Qt3DRender::QMaterial;
    material->setEffect(effect);
    return material;
}

} // namespace

void addPasses(Qt3DRender::QFrameGraphNode& parent, const QColor& background,
               Qt3DRender::QFrameGraphNode& last) {
    auto* clear = new Qt3DRender::QClearBuffers(&parent);
    clear->setBuffers(Qt3DRender::QClearBuffers::ColorDepthBuffer);
    clear->setClearColor(background);
    new Qt3DRender::QNoDraw(clear);
    for (const Pass pass : enumValues<Pass>) {
        (new Qt3DRender::QTechniqueFilter(&parent))->addMatch(keyOf(pass));
    }
    last.setParent(&parent);
    new Qt3DRender::QNoDraw(&last);
}

std::vector<Attribute> litAttributes() {
    using enum Attribute::Type;
    return {{"position", Vec3}, {"normal", Vec3}, {"colour", Colour}};
}

Drawable::Drawable(Qt3DCore::QEntity& parent, const DrawableDef& def)
    : entity_(new Qt3DCore::QEntity(&parent)),
      shape_(new Qt3DCore::QGeometryView(entity_)),
      cull_(new Qt3DRender::QCullFace),
      material_(makeMaterial(def, cull_)) {
    shape_->setGeometry(new Qt3DCore::QGeometry(shape_));
    shape_->setPrimitiveType(def.primitive == DrawableDef::Primitive::Points
                                 ? Qt3DCore::QGeometryView::Points
                                 : Qt3DCore::QGeometryView::Triangles);
    vertices_ = makeStream(def.perVertex, 0);
    if (!def.perInstance.empty()) {
        instances_ = makeStream(def.perInstance, 1);
    }
    if (def.primitive == DrawableDef::Primitive::IndexedTriangles) {
        indices_ = makeIndexStream();
    }
    auto* renderer = new Qt3DRender::QGeometryRenderer;
    renderer->setView(shape_);
    // Nothing is culled, and a stated volume saves Qt 3D from reading every buffer to find one.
    renderer->setMinPoint({-1, -1, -1});
    renderer->setMaxPoint({1, 1, 1});
    entity_->addComponent(renderer);
    entity_->addComponent(material_);
    entity_->setEnabled(false);
}

void Drawable::setTwoSided(bool twoSided) {
    cull_->setMode(twoSided ? Qt3DRender::QCullFace::NoCulling : Qt3DRender::QCullFace::Back);
}

Drawable::Stream Drawable::makeStream(const std::vector<Attribute>& members, unsigned divisor) {
    Stream stream{.buffer = new Qt3DCore::QBuffer(shape_->geometry()), .attributes = {}};
    unsigned offset = 0;
    for (const Attribute& member : members) {
        const bool colour = member.type == Attribute::Type::Colour;
        const unsigned size = colour ? 4 : static_cast<unsigned>(member.type);
        auto* attribute =
            new QAttribute(stream.buffer, member.name, colour ? QAttribute::UnsignedByte : QAttribute::Float,
                           size, 0, offset);
        attribute->setDivisor(divisor);
        stream.attributes.push_back(attribute);
        offset += colour ? 4 : 4 * size;
    }
    for (QAttribute* attribute : stream.attributes) {
        attribute->setByteStride(offset);
        shape_->geometry()->addAttribute(attribute);
    }
    return stream;
}

Drawable::Stream Drawable::makeIndexStream() {
    auto* buffer = new Qt3DCore::QBuffer(shape_->geometry());
    auto* attribute = new QAttribute(buffer, QAttribute::UnsignedInt, 1, 0);
    attribute->setAttributeType(QAttribute::IndexAttribute);
    shape_->geometry()->addAttribute(attribute);
    return {.buffer = buffer, .attributes = {attribute}};
}

void Drawable::fill(Stream& stream, std::span<const std::byte> bytes, std::size_t count) {
    if (count == 0 && stream.count == 0) {
        return;
    }
    stream.count = count;
    stream.buffer->setData(QByteArrayView(bytes.data(), std::ssize(bytes)).toByteArray());
    for (QAttribute* attribute : stream.attributes) {
        attribute->setCount(static_cast<unsigned>(count));
    }
    const std::size_t corners = indices_.buffer != nullptr ? indices_.count : vertices_.count;
    const std::size_t instances = instances_.buffer != nullptr ? instances_.count : 1;
    shape_->setVertexCount(static_cast<int>(corners));
    shape_->setInstanceCount(static_cast<int>(instances));
    entity_->setEnabled(corners > 0 && instances > 0);
}

} // namespace muster::editor
