#include "core/timeline/timeline.h"

#include <algorithm>
#include <utility>

namespace muster {

Timeline::Timeline(std::unique_ptr<Simulation> simulation, std::size_t budgetBytes, CommandLog commands)
    : simulation_(std::move(simulation)),
      history_(std::make_shared<RunHistory>(*simulation_, HistoryBudget{.memoryBytes = budgetBytes},
                                            std::move(commands))) {}

Timeline::Timeline(std::shared_ptr<RunHistory> history, const RunOptions& options)
    : simulation_(
          Simulation::create(history->battle(), options, history->startFor(history->firstTick()).get())),
      history_(std::move(history)),
      revision_(history_->revision()) {}

bool Timeline::seek(Tick target, const Progress& progress) {
    history_->focusOn(std::max(target, firstTick()));
    // A leap goes by way of the tick before, since explaining the target starts there.
    constexpr Tick longestStride = 8;
    return (std::abs(target - tick()) <= longestStride || visit(target - 1, progress)) &&
           visit(target, progress);
}

bool Timeline::visit(Tick target, const Progress& progress) {
    target = std::max(target, firstTick());
    const RunHistory::Revision latest = history_->revision();
    const bool outdated = std::exchange(revision_, latest) != latest;
    if (const auto start =
            history_->startFor(target, outdated || tick() > target ? std::nullopt : std::optional(tick()))) {
        simulation_->restore(*start);
    }
    while (tick() < target) {
        if (progress && !progress(tick())) {
            return false;
        }
        simulation_->step(commandsAt(tick() + 1));
        history_->offer(*simulation_, revision_);
    }
    return true;
}

void Timeline::computeAhead(Tick last, const Progress& progress) {
    while (furthest() < last && visit(furthest(), progress) && (!progress || progress(tick()))) {
        simulation_->step(commandsAt(tick() + 1));
        history_->offer(*simulation_, revision_);
    }
}

void Timeline::fillBehind(const Progress& progress) {
    // A gap that is still there after a visit is one that the budget has no room for.
    std::optional<Tick> tried;
    for (auto gap = history_->gapBehindFocus(); gap && (!tried || *gap < *tried) && visit(*gap, progress);
         gap = history_->gapBehindFocus()) {
        tried = gap;
        history_->offer(*simulation_, revision_);
    }
}

void Timeline::stepLooking(const std::function<void(const Simulation&)>& look) {
    const std::vector<Command> commands = commandsAt(tick() + 1);
    simulation_->beginTick(commands);
    look(*simulation_);
    simulation_->moveFirst(1);
    simulation_->moveRest();
    history_->offer(*simulation_, revision_);
}

std::optional<AgentRecord> Timeline::stepProbing(AgentId agent) {
    std::optional<AgentRecord> record;
    stepLooking([&](const Simulation& simulation) { record = simulation.probe(agent); });
    return record;
}

TickProfile Timeline::stepTiming() {
    TickProfile profile = simulation_->stepTiming(commandsAt(tick() + 1));
    history_->offer(*simulation_, revision_);
    return profile;
}

} // namespace muster
