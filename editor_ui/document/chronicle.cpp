#include "editor_ui/document/chronicle.h"

#include <algorithm>

namespace muster::editor {
namespace {

constexpr std::size_t mostCensuses = 512;
/// Past this many of a kind, the oldest marks are forgotten.
constexpr std::size_t mostMarks = 200'000;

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
    while (marks.size() > mostMarks) {
        marks.pop_front();
    }
}

} // namespace

void Chronicle::note(const Simulation& simulation) {
    if (simulation.tick() <= noted_) {
        return;
    }
    noted_ = simulation.tick();
    const BattleReport report = simulation.results();
    noteCensus(report.teams);
    noteBodies(simulation);
    noteEvents(simulation, report);
}

void Chronicle::noteCensus(const std::vector<TeamReport>& teams) {
    if (noted_ % censusInterval_ != 0) {
        return;
    }
    auto longer = std::make_shared<std::vector<Census>>(*census_);
    longer->push_back({noted_, teams});
    if (longer->size() > mostCensuses) {
        censusInterval_ *= 2;
        std::erase_if(*longer, [&](const Census& census) { return census.tick % censusInterval_ != 0; });
    }
    census_ = std::move(longer);
}

void Chronicle::noteBodies(const Simulation& simulation) {
    const std::vector<AgentPose> before = std::move(dying_);
    simulation.readDying(dying_);
    for (AgentPose body : before) {
        if (!std::ranges::binary_search(dying_, body.id, {}, &AgentPose::id)) {
            body.progress = 1;
            fallen_.push_back({noted_, body});
        }
    }
    keepLatest(fallen_);
}

void Chronicle::noteEvents(const Simulation& simulation, const BattleReport& report) {
    for (const BattleEvent& event : report.events) {
        if (event.kind == BattleEventKind::Blast) {
            blasts_.push_back({noted_, {event.position, event.amount}});
        } else if (event.kind == BattleEventKind::FelledGate) {
            const auto isNewlyDown = [&](const GateReport& gate) {
                return gate.health == 0 && std::ranges::none_of(breaches_, [&](const auto& known) {
                           return known.mark.gate == gate.gate;
                       });
            };
            if (const auto gate = std::ranges::find_if(report.gates, isNewlyDown);
                gate != report.gates.end()) {
                const std::optional<AgentPose> attacker = simulation.pose(event.agent);
                breaches_.push_back({noted_, {gate->gate, attacker ? attacker->position : event.position}});
            }
        }
    }
    keepLatest(blasts_);
}

void Chronicle::forgetFrom(Tick tick) {
    if (tick > noted_) {
        return;
    }
    const auto isVoid = [&](const auto& dated) { return dated.tick >= tick; };
    auto shorter = std::make_shared<std::vector<Census>>(*census_);
    std::erase_if(*shorter, isVoid);
    census_ = std::move(shorter);
    std::erase_if(fallen_, isVoid);
    std::erase_if(blasts_, isVoid);
    std::erase_if(breaches_, isVoid);
    dying_.clear();
    noted_ = tick - 1;
}

Aftermath Chronicle::aftermathAt(Tick tick, int tickRate) const {
    Aftermath shown;
    forRecent(fallen_, tick, bodySeconds, tickRate,
              [&](const AgentPose& body, double /*age*/) { shown.fallen.push_back(body); });
    forRecent(blasts_, tick, blastSeconds, tickRate, [&](const Aftermath::Blast& blast, double age) {
        shown.blasts.push_back({blast.centre, blast.radius, age / blastSeconds});
    });
    forRecent(breaches_, tick, std::numeric_limits<double>::infinity(), tickRate,
              [&](const Aftermath::Breach& breach, double age) {
                  shown.breaches.push_back({breach.gate, breach.attacker, age});
              });
    return shown;
}

} // namespace muster::editor
