#include "editor_ui/document/shared_run.h"

namespace muster::editor {

RunMonitor::RunMonitor(const World& world, std::shared_ptr<const ReplayLog> replay, BattleLog earlier)
    : collector_(world), log_(std::move(earlier)), replay_(std::move(replay)) {}

void RunMonitor::observe(const Simulation& simulation, std::span<const Command> commands) {
    const std::scoped_lock statsLock(statsMutex_);
    collector_.observe(simulation);
    const bool diverges = replay_ && !divergedAt() && !replay_->agreesWith(simulation);
    const std::scoped_lock lock(mutex_);
    log_.observe(simulation, commands);
    if (diverges) {
        divergedAt_ = simulation.tick();
    }
}

RunStats RunMonitor::stats() const {
    const std::scoped_lock statsLock(statsMutex_);
    return collector_.report();
}

std::optional<Tick> RunMonitor::divergedAt() const {
    const std::scoped_lock lock(mutex_);
    return divergedAt_;
}

BattleLog RunMonitor::logUpTo(Tick tick) const {
    const std::scoped_lock lock(mutex_);
    BattleLog copy = log_;
    copy.forgetFrom(tick + 1);
    return copy;
}

CombatEffects RunMonitor::effectsAt(Tick tick, int tickRate) const {
    const std::scoped_lock lock(mutex_);
    return log_.effectsAt(tick, tickRate);
}

std::shared_ptr<const std::vector<TeamCounts>> RunMonitor::teamCounts() const {
    const std::scoped_lock lock(mutex_);
    return log_.teamCounts();
}

std::vector<Tick> RunMonitor::teleportsOf(AgentId agent) const {
    const std::scoped_lock lock(mutex_);
    return log_.teleportsOf(agent);
}

std::vector<NoteSpan> RunMonitor::notes() const {
    const std::scoped_lock lock(mutex_);
    return log_.notes();
}

std::shared_ptr<const SharedRun> shareRun(std::shared_ptr<const Battle> battle, const Timeline& timeline,
                                          std::shared_ptr<const ReplayLog> replay, BattleLog earlier) {
    if (replay && replay->file) {
        timeline.history()->follow(replay->file);
    }
    timeline.history()->keepFrames(timeline.simulation());
    const auto monitor = std::make_shared<RunMonitor>(*battle->world, std::move(replay), std::move(earlier));
    monitor->observe(timeline.simulation(), {});
    timeline.history()->watch([monitor, history = timeline.history().get()](const Simulation& simulation) {
        monitor->observe(simulation, history->commandsAt(simulation.tick()));
    });
    return std::make_shared<const SharedRun>(SharedRun{std::move(battle), timeline.history(), monitor});
}

} // namespace muster::editor
