#include "editor_ui/viewport/portrait.h"

#include "editor_ui/document/model_store.h"
#include "editor_ui/viewport/animation.h"
#include "editor_ui/viewport/figures.h"
#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/raster.h"

#include <QPainter>
#include <QQuaternion>

namespace muster::editor {
namespace {

constexpr double secondsPerClip = 2.4;

struct PortraitVertex {
    QVector3D position;
    QVector3D normal;
    QVector3D colour;
    /// How far its colour is turned to the team's.
    float tint = 0;
    Vec2<float> uv{};
    const QImage* texture = nullptr;
};

struct PortraitMesh {
    std::vector<PortraitVertex> vertices;
    std::vector<std::uint32_t> indices;
};

QVector3D channelsOf(const QColor& colour) {
    return {colour.redF(), colour.greenF(), colour.blueF()};
}

AgentPose portraitPoseAt(const Archetype& archetype, double seconds) {
    AgentPose agent;
    agent.heading = {1, 0};
    agent.up = {0, 0, 1};
    agent.height = static_cast<float>(archetype.collider.height);
    // Each clip's time holds two blows, or a death and a rest after it.
    const auto halves = static_cast<float>(2 * std::fmod(seconds / secondsPerClip, 1.0));
    const Clip clip = portraitClipAt(archetype, seconds);
    if (clip == Clip::Walk) {
        agent.velocity.x = static_cast<float>(archetype.move.speed) + 1;
    } else if (clip == Clip::Death) {
        agent.behavior = Behavior::Die;
        agent.progress = saturate(halves);
    } else if (clip == Clip::Attack) {
        constexpr std::array phases{AttackPhase::WindUp, AttackPhase::Swing, AttackPhase::FollowThrough};
        constexpr std::array starts{0.0F, 0.4F, 0.52F, 1.0F};
        const float share = std::fmod(halves, 1.0F);
        const auto phase = std::ranges::upper_bound(starts, share) - starts.begin() - 1;
        agent.phase = phases.at(phase);
        agent.progress = (share - starts.at(phase)) / (starts.at(phase + 1) - starts.at(phase));
    }
    return agent;
}

PortraitMesh posedFigure(const Archetype& archetype, const PoseMix& mix) {
    const Rig& rig = rigOf(figureOf(archetype));
    const float across = static_cast<float>(archetype.collider.radius) / rig.radius;
    const QVector3D scale(across, across, static_cast<float>(archetype.collider.height) / rig.height);
    PosedMesh baked = bakePoses(rig, 0);
    PortraitMesh mesh{{}, std::move(baked.indices)};
    for (const PosedMesh::Vertex& vertex : baked.vertices) {
        QVector3D position = vertex.idle.position;
        for (std::size_t key = 0; key < keyPoseCount; ++key) {
            position += vertex.shifts.at(key) * mix.at(key);
        }
        const Rgba paint = vertex.idle.colour;
        const QColor colour(paint.red, paint.green, paint.blue, paint.alpha);
        mesh.vertices.push_back({position * scale, vertex.idle.normal,
                                 channelsOf(colour) + channelsOf(palette::blue) * colour.alphaF()});
    }
    return mesh;
}

PortraitMesh posedModel(const Archetype& archetype, const Model& model, const ClipMix& mix) {
    // More would not show in so small a picture, and would slow the window.
    constexpr std::size_t maxIndices = 3 * 2'000;
    const BakedModel& baked = *model.baked;
    const auto scale = static_cast<float>(baked.fitsCollider ? archetype.collider.height : 1);
    const auto strength = static_cast<float>(archetype.appearance.model.value_or(ModelSpec()).tint);
    PortraitMesh mesh{{}, baked.meshes.at(baked.meshes[0].size() > maxIndices ? 1 : 0)};
    for (const BakedModel::Vertex& vertex : baked.vertices) {
        const QColor colour(vertex.colour[0], vertex.colour[1], vertex.colour[2], vertex.colour[3]);
        PortraitVertex posed{{},
                             {},
                             channelsOf(colour),
                             strength * colour.alphaF(),
                             vertex.uv,
                             vertex.layer > 0 ? &model.layers.at(static_cast<std::size_t>(vertex.layer))
                                              : nullptr};
        for (std::size_t slot = 0; slot < mix.frames.size() && mix.weights.at(slot) > 0; ++slot) {
            const auto frame = static_cast<std::size_t>(std::lround(mix.frames.at(slot)));
            const BakedModel::Texel& texel = baked.texelOf(frame, mesh.vertices.size());
            posed.position += toQt(texel.position) * (scale * mix.weights.at(slot));
            posed.normal += toQt(texel.normal()) * mix.weights.at(slot);
        }
        mesh.vertices.push_back(posed);
    }
    return mesh;
}

/// Metres from its middle that the picture takes in, and where that middle is.
std::pair<float, QVector3D> framingOf(const PortraitMesh& standing) {
    Extent extent;
    for (const PortraitVertex& vertex : standing.vertices) {
        extent.add(vertex.position);
    }
    const QVector3D size = extent.high - extent.low;
    return {std::max({0.72F * size.z(), 0.62F * size.x(), 0.62F * size.y(), 1e-3F}), extent.centre()};
}

/// As model.frag does.
QRgb shadeOf(const std::array<const PortraitVertex*, 3>& corners, const std::array<float, 3>& weights) {
    QVector3D colour;
    QVector3D normal;
    Vec2<float> uv;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        colour += corners[corner]->colour * weights[corner];
        normal += corners[corner]->normal * weights[corner];
        uv += corners[corner]->uv * weights[corner];
    }
    if (const QImage* texture = corners[0]->texture; texture != nullptr && std::isfinite(uv.x + uv.y)) {
        const auto wrapped = [side = texture->width()](float along) {
            return std::min(static_cast<int>((along - std::floor(along)) * static_cast<float>(side)),
                            side - 1);
        };
        colour *= channelsOf(texture->pixelColor(wrapped(uv.x), wrapped(uv.y)));
    }
    static const QVector3D team = channelsOf(palette::blue);
    const float lightness = (colour.x() + colour.y() + colour.z()) / 3;
    colour += (team * (0.35F + 0.75F * lightness) - colour) * corners[0]->tint;
    colour *= 0.62F + 0.5F * std::max(QVector3D::dotProduct(normal, {0.6F, -0.3F, 0.74F}), -0.2F);
    const auto byte = [](float share) { return static_cast<int>(255 * saturate(share)); };
    return qRgb(byte(colour.x()), byte(colour.y()), byte(colour.z()));
}

void drawPortraitMesh(QImage& picture, const PortraitMesh& mesh, const QMatrix4x4& toPixels) {
    std::vector<float> depths(static_cast<std::size_t>(picture.width()) * picture.height(), -farAway);
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        std::array<const PortraitVertex*, 3> corners{};
        std::array<Vec2<float>, 3> pixels;
        std::array<float, 3> nearness{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            corners.at(corner) = &mesh.vertices[mesh.indices[first + corner]];
            const QVector3D place = toPixels.map(corners.at(corner)->position);
            pixels.at(corner) = {place.x(), place.y()};
            nearness.at(corner) = place.z();
        }
        forPixelsIn(pixels, picture.size(), [&](int x, int y, const std::array<float, 3>& weights) {
            const float here = weights[0] * nearness[0] + weights[1] * nearness[1] + weights[2] * nearness[2];
            if (float& depth = depths[static_cast<std::size_t>(y) * picture.width() + x]; here > depth) {
                depth = here;
                picture.setPixel(x, y, shadeOf(corners, weights));
            }
        });
    }
}

} // namespace

