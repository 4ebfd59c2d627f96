#include "editor_ui/viewport/crowd.h"

#include "editor_ui/document/model_store.h"
#include "editor_ui/viewport/crowd_overlays.h"

namespace muster::editor {
namespace {

/// Looks colours up, since a QColor for each of 100,000 agents would cost more than drawing them.
class AgentColours {
public:
    explicit AgentColours(const View& view)
        : selected_(view.frame()->selectedAgent()),
          byLevel_(view.shows(OverlayId::Lod)),
          byLogicLevel_(view.shows(OverlayId::LogicLod) && !view.frame()->isPicture),
          byPressure_(view.shows(OverlayId::Pressure) && !view.frame()->isPicture) {
        for (std::size_t index = 0; index < colours_.size(); ++index) {
            const auto level = static_cast<RenderLevelId>(index);
            const QColor team = palette::team(view.frame()->teams(), static_cast<TeamId>(index));
            const QColor pressed = palette::along(palette::Ramp::Hot, static_cast<double>(index) / 255);
            const QColor plain = byLogicLevel_ ? logicLevelColour(view.frame()->battle->scenario, index)
                                               : palette::faded(team, 0);
            const QColor living = byPressure_ ? pressed : plain;
            colours_.at(index) = toRgba(byLevel_ ? levelColour(level) : living);
            dead_.at(index) =
                toRgba(palette::faded(QColor::fromHsv(team.hue(), team.saturation() / 2, 95), 0.75F));
        }
    }

