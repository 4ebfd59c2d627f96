// One agent's fight in words: what it is doing, why that target, and each blow. It is made only from what the
// probes saw.
#pragma once

#include "core/behavior/fight_probe.h"
#include "core/sim/simulation.h"

namespace muster {

/// While it lives, the simulation's next tick adds that agent's looks and blows to the log.
class FightListener {
public:
    FightListener(const Simulation& simulation, AgentId agent, FightLog& log);
    FightListener(const FightListener&) = delete;
    FightListener& operator=(const FightListener&) = delete;
    ~FightListener();

private:
    const Simulation* simulation_;
    FightProbe probe_;
};

/// The log of an unbroken run of ticks, which ends at the tick that is explained.
struct FightHistory {
    /// The tick before the first that it covers.
    Tick since = 0;
    FightLog log{};
};

struct FightLine {
    std::string label;
    std::string text;
    /// The other agent that it is about.
    std::optional<AgentId> agent = std::nullopt;
};

struct FightTopic {
    std::string_view name;
    std::string summary;
    std::vector<FightLine> lines{};
};

struct FightExplanation {
    /// Only those that apply: an unarmed agent has no target, and one in a peaceful crowd only its behaviour.
    std::vector<FightTopic> topics;
    /// The look that explains its present target, or that it has none.
    std::optional<LookRecord> choice;
    std::optional<BlowRecord> killingBlow;
};

/// `record` is null for an agent that is gone, and `history` while that is still being read.
FightExplanation explainFight(AgentId agent, const AgentRecord* record, const FightHistory* history);

} // namespace muster
