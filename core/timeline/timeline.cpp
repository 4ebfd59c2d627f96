#include "core/timeline/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace muster {

Timeline::Timeline(std::unique_ptr<Simulation> simulation, std::size_t budgetBytes)
    : simulation_(std::move(simulation)), keyframes_(simulation_->save(), budgetBytes), furthest_(tick()) {}

bool Timeline::seek(Tick target, const Progress& progress) {
    target = std::max(target, keyframes_.firstTick());
    keyframes_.focusOn(target);
    return runTo(target, progress);
}

void Timeline::record(Tick tick, const Command& command) {
    if (tick <= keyframes_.firstTick()) {
        throw std::logic_error(fmt::format("a command cannot change tick {}: the timeline starts at tick {}",
                                           tick, keyframes_.firstTick()));
    }
    commands_[tick].push_back(command);
    keyframes_.dropFrom(tick);
    furthest_ = std::min(furthest_, tick - 1);
    if (simulation_->tick() >= tick) {
        seek(tick - 1);
    }
}

std::span<const Command> Timeline::commandsAt(Tick tick) const {
    const auto found = commands_.find(tick);
    return found == commands_.end() ? std::span<const Command>() : found->second;
}

std::optional<MoveRecord> Timeline::probe(AgentId agent, Tick tick, const Progress& progress) {
    if (tick <= keyframes_.firstTick()) {
        return std::nullopt;
    }
    // Coming back to the playhead costs less than a second simulation, whose caches would be cold.
    std::shared_ptr<const SavedState> playhead = keyframes_.atOrBefore(simulation_->tick());
    if (playhead->tick() != simulation_->tick()) {
        playhead = simulation_->save();
    }
    std::optional<MoveRecord> record;
    if (runTo(tick - 1, progress)) {
        simulation_->beginTick(commandsAt(tick));
        record = simulation_->probe(agent);
    }
    simulation_->restore(*playhead);
    return record;
}

bool Timeline::runTo(Tick target, const Progress& progress) {
    if (const SavedState& nearest = *keyframes_.atOrBefore(target);
        tick() > target || tick() < nearest.tick()) {
        simulation_->restore(nearest);
    }
    while (tick() < target) {
        if (progress && !progress(tick())) {
            return false;
        }
        simulation_->step(commandsAt(tick() + 1));
        furthest_ = std::max(furthest_, tick());
        if (keyframes_.wants(tick())) {
            keyframes_.add(simulation_->save());
        }
    }
    return true;
}

} // namespace muster
