#include "editor_ui/viewport/combat_marks.h"

#include "editor_ui/viewport/structure_box.h"
#include "editor_ui/viewport/wall_model.h"

#include <QtMath>

#include <numbers>

namespace muster::editor {
namespace {

/// A gate as an upright rectangle along its longest side.
struct GatePanel {
    QVector3D from;
    QVector3D to;
    float height = 0;
};

std::optional<GatePanel> panelOf(const World& world, GateId gate) {
    const auto solid = std::ranges::find(world.data().solids, gate, &Solid::gate);
    if (solid == world.data().solids.end()) {
        return std::nullopt;
    }
    QVector3D centre;
    QVector3D side;
    for (std::size_t corner = 0; corner < solid->outline.size(); ++corner) {
        const QVector3D edge =
            toQt(solid->outline[(corner + 1) % solid->outline.size()] - solid->outline[corner]);
        side = edge.length() > side.length() ? edge : side;
        centre += toQt(solid->outline[corner]) / static_cast<float>(solid->outline.size());
    }
    centre.setZ(floorOfGateway(world, *solid));
    return GatePanel{centre - side / 2, centre + side / 2, as<float>(solid->top) - centre.z()};
}

class BarPainter {
public:
    BarPainter(const Camera& camera, Sketch& sketch) : right_(camera.right()), sketch_(&sketch) {}

