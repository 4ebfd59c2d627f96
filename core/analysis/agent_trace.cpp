#include "core/analysis/agent_trace.h"

#include "core/base/assert.h"

#include <limits>

namespace muster {
namespace {

void addToTrace(AgentTrace& trace, AgentRecord move) {
    const Tick tick = trace.reached;
    const bool coasted = coasts(move) && wantsToMove(move);
    trace.samples.push_back({tick, move.position, move.decision.behavior,
                             coasted ? MoveState::Moving : move.state.after, isHeldUp(move)});
    const Explanation explanation = explainMove(std::move(move), tick);
    for (const ExplainedSection& section : explanation.sections) {
        for (const ExplainedValue& value : section.values) {
            if (const std::vector<double> numbers = value.numbers(); !numbers.empty()) {
                TracedValue traced{tick};
                traced.parts.fill(std::numeric_limits<float>::quiet_NaN());
                std::ranges::transform(numbers, traced.parts.begin(),
                                       [](double number) { return static_cast<float>(number); });
                trace.values[{static_cast<Section>(section.number - 1), value.key}].push_back(traced);
            }
        }
    }
}

} // namespace

void extendTrace(AgentTrace& trace, Timeline& timeline, AgentId agent, Tick last,
                 const Timeline::Progress& progress) {
    MUSTER_ASSERT(trace.reached >= timeline.firstTick());
    while (trace.reached < last && (!progress || progress(trace.reached)) &&
           timeline.visit(trace.reached, progress)) {
        const FightListener listener(timeline.simulation(), agent, trace.fight);
        std::optional<AgentRecord> move = timeline.stepProbing(agent);
        ++trace.reached;
        if (move) {
            addToTrace(trace, std::move(*move));
        }
    }
}

std::optional<FightHistory> fightHistoryUpTo(const TracePieces& pieces, Tick tick, Tick firstTick) {
    const auto end = pieces.lower_bound(tick);
    auto first = end;
    Tick since = tick;
    while (first != pieces.begin() && std::prev(first)->second->reached >= since) {
        since = (--first)->first;
    }
    if (first == end && tick > firstTick) {
        return std::nullopt;
    }
    FightHistory history{std::max(since, firstTick)};
    const auto isPast = [tick](const auto& record) { return record.tick <= tick; };
    for (const auto& [start, piece] : std::ranges::subrange(first, end)) {
        std::ranges::copy_if(piece->fight.looks, std::back_inserter(history.log.looks), isPast);
        std::ranges::copy_if(piece->fight.blows, std::back_inserter(history.log.blows), isPast);
    }
    return history;
}

} // namespace muster
