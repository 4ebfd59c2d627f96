#include "core/behavior/tracker.h"

#include "core/agents/storage_order.h"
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

/// Memory is slow to answer, so it is asked in stages: for the brains two chunks ahead, for the listings of
/// their targets one chunk ahead, and for the targets a loop ahead.
template <Number Real>
MUSTER_FLATTEN void Tracker::trackChunk(const BattleContext& battle, Batch& batch, std::size_t nth) {
    const BrainQuery::Chunk& chunk = batch.chunks[nth];
    const BrainQuery::Chunk& next = *std::min(&chunk + 1, &std::as_const(chunks_).back());
    const BrainQuery::Chunk& afterNext = *std::min(&next + 1, &std::as_const(chunks_).back());
    const AgentIndex::Finder agents = battle.agentIndex.finder();
    // Once the battle is over, all must hear of it.
    const Tick now = battle.state.outcome ? std::numeric_limits<Tick>::max() : battle.now;
    const auto brains = chunk.get<Brain>();
    Intent<Real>* const intents = &chunk.front().get<Intent<Real>>();
    // The agent index lists a chunk's agents in a row.
    const std::uint32_t firstRow = agents.rowOf(chunk.entities().front());
    const AgentView* const bodies = agents.rows + firstRow;
    agents.prefetchListing(next.entities().front());
    prefetchLine(afterNext.entities().data());

    std::array<std::uint32_t, ecs::chunkBytes / sizeof(Brain)> targets; // NOLINT(*-member-init)
    std::uint32_t* pursued = std::to_address(batch.pursued.end());
    const std::tuple ownColumns{intents, bodies};
    const auto nextBrains = next.get<Brain>();
    for (std::uint32_t row = 0; row < brains.size(); ++row) {
        prefetchRow(row, ownColumns);
        agents.prefetchListing(nextBrains[std::min<std::size_t>(row, nextBrains.size() - 1)].target);
        const Brain& brain = brains[row];
        targets[row] = firstRow + row;
        if (agents.has(brain.target)) {
            *pursued = targets[row] = agents.rowOf(brain.target);
            pursued += brain.contact == Contact::Seen ? 1 : 0;
            prefetchLine(agents.rows + targets[row]);
        }
    }
    batch.pursued = {batch.pursued.data(), pursued};

    Due* due = std::to_address(batch.due.end());
    const std::tuple laterColumns{afterNext.get<Brain>().data()};
    for (std::uint32_t row = 0; row < brains.size(); ++row) {
        prefetchRow(row, laterColumns);
        if (!continueLastDecision(brains[row], bodies[row], agents.rows[targets[row]], intents[row], now)) {
            *due++ = {static_cast<std::uint16_t>(nth), static_cast<std::uint16_t>(row), firstRow + row,
                      targets[row], brains[row].target.index};
        }
    }
    batch.due = {batch.due.data(), due};

    // A chunk's agents are of one archetype.
    if (const ArchetypeRules& archetype = battle.rules.of(bodies->archetype); archetype.shoots()) {
        for (std::uint32_t row = 0; row < brains.size(); ++row) {
            battle.agentIndex.prefetchHealth(targets[row]);
        }
        for (std::uint32_t row = 0; const Brain& brain : brains) {
            if (brain.hasBlowPending() && archetype.shootsWith(brain.weapon) && agents.has(brain.target)) {
                addShot(batch.aimed, battle.rules, battle.agentIndex, archetype.weaponIn(brain.weapon),
                        targets[row], firstRow + row);
            }
            ++row;
        }
    }
}

template <Number Real>
void Tracker::track(const BattleContext& battle) {
    // Enough for many threads, where there are so many chunks.
    constexpr std::size_t batchesWanted = 64;
    constexpr std::size_t fewestChunks = 4;
    const BrainQuery brains(battle.registry);
    listByPlace(brains, chunks_);
    due_.resize(brains.count());
    pursued_.resize(due_.size());
    const std::size_t each = std::clamp(chunks_.size() / batchesWanted, fewestChunks, Batch::mostChunks);
    batches_.resize((chunks_.size() + each - 1) / each);
    for (std::size_t index = 0, rows = 0; index < batches_.size(); ++index) {
        Batch& batch = batches_[index];
        batch.chunks =
            std::span(chunks_).subspan(index * each, std::min(each, chunks_.size() - index * each));
        batch.due = std::span(due_).subspan(rows, 0);
        batch.pursued = std::span(pursued_).subspan(rows, 0);
        for (const BrainQuery::Chunk& chunk : batch.chunks) {
            rows += chunk.size();
        }
    }
    parallelFor(batches_.size(), [&](std::size_t index) {
        Batch& batch = batches_[index];
        batch.aimed.clear();
        for (std::size_t nth = 0; nth < batch.chunks.size(); ++nth) {
            trackChunk<Real>(battle, batch, nth);
        }
    });
}

void Tracker::countPursuers(std::size_t agents) {
    pursuers_.assign(agents, 0);
    for (const Batch& batch : batches_) {
        for (const std::uint32_t row : batch.pursued) {
            ++pursuers_[row];
        }
    }
}

void Tracker::countAimedShots(Volleys& volleys, AgentIndex& index) {
    for (Batch& batch : batches_) {
        for (const std::uint32_t shooter : volleys.count(batch.aimed)) {
            index.raise(shooter, AgentFlag::WastesShot);
            batch.interrupt(shooter, index);
        }
    }
}

void Tracker::Batch::interrupt(std::uint32_t body, const AgentIndex& index) {
    const auto rowIn = [&](const BrainQuery::Chunk& chunk) {
        return body - index.finder().rowOf(chunk.entities().front());
    };
    const auto chunk = std::ranges::find_if(
        chunks, [&](const BrainQuery::Chunk& each) { return rowIn(each) < each.size(); });
    const Due added{static_cast<std::uint16_t>(chunk - chunks.begin()),
                    static_cast<std::uint16_t>(rowIn(*chunk)), body, body};
    const auto orderOf = [](const Due& each) { return std::pair(each.chunk, each.row); };
    const auto place = std::ranges::lower_bound(due, orderOf(added), {}, orderOf);
    if (index.living()[body].flags.hasAny(chunk->get<Brain>()[added.row].tracking.interrupts) &&
        (place == due.end() || place->body != body)) {
        const std::span after(place, due.end());
        due = {due.data(), due.size() + 1};
        std::ranges::copy_backward(after, due.end());
        *after.data() = added;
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
