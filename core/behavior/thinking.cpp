#include "core/behavior/thinking.h"

#include "core/agents/goals.h"
#include "core/jobs/jobs.h"

#include <boost/container/static_vector.hpp>

namespace muster {
namespace {

/// All who fight hand to hand count as one crowd, so that enemies do not politely keep right. Those who shoot
/// are another, which steps aside for the first. Each formation is one too.
GoalKey crowdOf(Behavior behavior, bool shoots, ActiveOrderId mission) {
    constexpr std::int32_t striking = -2;
    constexpr std::int32_t shooting = -3;
    constexpr std::uint32_t distinctMissions = 1U << 30U;
    if (hasTarget(behavior)) {
        return static_cast<GoalKey>(shoots ? shooting : striking);
    }
    return static_cast<GoalKey>(shooting - 1 -
                                static_cast<std::int32_t>(indexOf(mission) % distinctMissions));
}

/// Returns whether the crowds have to be measured again. Following a goal that moves never needs that.
template <Number Real>
bool adopt(const Agent<Real>& agent, const Intent& intent, ActiveOrderId mission, Tick now) {
    Goal& goal = *agent.goal;
    const std::optional<Vec3x> before = goal.key == GoalKey::None ? std::nullopt : std::optional(goal.point);
    if (!tracksGoal(intent.behavior)) {
        const bool changed = goal.behavior != intent.behavior || before != intent.point;
        if (changed) {
            setGoal(agent, intent.behavior, intent.point, now);
        }
        return changed;
    }
    const bool begins = !tracksGoal(goal.behavior);
    if (begins) {
        setGoal(agent, intent.behavior, intent.point, now);
    }
    goal.behavior = intent.behavior;
    goal.point = *intent.point;
    goal.straight = intent.straight;
    goal.key = crowdOf(intent.behavior, agent.settings->shoots, mission);
    goal.crowdRadius = 0;
    return begins;
}

using Minded = ecs::Query<Brain, Focus, ecs::Optional<Vitals>, ecs::None<Dead>>;

/// Flattened, but for what a mind does only now and then, which is marked `noinline`.
template <Number Real>
[[gnu::flatten]] void thinkChunk(const BattleContext& field, const Minded::Chunk& chunk,
                                 DecisionOutput& output) {
    const auto entities = chunk.entities();
    const auto brains = chunk.get<Brain>();
    const auto focuses = chunk.get<Focus>();
    const auto vitals = chunk.get<Vitals>();
    const Agent<Real> first = agentOf<Real>(field.registry.view(entities.front()));
    // The census lists a chunk's agents in a row.
    const AgentView* const bodies = field.agentIndex.find(entities.front());
    const bool mobile = first.takesOrders();
    // Under logic LOD those who are due lie too scattered for the CPU to foresee, so they are fetched first.
    boost::container::static_vector<std::size_t, ecs::chunkBytes / sizeof(Brain)> due;
    for (std::size_t row = 0; row < entities.size(); ++row) {
        if (!first.updateRate || first.updateRate[row].decides || first.updateRate[row].perceives ||
            brains[row].isOnDuty()) {
            due.push_back(row);
            field.agentIndex.prefetch(brains[row].target);
            __builtin_prefetch(&bodies[row]);
            __builtin_prefetch(&focuses[row]);
            __builtin_prefetch(vitals.empty() ? nullptr : &vitals[row]);
            __builtin_prefetch(&first.goal[row].fresh);
            __builtin_prefetch(&first.motion[row].state);
        }
    }
    for (const std::size_t row : due) {
        const UpdateRate* updateRate = first.updateRate ? first.updateRate + row : nullptr;
        const Goal& goal = first.goal[row];
        const Motion<Real>& motion = first.motion[row];
        const DecisionContext self{.field = field,
                                   .profile = field.rules.of(bodies[row].archetype),
                                   .body = bodies[row],
                                   .goal = goal,
                                   .brain = brains[row],
                                   .vitals = vitals.empty() ? nullptr : &vitals[row],
                                   .random = first.identity[row].random,
                                   .output = output,
                                   .arrived = motion.state == MoveState::Arrived && !goal.fresh,
                                   .waiting = motion.rank == Rank::Waiting,
                                   .mobile = mobile,
                                   .thrown = first.launched != nullptr || motion.support == Support::Falling,
                                   .perceives = !updateRate || updateRate->perceives ||
                                                brains[row].task == Task::Attack,
                                   .moveTicks = updateRate ? updateRate->moveInterval : 1,
                                   .nav = first.nav ? first.nav + row : nullptr};
        if (const std::optional<Intent> intent = think(self)) {
            focuses[row] = intent->focus;
            output.goalsChanged |= adopt(first + row, *intent, self.brain.mission, field.now);
        }
    }
}

template <typename Value>
void append(std::vector<Value>& to, const std::vector<Value>& from) {
    to.insert(to.end(), from.begin(), from.end());
}

} // namespace

template <Number Real>
DecisionOutput letAllThink(const BattleContext& field) {
    std::vector<Minded::Chunk> chunks;
    Minded(field.registry).list(chunks);
    std::vector<DecisionOutput> byChunk(chunks.size());
    parallelFor(chunks.size(),
                [&](std::size_t index) { thinkChunk<Real>(field, chunks[index], byChunk[index]); });
    DecisionOutput all;
    for (const DecisionOutput& output : byChunk) {
        append(all.blows, output.blows);
        append(all.happenings, output.happenings);
        append(all.finished, output.finished);
        all.goalsChanged |= output.goalsChanged;
    }
    return all;
}

template DecisionOutput letAllThink<float>(const BattleContext&);
template DecisionOutput letAllThink<Fixed>(const BattleContext&);

} // namespace muster
