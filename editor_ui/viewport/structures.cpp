#include "editor_ui/viewport/structures.h"

#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/structure_box.h"
#include "editor_ui/viewport/view.h"

#include <numbers>

namespace muster::editor {
namespace {

/// Metres. Low enough for agents to be seen walking over it.
constexpr float rubbleHeight = 0.12F;
/// The brightness of a structure with no health left.
constexpr float ruinedBrightness = 0.35F;
/// Its paint is grey with a share of the team's colour, so that the team's figures stand out against it.
constexpr float stoneShare = 0.22F;
constexpr float teamShare = 0.68F;
/// Neighbours differ by up to this much in brightness, so that the pieces of a wall can be told apart.
constexpr float brightnessSpread = 0.16F;
/// And by this share of their height, so that two tops which overlap do not flicker.
constexpr float heightSpread = 0.004F;

class StructurePainter {
public:
    explicit StructurePainter(const View& view)
        : view_(&view),
          toClip_(view.camera().worldToClip()),
          clipPerMetre_(std::max(toClip_.row(0).toVector3D().length(), toClip_.row(1).toVector3D().length()) +
                        toClip_.row(3).toVector3D().length()) {
        // While an overlay colours the crowd, a team's colour would be misread.
        const bool isPlain = view.showsAnyOf(OverlaySubject::Crowd);
        for (std::size_t team = 0; team < tints_.size(); ++team) {
            tints_.at(team) = toRgba(palette::faded(
                isPlain ? palette::grey : palette::team(view.frame()->teams(), static_cast<TeamId>(team)),
                0));
        }
    }

    bool isInView(const AgentPose& structure) const {
        const QVector3D feet = view_->toScene(structure.position);
        const QVector4D clip = toClip_ * QVector4D(feet, 1);
        const float edge = clip.w() + (structure.radius + structure.height) * clipPerMetre_;
        return std::abs(clip.x()) < edge && std::abs(clip.y()) < edge && feet.z() < view_->cutHeight();
    }

    Crowd::Part partOf(const AgentPose& structure) const {
        const StructureBox box = StructureBox::of(*view_, structure);
        const auto variation = static_cast<float>(std::fmod(indexOf(structure.id) * std::numbers::phi, 1.0));
        float height = box.height * (1 - heightSpread * variation);
        float health = structure.health;
        if (structure.behavior == Behavior::Die) {
            height =
                std::lerp(height, std::min(height, rubbleHeight), structure.progress * structure.progress);
            health = 0;
        } else if (structure.behavior == Behavior::Appear) {
            height = std::lerp(std::min(height, rubbleHeight), height, structure.progress);
        }
        const float brightness =
            std::lerp(ruinedBrightness, 1.0F, health) * (1 - brightnessSpread * variation);
        const auto byte = [&](float share) { return static_cast<std::uint8_t>(255 * share * brightness); };
        return {{box.ahead, box.left, upward * height, box.base},
                {byte(stoneShare), byte(stoneShare), byte(stoneShare), byte(teamShare)},
                tints_.at(indexOf(structure.team))};
    }

private:
    const View* view_;
    QMatrix4x4 toClip_;
    /// The most that a metre can bring a point nearer to the view's edge, in clip space.
    float clipPerMetre_;
    std::array<Rgba, 256> tints_;
};

} // namespace

void addStructures(const View& view, Crowd& crowd) {
    const Frame& frame = *view.frame();
    const StructurePainter painter(view);
    std::vector<Crowd::Part>& boxes = crowd.parts.at(indexOf(Shape::Box));
    for (const std::vector<AgentPose>* agents : {&frame.agents, &frame.dying, &frame.effects.fallen}) {
        for (const AgentPose& agent : *agents) {
            if (agent.isStructure() && painter.isInView(agent)) {
                boxes.push_back(painter.partOf(agent));
            }
        }
    }
}

} // namespace muster::editor