    void paint(QVector3D centre, float width, float health, float pixels) const {
        const QVector3D left = centre - right_ * (width / 2);
        const QVector3D mark = left + right_ * (width * health);
        const QColor& hurt = health > 0.3F ? palette::yellow : palette::red;
        const QColor& colour = health > 0.6F ? palette::green : hurt;
        sketch_->line(mark, left + right_ * width, {palette::frame, pixels});
        sketch_->line(left, mark, {colour, pixels});
    }

private:
    QVector3D right_;
    Sketch* sketch_;
};

} // namespace

void drawHealthBars(const View& view, std::span<const VisibleAgent> seen, Sketch& sketch) {
    constexpr float narrowestPixels = 5;
    const BarPainter bars(view.camera(), sketch);
    for (const VisibleAgent& each : seen) {
        const AgentPose& agent = *each.agent;
        const float width = 1.8F * agent.radius;
        if (agent.health > 0 && agent.health < 1 && width * each.pixelsPerMetre >= narrowestPixels) {
            bars.paint(each.feet + upward * (agent.height + 0.3F), width, agent.health,
                       std::clamp(0.11F * each.pixelsPerMetre, 1.5F, 4.0F));
        }
    }
    const Frame& frame = *view.frame();
    for (const AgentPose& agent : frame.agents) {
        if (!agent.isStructure() || agent.health >= 1) {
            continue;
        }
        constexpr float gap = 0.4F;
        const StructureBox box = StructureBox::of(view, agent);
        QVector3D above = box.base + upward * (box.height + gap);
        above.setZ(std::min(above.z(), view.cutHeight() - underCut / 2));
        const float pixel = view.camera().metresPerPixel(above);
        if (box.height > 0 && agent.radius >= narrowestPixels * pixel) {
            bars.paint(above, agent.radius, agent.health, std::clamp(0.2F / pixel, 2.0F, 5.0F));
        }
    }
    for (const GateReport& gate : frame.report.gates) {
        if (const auto leaf = gate.health > 0 && gate.health < 1 ? panelOf(*frame.battle->world, gate.gate)
                                                                 : std::nullopt) {
            const QVector3D above = (leaf->from + leaf->to) / 2 + upward * (leaf->height + 1);
            const float pixel = view.camera().metresPerPixel(above);
            bars.paint(above, std::max(0.8F * leaf->from.distanceToPoint(leaf->to), 28 * pixel),
                       static_cast<float>(gate.health), std::clamp(0.5F / pixel, 3.0F, 6.0F));
        }
    }
}

void drawStuns(const View& view, std::span<const VisibleAgent> seen, Sketch& sketch) {
    // Metres over the head, and so under the health bar.
    constexpr float gap = 0.15F;
    constexpr float smallestPixels = 2.5F;
    constexpr std::size_t cornerCount = 8;
    const auto drawHalo = [&](const AgentPose& agent, QVector3D feet) {
        const QVector3D centre = feet + upward * (agent.height + gap);
        const float radius = std::max(agent.radius, smallestPixels * view.camera().metresPerPixel(centre));
        sketch.outline(coarseCircleAround<cornerCount>(centre, radius), {palette::yellow, 2});
    };
    for (const VisibleAgent& each : seen) {
        if (each.agent->stunned && each.agent->behavior != Behavior::Die) {
            drawHalo(*each.agent, each.feet);
        }
    }
    for (const AgentPose& agent : view.frame()->agents) {
        if (agent.stunned && agent.isStructure() && view.toScene(agent.position).z() < view.cutHeight()) {
            drawHalo(agent, view.toScene(agent.position));
        }
    }
}

std::optional<Legend> stunLegend(const Frame& frame) {
    if (std::ranges::none_of(frame.agents, &AgentPose::stunned)) {
        return std::nullopt;
    }
    return Legend{
        View::tr("Effects"), std::nullopt, {{Legend::Mark::Ring, palette::yellow, View::tr("stunned")}}, {}};
}

void drawShots(const View& view, Sketch& sketch, Crowd& crowd) {
    const Frame& frame = *view.frame();
    for (const ProjectileReport& shot : frame.report.projectiles) {
        const QVector3D tip = view.toScene(shot.position);
        const QVector3D along = toQt(shot.velocity).normalized();
        const float pixel = view.camera().metresPerPixel(tip);
        const float width = std::clamp(0.05F / pixel, 1.2F, 2.5F);
        sketch.line(tip - along * 2.5F, tip,
                    {palette::faded(palette::team(frame.teams(), shot.team), 0.5F), width});
        if (shot.bursts) {
            crowd.quads.push_back({tip, std::clamp(0.4F / pixel, 2.0F, 40.0F), toRgba(palette::text)});
        } else {
            // Faded with distance, or a volley would hide the armies.
            const float strength = std::clamp(0.12F / pixel, 0.15F, 1.0F);
            sketch.line(tip - along * 0.8F, tip, {palette::faded(palette::text, strength), width});
        }
    }
    for (const CombatEffects::Blast& blast : frame.effects.blasts) {
        const QVector3D centre = view.toScene(blast.centre) + upward * 0.1F;
        const auto radius = static_cast<float>(blast.radius * std::sqrt(0.2 + 0.8 * blast.progress));
        const auto left = static_cast<float>(1 - blast.progress);
        sketch.disc(centre, radius, palette::faded(palette::red, 0.45F * left));
        sketch.ring(centre, radius, {palette::faded(palette::yellow, left), 2});
    }
}

void drawTarget(const View& view, Sketch& sketch) {
    const AgentPose* agent = view.frame()->selectedAgent();
    const AgentPose* target =
        agent != nullptr && agent->target ? view.frame()->find(*agent->target) : nullptr;
    if (target != nullptr) {
        const Pen pen{palette::red, 2};
        sketch.line(view.toScene(agent->position), view.toScene(target->position), pen);
        if (target->isStructure()) {
            StructureBox::of(view, *target).outline(sketch, pen);
        } else {
            sketch.ring(view.toScene(target->position), target->radius + 0.1F, pen);
        }
    }
}

void addWreckage(const View& view, Crowd& crowd) {
    constexpr float plankWidth = 0.7F;
    constexpr int maxPlanks = 200;
    for (const CombatEffects::Breach& breach : view.frame()->effects.breaches) {
        const std::optional<GatePanel> leaf = panelOf(*view.frame()->battle->world, breach.gate);
        if (!leaf || leaf->from.z() > view.cutHeight()) {
            continue;
        }
        const QVector3D side = leaf->to - leaf->from;
        const bool fallsLeft =
            QVector3D::crossProduct(side, view.toScene(breach.attacker) - leaf->from).z() < 0;
        const int planks = std::clamp(static_cast<int>(side.length() / plankWidth), 1, maxPlanks);
        for (int plank = 0; plank < planks; ++plank) {
            // From 0 to 1, and different for neighbouring planks.
            const float variation = std::fmod(static_cast<float>(plank) * std::numbers::phi_v<float>, 1.0F);
            const float fallen = saturate(static_cast<float>(breach.secondsAgo) / (0.7F + 0.5F * variation));
            const float along = (static_cast<float>(plank) + 0.5F) / static_cast<float>(planks);
            QMatrix4x4 placement;
            placement.translate(leaf->from + side * along);
            placement.rotate(
                qRadiansToDegrees(std::atan2(side.y(), side.x())) + 24 * (variation - 0.5F) * fallen, upward);
            placement.rotate((fallsLeft ? -1.0F : 1.0F) * (90 - 2 * variation) * fallen * fallen, {1, 0, 0});
            placement.scale(0.47F * side.length() / static_cast<float>(planks), 0.1F, leaf->height);
            const QColor timber = palette::gate.darker(100 + static_cast<int>(40 * variation));
            crowd.addPart(Shape::Box, placement, toRgba(palette::faded(timber, 0)), {});
        }
    }
}

} // namespace muster::editor