Clip portraitClipAt(const Archetype& archetype, double seconds) {
    const Clip clip =
        enumValues<Clip>.at(static_cast<std::size_t>(seconds / secondsPerClip) % enumCount<Clip>);
    return clip == Clip::Attack && !archetype.attack ? Clip::Walk : clip;
}

QImage portraitOf(const Archetype& archetype, const Model* model, double seconds, int side) {
    const auto posed = [&](double moment) {
        const AgentPose agent = portraitPoseAt(archetype, moment);
        const WalkCycle stride = strideOf(archetype, agent.height, moment, 0);
        return model != nullptr
                   ? posedModel(archetype, *model, clipMixOf(agent, *model->baked, stride, moment, fullBlend))
                   : posedFigure(archetype, poseMixOf(agent, stride, fullBlend));
    };
    const auto [reach, middle] = framingOf(posed(0));
    const float half = static_cast<float>(side) / 2;
    QMatrix4x4 toPixels;
    toPixels.translate(half, half);
    toPixels.scale(half / reach, -half / reach, 1);
    // From its right and in front, and a little above.
    toPixels.lookAt(middle + QVector3D(0.72F, -0.7F, 0.3F), middle, upward);

    QImage picture(side, side, QImage::Format_RGB32);
    picture.fill(palette::field);
    QPainter painter(&picture);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette::raised);
    painter.drawEllipse(toPixels.map(QVector3D()).toPointF(), 0.7 * half, 0.2 * half);
    painter.end();
    if (model == nullptr || !model->baked->clips[Clip::Death].isOwn) {
        toPixels.rotate(QQuaternion::rotationTo(upward, uprightOf(portraitPoseAt(archetype, seconds))));
    }
    drawPortraitMesh(picture, posed(seconds), toPixels);
    return picture;
}

} // namespace muster::editor
