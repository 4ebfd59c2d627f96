#include "core/behavior/thinking.h"

#include "core/behavior/behaving.h"
#include "core/jobs/jobs.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

/// All who fight hand to hand count as one crowd, so that enemies do not politely keep right. Those who shoot
/// are another, which steps aside for the first, and for shooters who have no line of fire yet. Each
/// formation is one too.
GoalKey crowdOf(GoalKind kind, const DecisionContext& self) {
    constexpr std::int32_t striking = -2;
    constexpr std::int32_t shooting = -3;
    constexpr std::uint32_t distinctOrders = 1U << 30U;
    if (kind == GoalKind::Target) {
        const bool keepsBack = !self.archetype.weapon || self.archetype.shootsWith(self.brain.weapon);
        return static_cast<GoalKey>(keepsBack && self.brain.contact != Contact::Blocked ? shooting
                                                                                        : striking);
    }
    return static_cast<GoalKey>(shooting - 1 -
                                static_cast<std::int32_t>(indexOf(self.brain.order) % distinctOrders));
}

/// Returns whether the crowds have to be measured again. Following a goal that moves never needs that.
template <Number Real>
bool adopt(const BehavingAgent<Real>& first, std::size_t row, const Decision& decision,
           const DecisionContext& self) {
    const GoalKind kind = first.intents->byBehavior[decision.behavior].goalKind;
    if (isMoving(kind)) {
        MUSTER_ASSERT(decision.point);
        // Only logic LOD has to hear of a change, and no CPU could predict one.
        if (first.updateRate) {
            noteBehavior(first + row, decision.behavior);
        }
        first.behavior[row].current = decision.behavior;
        return followIntent(
            first, row, first.intents->byBehavior[decision.keepsUp ? Behavior::Chase : decision.behavior],
            {*decision.point, decision.straight, crowdOf(kind, self), decision.tracking.facesTarget},
            self.now());
    }
    const bool changed =
        self.behavior != decision.behavior || first.intent[row].optionalGoal() != decision.point;
    if (changed) {
        startBehavior(first + row, decision.behavior, decision.point, self.now());
    }
    return changed;
}

template <typename Fragment>
Fragment* rowIfAny(std::span<Fragment> column, std::size_t row) {
    return column.empty() ? nullptr : &column[row];
}

/// Starts to load those of a chunk who have to think, and their targets.
template <Number Real>
MUSTER_ALWAYS_INLINE inline void prefetchDue(const BattleContext& battle, std::size_t index) {
    const std::span<const Tracker::Due> due = battle.tracker.dueIn(index);
    if (due.empty()) {
        return;
    }
    const BrainQuery::Chunk& chunk = battle.tracker.chunks()[index];
    const auto first = BehavingAgent<Real>::of(chunk.front());
    const AgentView* const bodies = battle.agentIndex.find(chunk.entities().front());
    const auto brains = chunk.get<Brain>();
    const auto vitals = chunk.get<Vitals>();
    for (const auto [row, target] : due) {
        prefetchWhole(bodies[row], brains[row], vitals[row], first.maneuver[row], first.intent[row],
                      first.goalState[row], first.behavior[row], first.motion[row],
                      battle.agentIndex.living()[target]);
    }
}

/// Flattened, but for what a brain does only now and then, which is marked `noinline`.
template <Number Real>
MUSTER_FLATTEN void thinkChunk(const BattleContext& battle, std::size_t index, DecisionOutput& output) {
    prefetchDue<Real>(battle, std::min(index + 1, battle.tracker.chunks().size() - 1));
    const BrainQuery::Chunk& chunk = battle.tracker.chunks()[index];
    const auto entities = chunk.entities();
    const auto brains = chunk.get<Brain>();
    const auto maneuvers = chunk.get<Maneuver>();
    const auto vitals = chunk.get<Vitals>();
    const auto charges = chunk.get<ChargeState>();
    const auto healers = chunk.get<HealerState>();
    const auto morales = chunk.get<MoraleState>();
    const auto first = BehavingAgent<Real>::of(chunk.front());
    // The agent index lists a chunk's agents in a row.
    const AgentView* const bodies = battle.agentIndex.find(entities.front());
    const bool mobile = first.takesOrders();
    // These abilities decide fights from afar, so no level of detail puts them off.
    const bool allAreDue = !first.updateRate || !healers.empty() || !morales.empty();
    for (const Tracker::Due& due : battle.tracker.dueIn(index)) {
        const std::size_t row = due.row;
        Brain& brain = brains[row];
        const UpdateRate* updateRate = first.updateRate ? first.updateRate + row : nullptr;
        if (!allAreDue && !updateRate->decides && !updateRate->perceives && !brain.needsEveryTick()) {
            continue;
        }
        const GoalState& goalState = first.goalState[row];
        const Motion<Real>& motion = first.motion[row];
        const DecisionContext self{.battle = battle,
                                   .archetype = battle.rules.of(bodies[row].archetype),
                                   .body = bodies[row],
                                   .behavior = first.behavior[row].current,
                                   .goal = first.intent[row].goal,
                                   .hasGoal = first.intent[row].hasGoal(),
                                   .brain = brain,
                                   .vitals = &vitals[row],
                                   .modifiers = first.modifiers ? first.modifiers + row : nullptr,
                                   .random = first.identity[row].random,
                                   .output = output,
                                   .arrived = motion.state == MoveState::Arrived && !goalState.fresh,
                                   .mobile = mobile,
                                   .perceives =
                                       !updateRate || updateRate->perceives || brain.task == Task::Attack,
                                   .moveTicks = updateRate ? updateRate->moveInterval : 1,
                                   .nav = first.nav ? first.nav + row : nullptr,
                                   .charge = rowIfAny(charges, row),
                                   .healer = rowIfAny(healers, row),
                                   .morale = rowIfAny(morales, row)};
        const std::optional<Decision> decision = think(self);
        brain.tracking = decision ? decision->tracking : Tracking{};
        if (decision) {
            maneuvers[row] = decision->maneuver;
            output.goalsChanged |= adopt(first, row, *decision, self);
        }
        // An enemy that it meets on the way is worth no wall.
        maneuvers[row].breaches =
            mayBreach(self) && (brain.task == Task::Attack || brain.breaching || brain.target == nobody);
    }
}

template <typename Value>
void append(std::vector<Value>& to, const std::vector<Value>& from) {
    to.insert(to.end(), from.begin(), from.end());
}

} // namespace

template <Number Real>
DecisionOutput thinkAll(const BattleContext& battle) {
    const std::size_t chunks = battle.tracker.chunks().size();
    // Thinking is slow enough to pay for small tasks, but each has lists of its own to merge.
    constexpr std::size_t chunksEach = 4;
    std::vector<DecisionOutput> byTask((chunks + chunksEach - 1) / chunksEach);
    parallelFor(byTask.size(), [&](std::size_t task) {
        for (std::size_t index = task * chunksEach; index < std::min((task + 1) * chunksEach, chunks);
             ++index) {
            thinkChunk<Real>(battle, index, byTask[task]);
        }
    });
    DecisionOutput all;
    for (const DecisionOutput& output : byTask) {
        append(all.blows, output.blows);
        append(all.collisions, output.collisions);
        append(all.treatments, output.treatments);
        append(all.events, output.events);
        append(all.finished, output.finished);
        all.goalsChanged |= output.goalsChanged;
    }
    return all;
}

template DecisionOutput thinkAll<float>(const BattleContext&);
template DecisionOutput thinkAll<Fixed>(const BattleContext&);

} // namespace muster
