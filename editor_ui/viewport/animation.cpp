#include "editor_ui/viewport/animation.h"

#include <algorithm>
#include <numbers>

namespace muster::editor {
namespace {

struct AttackPose {
    float weight = 0;
    /// From 0, raised, to 1, struck.
    float struck = 0;
};

AttackPose attackPoseOf(const AgentPose& agent) {
    switch (agent.phase) {
    case AttackPhase::WindUp:
        return {agent.progress, 0};
    case AttackPhase::Swing:
        return {1, agent.progress};
    case AttackPhase::FollowThrough:
        return {1 - agent.progress * agent.progress, 1};
    case AttackPhase::None:
    case AttackPhase::Cooldown:
    case AttackPhase::AimFailed:
        break;
    }
    return {};
}

struct AttackFrame {
    float weight = 0;
    /// Of the way through the clip.
    float share = 0;
};

AttackFrame attackFrameOf(const AgentPose& agent) {
    constexpr float swingStarts = 0.35F;
    constexpr float blowLands = 0.5F;
    // A clip begins and ends at rest by itself, so it need only fade in and out for a moment.
    constexpr float fadeShare = 0.25F;
    if (agent.phase == AttackPhase::WindUp) {
        return {saturate(agent.progress / fadeShare), swingStarts * agent.progress};
    }
    if (agent.phase == AttackPhase::Swing) {
        return {1, std::lerp(swingStarts, blowLands, agent.progress)};
    }
    if (agent.phase == AttackPhase::FollowThrough) {
        return {saturate((1 - agent.progress) / fadeShare), std::lerp(blowLands, 1.0F, agent.progress)};
    }
    return {};
}

struct ClipWeight {
    Clip clip{};
    float weight = 0;
};

/// Heaviest first. Only the first `blend` have any weight.
std::array<ClipWeight, 3> weightsOf(const AgentPose& agent, WalkCycle stride, float attack, int blend) {
    const float pace = stride.fullSpeed > 0 ? saturate(length(agent.velocity.xy()) / stride.fullSpeed) : 1;
    std::array<ClipWeight, 3> weights{
        {{Clip::Idle, (1 - attack) * (1 - pace)}, {Clip::Walk, (1 - attack) * pace}, {Clip::Attack, attack}}};
    std::ranges::sort(weights, std::greater(), &ClipWeight::weight);
    std::for_each(weights.begin() + blend, weights.end(), [](ClipWeight& each) { each.weight = 0; });
    const float total = weights[0].weight + weights[1].weight + weights[2].weight;
    for (ClipWeight& each : weights) {
        each.weight /= total;
    }
    return weights;
}

float fractionOf(double cycles) {
    return static_cast<float>(cycles - std::floor(cycles));
}

} // namespace

WalkCycle strideOf(const Archetype& archetype, float height, double seconds, double offset) {
    const double speed = archetype.move.speed;
    const double rate = std::clamp(speed / (1.1 * height), 0.5, 2.5);
    return {archetype.flies() ? 0 : static_cast<float>(0.7 * speed + 0.01),
            fractionOf(rate * seconds + offset)};
}

PoseMix poseMixOf(const AgentPose& agent, WalkCycle stride, int blend) {
    if (agent.behavior == Behavior::Die) {
        return {};
    }
    const AttackPose blow = attackPoseOf(agent);
    EnumArray<Clip, float> weights;
    for (const auto [clip, weight] : weightsOf(agent, stride, blow.weight, blend)) {
        weights[clip] = weight;
    }
    const float step = weights[Clip::Walk] * std::sin(2 * std::numbers::pi_v<float> * stride.cycles);
    return {std::max(step, 0.0F), std::max(-step, 0.0F), weights[Clip::Attack] * (1 - blow.struck),
            weights[Clip::Attack] * blow.struck};
}

ClipMix clipMixOf(const AgentPose& agent, const BakedModel& model, WalkCycle stride, double seconds,
                  int blend) {
    if (agent.behavior == Behavior::Die) {
        const BakedModel::Frames& death = model.clips[Clip::Death];
        return {{death.at(death.isOwn ? saturate(agent.progress) : 0)}, {1}};
    }
    const AttackFrame blow = attackFrameOf(agent);
    const BakedModel::Frames& idle = model.clips[Clip::Idle];
    const float idling = idle.seconds > 0 ? fractionOf(seconds / idle.seconds) : 0;
    const EnumArray<Clip, float> shares{{idling, stride.cycles, blow.share}};
    ClipMix mix;
    for (std::size_t slot = 0; const auto [clip, weight] : weightsOf(agent, stride, blow.weight, blend)) {
        mix.frames.at(slot) = model.clips[clip].isOwn ? model.clips[clip].at(shares[clip]) : idle.at(idling);
        mix.weights.at(slot++) = weight;
    }
    return mix;
}

QVector3D uprightOf(const AgentPose& agent) {
    if (agent.behavior != Behavior::Die) {
        return toQt(agent.up);
    }
    // Short of flat, so that the ground does not swallow it.
    constexpr float lying = 1.5F;
    const float angle = lying * agent.progress * agent.progress;
    // A rank that dies facing one way should not lie in a row.
    const float aside = static_cast<float>(indexOf(agent.id) * 7 % 11) / 5 - 1;
    const QVector3D toward = toQt(leftOf(agent.heading) * aside - agent.heading).normalized();
    return (toQt(agent.up) * std::cos(angle) + toward * std::sin(angle)).normalized();
}

} // namespace muster::editor
