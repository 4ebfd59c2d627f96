#include "core/behavior/tracker.h"

#include "core/behavior/battle_context.h"
#include "core/jobs/jobs.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

/// Moves its goal with its target. False if it has to think. With no target, `target` is its own body.
template <Number Real>
bool continueLastDecision(const Brain& brain, const AgentView& body, const AgentView& target,
                          Intent<Real>& intent, Tick now) {
    const Tracking& tracking = brain.tracking;
    if (now >= tracking.until || body.flags.hasAny(tracking.interrupts)) {
        return false;
    }
    if (&target == &body) {
        return brain.target == nobody && intent.goalKind == GoalKind::Point;
    }
    const bool isWithin =
        squaredDistance(target.position.xy(), body.position.xy()) <= wideSquare(tracking.rangeEdge);
    if (isWithin != tracking.facesTarget || intent.goalKind != GoalKind::Target) {
        return false;
    }
    intent.goal = target.position;
    return true;
}

} // namespace

template <Number Real>
MUSTER_FLATTEN void Tracker::trackChunk(const BattleContext& battle, std::size_t index) {
    const BrainQuery::Chunk& chunk = chunks_[index];
    const AgentIndex::Finder agents = battle.agentIndex.finder();
    // Once the battle is over, all must hear of it.
    const Tick now = battle.state.outcome ? std::numeric_limits<Tick>::max() : battle.now;
    const auto brains = chunk.get<Brain>();
    Intent<Real>* const intents = &chunk.front().get<Intent<Real>>();
    // The agent index lists a chunk's agents in a row.
    const AgentView* const bodies = agents.find(chunk.entities().front());

    const BrainQuery::Chunk& next = chunks_[std::min(index + 1, chunks_.size() - 1)];
    const auto firstRow = static_cast<std::uint32_t>(bodies - agents.rows);
    const std::tuple ownColumns{intents, bodies};
    const std::tuple nextColumns{next.get<Brain>().data()};

    // Targets lie far apart, so all of them start to load before any is read.
    std::array<std::uint32_t, ecs::chunkBytes / sizeof(Brain)> targets; // NOLINT(*-member-init)
    Counts counts;
    std::uint32_t* const pursued = &pursued_[chunk.firstRow()];
    for (std::uint32_t row = 0; row < brains.size(); ++row) {
        prefetchRow(row, ownColumns);
        const Brain& brain = brains[row];
        targets[row] = firstRow + row;
        if (agents.has(brain.target)) {
            pursued[counts.pursued] = targets[row] = agents.rowOf(brain.target);
            counts.pursued += brain.contact == Contact::Seen ? 1 : 0;
            prefetchLine(agents.rows + targets[row]);
        }
    }
    Due* const due = &due_[chunk.firstRow()];
    for (std::uint32_t row = 0; row < brains.size(); ++row) {
        prefetchRow(row, nextColumns);
        if (!continueLastDecision(brains[row], bodies[row], agents.rows[targets[row]], intents[row], now)) {
            due[counts.due++] = {row, targets[row]};
        }
    }
    counts_[index] = counts;
}

template <Number Real>
void Tracker::track(const BattleContext& battle) {
    const BrainQuery brains(battle.registry);
    brains.list(chunks_);
    due_.resize(brains.count());
    pursued_.resize(due_.size());
    counts_.resize(chunks_.size());
    parallelFor(chunks_.size(), [&](std::size_t index) { trackChunk<Real>(battle, index); });

    // On one thread, since atomic sums take eight times as long.
    resetInParallel(pursuers_, battle.agentIndex.living().size());
    for (std::size_t index = 0; index < chunks_.size(); ++index) {
        for (const std::uint32_t row :
             std::span(pursued_).subspan(chunks_[index].firstRow(), counts_[index].pursued)) {
            ++pursuers_[row];
        }
    }
}

void interruptPursuers(ecs::Registry& registry, std::vector<ecs::Entity> targets) {
    if (targets.empty()) {
        return;
    }
    std::ranges::sort(targets);
    for (const auto chunk : ecs::Query<Brain>(registry)) {
        for (Brain& brain : chunk.get<Brain>()) {
            if (std::ranges::binary_search(targets, brain.target)) {
                brain.tracking = {};
            }
        }
    }
}

template void Tracker::track<float>(const BattleContext&);
template void Tracker::track<Fixed>(const BattleContext&);

} // namespace muster
