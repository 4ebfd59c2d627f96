// Where a behaviour becomes an intent. Every agent has a behaviour, even one with no brain to choose it.
#pragma once

#include "core/agents/intent.h"
#include "core/behavior/fragments.h"
#include "core/platform/compiler.h"

namespace muster {

/// The intent of each behaviour, less its goal, for one archetype.
template <Number Real>
struct BehaviorIntents {
    static constexpr std::string_view ecsName = "behaviorIntents";

    explicit BehaviorIntents(const Archetype& archetype);

    Intent<Real> of(Behavior behavior, const std::optional<Vec3x>& goal) const {
        Intent<Real> intent = byBehavior[behavior];
        intent.goal = goal.value_or(Vec3x{});
        intent.goalKind = goal ? intent.goalKind : GoalKind::None;
        return intent;
    }

    bool operator==(const BehaviorIntents&) const = default;

    EnumArray<Behavior, Intent<Real>> byBehavior;
};

template <Number Real>
struct BehavingAgent : Agent<Real> {
    BehaviorState* behavior = nullptr;
    const BehaviorIntents<Real>* intents = nullptr;

    static BehavingAgent of(ecs::EntityView view) {
        return {agentOf<Real>(view), &view.get<BehaviorState>(),
                &view.get<ecs::Shared<BehaviorIntents<Real>>>()};
    }

    /// The agent `rows` further down the chunk.
    MUSTER_ALWAYS_INLINE BehavingAgent operator+(std::size_t rows) const {
        return {Agent<Real>::operator+(rows), behavior + rows, intents};
    }

    bool takesOrders() const { return !this->pinned && !this->input && behavior->current != Behavior::Die; }
};

/// Finds agents one after another. Those of one chunk, as neighbouring ids mostly are, cost little more than
/// the first. It must be reset after a structural change.
template <Number Real>
class AgentCursor {
public:
    BehavingAgent<Real> at(ecs::EntityView view) {
        if (std::exchange(chunk_, view.chunkAddress()) != view.chunkAddress()) {
            first_ = BehavingAgent<Real>::of(view.front());
        }
        return first_ + view.row();
    }
    void reset() { chunk_ = nullptr; }

private:
    const ecs::Entity* chunk_ = nullptr;
    BehavingAgent<Real> first_;
};

/// Starts the agent afresh, even if it has that behaviour and goal already. Without a goal it stands. Call
/// `measureCrowds` before the next move.
template <Number Real>
void startBehavior(const BehavingAgent<Real>& agent, Behavior behavior, std::optional<Vec3x> goal, Tick now);

/// Sends the agent along its archetype's idle field, or lets it stand if there is none.
template <Number Real>
void startIdling(const BehavingAgent<Real>& agent, const Scenario& scenario, const World& world, Tick now);

/// Keeps the agent's goal and its progress, and takes the rest of its intent from that behaviour.
template <Number Real>
void relabelBehavior(const BehavingAgent<Real>& agent, Behavior behavior);

/// Notes the behaviour whose intent the agent is being given.
template <Number Real>
void noteBehavior(const BehavingAgent<Real>& agent, Behavior behavior) {
    if (std::exchange(agent.behavior->current, behavior) != behavior) {
        endCoast(agent);
    }
}

} // namespace muster
