#include "editor_ui/document/battle_log.h"

#include <algorithm>

namespace muster::editor {
namespace {

constexpr std::size_t maxSamples = 512;
/// Past this many of a kind, the oldest marks are forgotten.
constexpr std::size_t maxMarks = 200'000;

/// Calls `visit` with each mark of the `seconds` up to `tick`, and its age in seconds.
void forRecent(const auto& marks, Tick tick, double seconds, int tickRate, const auto& visit) {
    const auto ageOf = [&](const auto& dated) { return static_cast<double>(tick - dated.tick) / tickRate; };
    auto dated =
        std::ranges::partition_point(marks, [&](const auto& each) { return ageOf(each) >= seconds; });
    for (; dated != marks.end() && dated->tick <= tick; ++dated) {
        visit(dated->mark, ageOf(*dated));
    }
}

void keepLatest(auto& marks) {
    while (marks.size() > maxMarks) {
        marks.pop_front();
    }
}

} // namespace

void BattleLog::observe(const Simulation& simulation, std::span<const Command> commands) {
    if (simulation.tick() <= lastTick_) {
        return;
    }
    const bool isFirst = std::exchange(lastTick_, simulation.tick()) < 0;
    const BattleReport report = simulation.results();
    logTeamCounts(report.teams);
    logBodies(simulation);
    logEvents(simulation, report);
    notes_.add(lastTick_, simulation.battle().scenario.sim.tickRate, commands);
    for (const AgentId agent : simulation.report().teleported) {
        teleports_.push_back({lastTick_, agent});
    }
    keepLatest(teleports_);
    if (isFirst) {
        // A save may start with broken gates. They are dated tick 0, since it does not say when they fell.
        for (const GateReport& gate : report.gates) {
            const auto isThis = [&](const auto& known) { return known.mark.gate == gate.gate; };
            if (gate.health == 0 && std::ranges::none_of(breaches_, isThis)) {
                breaches_.push_front({0, {gate.gate, {}}});
            }
        }
    }
}

void BattleLog::logTeamCounts(const std::vector<TeamReport>& teams) {
    if (!teamCounts_->empty() && lastTick_ % sampleInterval_ != 0) {
        return;
    }
    auto longer = std::make_shared<std::vector<TeamCounts>>(*teamCounts_);
    longer->push_back({lastTick_, teams});
    if (longer->size() > maxSamples) {
        sampleInterval_ *= 2;
        std::erase_if(*longer, [&](const TeamCounts& sample) { return sample.tick % sampleInterval_ != 0; });
    }
    teamCounts_ = std::move(longer);
}

void BattleLog::logBodies(const Simulation& simulation) {
    const std::vector<AgentPose> before = std::move(dying_);
    simulation.readDying(dying_);
    for (AgentPose body : before) {
        if (!std::ranges::binary_search(dying_, body.id, {}, &AgentPose::id)) {
            body.progress = 1;
            fallen_.push_back({lastTick_, body});
        }
    }
    keepLatest(fallen_);
}

void BattleLog::logEvents(const Simulation& simulation, const BattleReport& report) {
    for (const BattleEvent& event : report.events) {
        if (event.kind == BattleEventKind::Blast) {
            blasts_.push_back({lastTick_, {event.position, event.amount}});
        } else if (event.kind == BattleEventKind::FelledGate) {
            const std::optional<AgentPose> attacker = simulation.pose(event.agent);
            breaches_.push_back({lastTick_, {event.gate, attacker ? attacker->position : event.position}});
        }
    }
    keepLatest(blasts_);
}

void BattleLog::forgetFrom(Tick tick) {
    if (tick > lastTick_) {
        return;
    }
    const auto isForgotten = [&](const auto& dated) { return dated.tick >= tick; };
    auto shorter = std::make_shared<std::vector<TeamCounts>>(*teamCounts_);
    std::erase_if(*shorter, isForgotten);
    teamCounts_ = std::move(shorter);
    std::erase_if(fallen_, isForgotten);
    std::erase_if(blasts_, isForgotten);
    std::erase_if(breaches_, isForgotten);
    std::erase_if(teleports_, isForgotten);
    notes_.forgetFrom(tick);
    dying_.clear();
    lastTick_ = tick - 1;
}

CombatEffects BattleLog::effectsAt(Tick tick, int tickRate) const {
    CombatEffects shown;
    forRecent(fallen_, tick, bodySeconds, tickRate,
              [&](const AgentPose& body, double /*age*/) { shown.fallen.push_back(body); });
    forRecent(blasts_, tick, blastSeconds, tickRate, [&](const CombatEffects::Blast& blast, double age) {
        shown.blasts.push_back({blast.centre, blast.radius, age / blastSeconds});
    });
    forRecent(breaches_, tick, std::numeric_limits<double>::infinity(), tickRate,
              [&](const CombatEffects::Breach& breach, double age) {
                  shown.breaches.push_back({breach.gate, breach.attacker, age});
              });
    return shown;
}

std::vector<Tick> BattleLog::teleportsOf(AgentId agent) const {
    std::vector<Tick> ticks;
    for (const auto& [tick, teleported] : teleports_) {
        if (teleported == agent) {
            ticks.push_back(tick);
        }
    }
    return ticks;
}

} // namespace muster::editor
