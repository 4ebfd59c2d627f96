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

} // namespace

PoseMix poseMixOf(const AgentPose& agent, WalkCycle stride, int blend) {
    if (agent.behavior == Behavior::Die) {
        return {};
    }
    const AttackPose blow = attackPoseOf(agent);
    const float pace = stride.fullSpeed > 0 ? saturate(length(agent.velocity.xy()) / stride.fullSpeed) : 1;
    float idle = (1 - blow.weight) * (1 - pace);
    float walk = (1 - blow.weight) * pace;
    float attack = blow.weight;

    std::array heaviestFirst{&idle, &walk, &attack};
    std::ranges::sort(heaviestFirst, std::greater(), [](const float* weight) { return *weight; });
    std::for_each(heaviestFirst.begin() + blend, heaviestFirst.end(), [](float* weight) { *weight = 0; });
    const float total = idle + walk + attack;

    const float step = walk / total * std::sin(2 * std::numbers::pi_v<float> * stride.cycles);
    return {std::max(step, 0.0F), std::max(-step, 0.0F), attack / total * (1 - blow.struck),
            attack / total * blow.struck};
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