    Rgba of(const VisibleAgent& seen) const {
        const AgentPose& agent = *seen.agent;
        if (byLevel_) {
            return colours_.at(indexOf(seen.level));
        }
        if (agent.behavior == Behavior::Die) {
            return dead_.at(indexOf(agent.team));
        }
        if (byLogicLevel_) {
            return colours_.at(agent.logicLevel);
        }
        if (byPressure_) {
            return colours_.at(static_cast<std::size_t>(255 * saturate(agent.pressure)));
        }
        return &agent == selected_ ? toRgba(palette::faded(palette::white, 0.2F))
                                   : colours_.at(indexOf(agent.team));
    }

private:
    const AgentPose* selected_;
    bool byLevel_;
    bool byLogicLevel_;
    bool byPressure_;
    std::array<Rgba, 256> colours_;
    std::array<Rgba, 256> dead_;
};

/// On the surface that it stands on or flies over. It fades with height, and as the agent dwindles on the
/// screen, so that a crowd does not darken in a band where its shadows begin.
std::optional<Crowd::Shadow> shadowOf(const World& world, const VisibleAgent& seen) {
    const QVector3D feet = seen.feet;
    const float radius = 1.2F * seen.agent->radius;
    const float plainness = saturate((radius * seen.pixelsPerMetre - 1.5F) / 3);
    const auto ground = plainness > 0
                            ? world.ground(as<Fixed>(Vec3<float>{feet.x(), feet.y(), feet.z()}), Body{})
                            : std::nullopt;
    if (!ground) {
        return std::nullopt;
    }
    const auto height = as<float>(ground->height);
    const float altitudeShare = saturate((feet.z() - height) / 10);
    return Crowd::Shadow{{feet.x(), feet.y(), height},
                         radius,
                         toQt(ground->normal),
                         plainness * (0.5F - 0.28F * altitudeShare),
                         altitudeShare > 0.1F ? 0 : seen.agent->height};
}

/// Multiples of the golden ratio put neighbours out of step.
double offsetOf(const VisibleAgent& seen) {
    return 0.618034 * ((indexOf(seen.agent->id) + seen.appearance->lod.crc) % 1024);
}

WalkCycle walkCycleOf(const Frame& frame, const VisibleAgent& seen) {
    return strideOf(frame.archetypeOf(*seen.agent), seen.agent->height, frame.seconds(), offsetOf(seen));
}

float grownShareOf(const AgentPose& agent) {
    return agent.behavior == Behavior::Appear ? std::max(agent.progress, 0.05F) : 1;
}

/// A few pixels must still show whose it is, so a simpler mesh takes more of the team's colour all over.
Crowd::ModelInstance modelInstanceOf(const Frame& frame, const VisibleAgent& seen, int mesh, int blend,
                                     Rgba tint) {
    constexpr std::array<std::uint8_t, riggedMeshes> minCover{0, 30, 110, 200};
    const AgentPose& agent = *seen.agent;
    const Archetype& archetype = frame.archetypeOf(agent);
    const BakedModel& model = *seen.appearance->model->baked;
    const QVector3D up = model.clips[Clip::Death].isOwn ? toQt(agent.up) : uprightOf(agent);
    const float scale = agent.height / static_cast<float>(model.fitsCollider ? 1 : archetype.collider.height);
    const auto strength =
        static_cast<float>(archetype.appearance.model ? archetype.appearance.model->tint : 0);
    tint.alpha = std::max(tint.alpha, strength > 0 ? minCover.at(mesh) : std::uint8_t{0});
    return {seen.feet,
            QVector3D::normal(toQt(leftOf(agent.heading)), up),
            up,
            scale * grownShareOf(agent),
            clipMixOf(agent, model, walkCycleOf(frame, seen), frame.seconds() + offsetOf(seen), blend),
            strength,
            tint};
}

Crowd::FigureInstance figureInstanceOf(const Frame& frame, const VisibleAgent& seen, int blend, Rgba tint) {
    const AgentPose& agent = *seen.agent;
    const Rig& rig = rigOf(seen.appearance->figure);
    const QVector3D up = uprightOf(agent);
    return {seen.feet,
            QVector3D::normal(toQt(leftOf(agent.heading)), up),
            up,
            QVector2D(agent.radius / rig.radius, agent.height / rig.height) * grownShareOf(agent),
            poseMixOf(agent, walkCycleOf(frame, seen), blend),
            tint};
}

void addActor(Crowd& crowd, const Rig& rig, const Crowd::FigureInstance& posed,
              std::vector<QMatrix4x4>& joints) {
    QMatrix4x4 root;
    root.setColumn(0, QVector4D(posed.forward * posed.scale.x(), 0));
    root.setColumn(1, QVector4D(QVector3D::crossProduct(posed.up, posed.forward) * posed.scale.x(), 0));
    root.setColumn(2, QVector4D(posed.up * posed.scale.y(), 0));
    root.setColumn(3, QVector4D(posed.feet, 1));
    placeJoints(rig, posed.mix, root, joints);
    for (const Rig::Part& part : rig.parts) {
        if (part.firstMesh == 0) {
            crowd.addPart(part.shape, joints[indexOf(part.joint)] * part.placement, part.paint, posed.tint);
        }
    }
}

Crowd::Quad quadOf(const VisibleAgent& seen, Rgba tint) {
    constexpr float smallest = 3;
    const AgentPose& agent = *seen.agent;
    const float middle = agent.behavior == Behavior::Die ? agent.radius : 0.6F * agent.height;
    return {seen.feet + upward * middle, std::max(2 * agent.radius * seen.pixelsPerMetre, smallest), tint};
}

} // namespace

void Crowd::addPart(Shape shape, const QMatrix4x4& placement, Rgba paint, Rgba tint) {
    const auto column = [&](int index) { return placement.column(index).toVector3D(); };
    parts.at(indexOf(shape)).push_back({{column(0), column(1), column(2), column(3)}, paint, tint});
}

Crowd arrangeCrowd(const View& view, std::span<const VisibleAgent> seen) {
    constexpr int coarsestShadowed = 2;
    const Frame& frame = *view.frame();
    const AgentColours colours(view);
    Crowd crowd;
    crowd.quads.reserve(seen.size());
    std::vector<QMatrix4x4> joints;
    for (const VisibleAgent& each : seen) {
        const RenderLevel& level = each.settings();
        const bool actor = level.representation == Representation::Actor;
        const Figure figure = each.appearance->figure;
        const Rgba tint = colours.of(each);
        if (const int mesh = actor ? 0 : level.mesh; each.appearance->model && mesh < riggedMeshes) {
            crowd.models[each.appearance->model].at(mesh).push_back(
                modelInstanceOf(frame, each, mesh, actor ? fullBlend : level.blend, tint));
        } else if (actor) {
            addActor(crowd, rigOf(figure), figureInstanceOf(frame, each, fullBlend, tint), joints);
        } else if (level.mesh < riggedMeshes) {
            crowd.figures.at(indexOf(figure))
                .at(level.mesh)
                .push_back(figureInstanceOf(frame, each, level.blend, tint));
        } else {
            crowd.quads.push_back(quadOf(each, tint));
        }
        if ((actor || level.mesh <= coarsestShadowed) && each.agent->behavior != Behavior::Die) {
            if (const auto shadow = shadowOf(*frame.battle->world, each)) {
                crowd.shadows.push_back(*shadow);
            }
        }
    }
    return crowd;
}

} // namespace muster::editor
