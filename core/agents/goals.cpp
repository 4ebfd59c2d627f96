#include "core/agents/goals.h"

namespace muster {
namespace {

/// Goals within one box, half a metre square and 2 m high, count as one.
GoalKey keyOf(Vec3x point) {
    std::uint64_t bits = 0;
    for (const int box : {point.x.raw() >> 15, point.y.raw() >> 15, point.z.raw() >> 17}) {
        bits = scramble(bits + static_cast<std::uint32_t>(box) + 1);
    }
    return static_cast<GoalKey>(static_cast<std::int32_t>(bits >> 32) | 1);
}

/// Its squared radius, in 1/65536 of a square metre.
template <Number Real>
std::uint64_t footprint(const Agent<Real>& agent) {
    const Presence<Real>& presence = agent.settings->presence;
    const Real radius = agent.physique->radius + presence.margin;
    const auto coarse = [](Real metres) { return static_cast<std::uint64_t>(as<Fixed>(metres).raw() >> 8); };
    return coarse(radius * presence.lengthScale) * coarse(radius * presence.widthScale);
}

} // namespace

template <Number Real>
void setGoal(const Agent<Real>& agent, Behavior behavior, std::optional<Vec3x> point, Tick now) {
    Goal& goal = *agent.goal;
    const bool hadField = goal.behavior == Behavior::Idle;
    if (agent.navigating && (!point || hadField != (behavior == Behavior::Idle))) {
        *agent.navigating = {.ordered = agent.navigating->ordered, .idle = agent.navigating->idle};
    }
    // One that is under way turns at once, or a goal that moves every tick would hold it still.
    if (agent.motion->state == MoveState::Arrived && !goal.fresh) {
        const MoveSettings<Real>& settings = *agent.settings;
        goal.startTick =
            now + agent.identity->random.between(settings.quickestReaction, settings.slowestReaction);
    }
    goal.behavior = behavior;
    goal.point = point.value_or(Vec3x{});
    goal.key = point ? keyOf(*point) : GoalKey::None;
    goal.fresh = point.has_value();
    agent.crowding->pushedFor = 0;
    agent.crowding->blockedFor = 0;
}

template <Number Real>
void measureCrowds(ecs::Registry& registry) {
    // A crowd at rest covers about this share of the ground.
    constexpr std::uint64_t packingPercent = 70;
    struct Member {
        GoalKey key;
        std::uint64_t footprint;
        Goal* goal;
    };
    std::vector<Member> members;
    forEachAgent<Real>(registry, [&](const Agent<Real>& agent) {
        agent.goal->crowdRadius = 0;
        if (agent.goal->key != GoalKey::None) {
            members.push_back({agent.goal->key, footprint(agent), agent.goal});
        }
    });
    std::ranges::sort(members, {}, &Member::key);
    for (auto first = members.begin(); first != members.end();) {
        std::uint64_t total = 0;
        auto last = first;
        for (; last != members.end() && last->key == first->key; ++last) {
            total += last->footprint;
        }
        for (; first != last; ++first) {
            const std::int64_t radius = integerSqrt((total - first->footprint) * 100 / packingPercent);
            first->goal->crowdRadius = min(Fixed::saturated(radius << 8), 8000);
        }
    }
}

template void setGoal(const Agent<float>&, Behavior, std::optional<Vec3x>, Tick);
template void setGoal(const Agent<Fixed>&, Behavior, std::optional<Vec3x>, Tick);
template void measureCrowds<float>(ecs::Registry&);
template void measureCrowds<Fixed>(ecs::Registry&);

} // namespace muster
