#include "core/behavior/thinking.h"

#include "core/behavior/behaving.h"
#include "core/jobs/jobs.h"
#include "core/platform/compiler.h"

#include <boost/container/static_vector.hpp>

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

/// The columns of a chunk that its brains think with.
template <Number Real>
struct Thinkers {
    BehavingAgent<Real> first;
    Brain* brains = nullptr;
    Maneuver* maneuvers = nullptr;
    Vitals* vitals = nullptr;
    std::span<ChargeState> charges;
    std::span<HealerState> healers;
    std::span<MoraleState> morales;

    static Thinkers of(const BrainQuery::Chunk& chunk) {
        return {BehavingAgent<Real>::of(chunk.front()),
                chunk.get<Brain>().data(),
                chunk.get<Maneuver>().data(),
                chunk.get<Vitals>().data(),
                chunk.get<ChargeState>(),
                chunk.get<HealerState>(),
                chunk.get<MoraleState>()};
    }

    MUSTER_ALWAYS_INLINE void prefetch(const Tracker::Due& due, const AgentIndex::Finder& agents) const {
        const std::size_t row = due.row;
        prefetchWhole(agents.rows[due.body], agents.rows[due.target], brains[row], vitals[row],
                      maneuvers[row], first.intent[row], first.goalState[row]);
        prefetchLine(&first.behavior[row].current);
        prefetchLine(&first.motion[row].state);
        prefetchLine(&first.identity[row].random);
        agents.prefetchListing({.index = due.targetHandle});
    }

    bool isPutOff(std::size_t row) const {
        // These abilities decide fights from afar, so no level of detail puts them off.
        return first.updateRate && healers.empty() && morales.empty() && !first.updateRate[row].decides &&
               !first.updateRate[row].perceives && !brains[row].needsEveryTick();
    }

    void thinkRow(const BattleContext& battle, const AgentView& body, std::size_t row,
                  DecisionOutput& output) const {
        Brain& brain = brains[row];
        const UpdateRate* updateRate = first.updateRate ? first.updateRate + row : nullptr;
        const DecisionContext self{
            .battle = battle,
            .archetype = battle.rules.of(body.archetype),
            .body = body,
            .behavior = first.behavior[row].current,
            .goal = first.intent[row].goal,
            .hasGoal = first.intent[row].hasGoal(),
            .brain = brain,
            .vitals = &vitals[row],
            .modifiers = first.modifiers ? first.modifiers + row : nullptr,
            .random = first.identity[row].random,
            .output = output,
            .arrived = first.motion[row].state == MoveState::Arrived && !first.goalState[row].fresh,
            .mobile = !first.pinned && !first.input,
            .perceives = updateRate == nullptr || updateRate->perceives || brain.task == Task::Attack,
            .moveTicks = updateRate != nullptr ? updateRate->moveInterval : 1,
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
};

/// Flattened, but for what a brain does only now and then, which is marked `noinline`.
template <Number Real>
MUSTER_FLATTEN void thinkBatch(const BattleContext& battle, const Tracker::Batch& batch,
                               DecisionOutput& output) {
    // Brains. A few of them take as long to think as memory does to answer.
    constexpr std::size_t lookAhead = 4;
    boost::container::static_vector<Thinkers<Real>, Tracker::Batch::mostChunks> chunks;
    for (const BrainQuery::Chunk& chunk : batch.chunks) {
        chunks.push_back(Thinkers<Real>::of(chunk));
    }
    const AgentIndex::Finder agents = battle.agentIndex.finder();
    const std::span<const Tracker::Due> list = batch.due;
    prefetchRuns(list.size(), list.data());
    std::size_t prefetched = 0;
    for (std::size_t nth = 0; const Tracker::Due& due : list) {
        for (const std::size_t end = std::min(++nth + lookAhead, list.size()); prefetched < end;
             ++prefetched) {
            chunks[list[prefetched].chunk].prefetch(list[prefetched], agents);
            prefetchLine(&battle.tracker.pursuers()[list[prefetched].target]);
        }
        if (!chunks[due.chunk].isPutOff(due.row)) {
            chunks[due.chunk].thinkRow(battle, agents.rows[due.body], due.row, output);
        }
    }
}

template <typename Value>
void append(std::vector<Value>& to, const std::vector<Value>& from) {
    to.insert(to.end(), from.begin(), from.end());
}

} // namespace

template <Number Real>
DecisionOutput thinkAll(const BattleContext& battle) {
    const std::span<const Tracker::Batch> batches = battle.tracker.batches();
    std::vector<DecisionOutput> byTask(batches.size());
    parallelFor(batches.size(),
                [&](std::size_t task) { thinkBatch<Real>(battle, batches[task], byTask[task]); });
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
