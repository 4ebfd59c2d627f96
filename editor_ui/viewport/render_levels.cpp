#include "editor_ui/viewport/render_levels.h"

#include "editor_ui/document/model_store.h"

namespace muster::editor {
namespace {

static_assert(BakedModel::meshCount == riggedMeshes);

std::size_t trianglesOf(const ArchetypeLook& look, const RenderLevel& level) {
    static const auto counts = [] {
        std::array<std::array<std::size_t, riggedMeshes>, enumCount<Figure>> all{};
        for (std::size_t index = 0; index < enumCount<Figure>; ++index) {
            for (int mesh = 0; mesh < riggedMeshes; ++mesh) {
                all.at(index).at(mesh) =
                    bakePoses(rigOf(static_cast<Figure>(index)), mesh).indices.size() / 3;
            }
        }
        return all;
    }();
    const std::size_t mesh = level.representation == Representation::Actor ? 0 : level.mesh;
    // The quad is left out of the budget, since no cheaper level exists.
    if (mesh == riggedMeshes) {
        return 0;
    }
    return look.model ? look.model->baked->meshes.at(mesh).size() / 3
                      : counts.at(indexOf(look.figure)).at(mesh);
}

ArchetypeLook lookOf(const Archetype& archetype, ModelStore& models) {
    const std::optional<ModelSpec>& spec = archetype.appearance.model;
    ArchetypeLook look{makeLodShared(archetype), figureOf(archetype), spec ? models.find(*spec) : nullptr};
    std::ranges::transform(look.lod.levels, look.triangles.begin(),
                           [&](const RenderLevel& level) { return trianglesOf(look, level); });
    return look;
}

/// The simulation leaves a body where it died, which may be in the air. It falls as it topples.
QVector3D feetOf(const View& view, const AgentPose& agent) {
    QVector3D feet = view.toScene(agent.position);
    if (agent.behavior == Behavior::Die) {
        const Vec3x point = as<Fixed>(Vec3<float>{feet.x(), feet.y(), feet.z()});
        if (const auto ground = view.frame()->battle->world->ground(point, Body{})) {
            const float drop = std::max(feet.z() - as<float>(ground->height), 0.0F);
            feet -= upward * (drop * agent.progress * agent.progress);
        }
    }
    return feet;
}

} // namespace

std::span<const VisibleAgent> RenderLevelPicker::pick(const View& view, std::size_t triangleBudget) {
    const Frame& frame = *view.frame();
    appearances_.clear();
    std::ranges::transform(frame.archetypes.tuned->archetypes, std::back_inserter(appearances_),
                           [&](const Archetype& archetype) { return lookOf(archetype, view.models()); });
    seen_.clear();
    collectVisible(view, frame.agents);
    restorePreviousLevels();
    const std::size_t living = seen_.size();
    collectVisible(view, frame.dying);
    collectVisible(view, frame.effects.fallen);
    selectLevels(static_cast<float>(view.camera().viewSize().height()), triangleBudget);

    levels_.resize(living);
    std::ranges::transform(std::span(seen_).first(living), levels_.begin(),
                           [](const VisibleAgent& seen) { return std::pair(seen.agent->id, seen.level); });
    std::erase_if(seen_, [](const VisibleAgent& seen) { return seen.level == RenderLevelId::Hidden; });
    return seen_;
}

void RenderLevelPicker::collectVisible(const View& view, const std::vector<AgentPose>& agents) {
    const QMatrix4x4 toClip = view.camera().worldToClip();
    const float scale = view.camera().pixelsPerMetreAtUnitDepth();
    const QSizeF size = view.camera().viewSize();
    // In clip space for each metre of body, with room for a weapon.
    const float margin = 3 * scale / static_cast<float>(std::min(size.width(), size.height()));
    for (const AgentPose& agent : agents) {
        if (agent.isStructure()) {
            continue;
        }
        const QVector3D feet = feetOf(view, agent);
        const QVector4D clip = toClip * QVector4D(feet, 1);
        const float edge = clip.w() + (agent.radius + agent.height) * margin;
        if (clip.w() > 0 && std::abs(clip.x()) < edge && std::abs(clip.y()) < edge &&
            feet.z() <= view.cutHeight()) {
            seen_.push_back({&agent, &appearances_[indexOf(agent.variant)], feet, scale / clip.w()});
        }
    }
}

void RenderLevelPicker::restorePreviousLevels() {
    auto known = levels_.begin();
    for (VisibleAgent& seen : seen_) {
        while (known != levels_.end() && known->first < seen.agent->id) {
            ++known;
        }
        if (known != levels_.end() && known->first == seen.agent->id) {
            seen.previous = known->second;
        }
    }
}

void RenderLevelPicker::selectLevels(float viewHeight, std::size_t triangleBudget) {
    const auto select = [&](const VisibleAgent& seen, float shrink) {
        const float size =
            screenSizeOf(seen.agent->radius, seen.agent->height, viewHeight / seen.pixelsPerMetre);
        return seen.appearance->lod.select(size * shrink, seen.previous);
    };
    constexpr RenderLevelId last{renderLevelCount - 1};
    std::vector<VisibleAgent*> thinnable;
    std::size_t triangles = 0;
    for (VisibleAgent& seen : seen_) {
        seen.level = select(seen, 1);
        triangles += seen.appearance->triangles.at(indexOf(seen.level));
        if (seen.level < last) {
            thinnable.push_back(&seen);
        }
    }
    // Steps no larger than the usual hysteresis, so that a crowd at the edge of the budget does not flicker.
    constexpr float step = 0.9F;
    constexpr float minShrink = 0.01F;
    float shrink = 1;
    while (triangles > triangleBudget && shrink * step > minShrink) {
        shrink *= step;
        for (VisibleAgent* seen : thinnable) {
            triangles -= seen->appearance->triangles.at(indexOf(seen->level));
            seen->level = std::min(select(*seen, shrink), last);
            triangles += seen->appearance->triangles.at(indexOf(seen->level));
        }
    }
}

} // namespace muster::editor
