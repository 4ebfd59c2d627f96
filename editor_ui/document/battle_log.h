// What the editor remembers of a run that no single tick holds: each team's strength over time, the marks
// that fighting leaves, teleports and notes.
#pragma once

#include "core/sim/simulation.h"
#include "editor_ui/document/note_spans.h"

#include <deque>

namespace muster::editor {

struct TeamCounts {
    Tick tick = 0;
    std::vector<TeamReport> teams;
};

/// What still shows of earlier ticks.
struct CombatEffects {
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

    /// Bodies that the simulation has removed, in their last poses.
    std::vector<AgentPose> fallen;
    std::vector<Blast> blasts;
    std::vector<Breach> breaches;
};

class BattleLog {
public:
    static constexpr double bodySeconds = 20;
    static constexpr double blastSeconds = 0.5;

    /// Call between ticks, with the commands of the last. A tick that is already logged is ignored, so
    /// replays add nothing.
    void observe(const Simulation& simulation, std::span<const Command> commands);
    /// Drops that tick and all later ones.
    void forgetFrom(Tick tick);

    /// Samples at even intervals, which grow with the run. Each change makes a new vector, so frames can
    /// share it.
    const std::shared_ptr<const std::vector<TeamCounts>>& teamCounts() const { return teamCounts_; }
    CombatEffects effectsAt(Tick tick, int tickRate) const;
    /// In order.
    std::vector<Tick> teleportsOf(AgentId agent) const;
    std::vector<NoteSpan> notes() const { return notes_.all(); }

private:
    template <typename Mark>
    struct Dated {
        Tick tick = 0;
        Mark mark;
    };

    void logTeamCounts(const std::vector<TeamReport>& teams);
    void logBodies(const Simulation& simulation);
    void logEvents(const Simulation& simulation, const BattleReport& report);

    Tick lastTick_ = -1;
    Tick sampleInterval_ = 4;
    std::shared_ptr<const std::vector<TeamCounts>> teamCounts_ = std::make_shared<std::vector<TeamCounts>>();
    std::vector<AgentPose> dying_;
    std::deque<Dated<AgentPose>> fallen_;
    std::deque<Dated<CombatEffects::Blast>> blasts_;
    std::deque<Dated<CombatEffects::Breach>> breaches_;
    std::deque<Dated<AgentId>> teleports_;
    NoteSpans notes_;
};

} // namespace muster::editor
