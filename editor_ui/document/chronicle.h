// What the editor remembers of a run that no single tick holds: each team's strength over time, and the marks
// that fighting leaves.
#pragma once

#include "core/sim/simulation.h"

#include <deque>

namespace muster::editor {

struct Census {
    Tick tick = 0;
    std::vector<TeamReport> teams;
};

/// What still shows of earlier ticks.
struct Aftermath {
    struct Blast {
        Vec3d centre;
        double radius = 0;
        double progress = 0; ///< From 0 to 1.
    };
    struct Breach {
        GateId gate{};
        Vec3d attacker;
        double secondsAgo = 0;
    };

    /// Bodies that the simulation has let go of, as they last lay.
    std::vector<AgentPose> fallen;
    std::vector<Blast> blasts;
    std::vector<Breach> breaches;
};

class Chronicle {
public:
    static constexpr double bodySeconds = 20;
    static constexpr double blastSeconds = 0.5;

    /// Call between ticks. One that is no later than the last noted is ignored, so replays add nothing.
    void note(const Simulation& simulation);
    /// For a run whose commands have changed from that tick on.
    void forgetFrom(Tick tick);

    /// Evenly spaced, and wider apart the longer the run. Another vector whenever it changes.
    const std::shared_ptr<const std::vector<Census>>& census() const { return census_; }
    Aftermath aftermathAt(Tick tick, int tickRate) const;

private:
    template <typename Mark>
    struct Dated {
        Tick tick = 0;
        Mark mark;
    };

    void noteCensus(const std::vector<TeamReport>& teams);
    void noteBodies(const Simulation& simulation);
    void noteEvents(const Simulation& simulation, const BattleReport& report);

    Tick noted_ = -1;
    Tick censusInterval_ = 4;
    std::shared_ptr<const std::vector<Census>> census_ = std::make_shared<std::vector<Census>>();
    std::vector<AgentPose> dying_;
    std::deque<Dated<AgentPose>> fallen_;
    std::deque<Dated<Aftermath::Blast>> blasts_;
    std::deque<Dated<Aftermath::Breach>> breaches_;
};

} // namespace muster::editor
