// A run of a battle. A tick is a pure function of the state before it and that tick's commands.
#pragma once

#include "core/agents/alliances.h"
#include "core/behavior/agent_record.h"
#include "core/behavior/report.h"
#include "core/ecs/role.h"
#include "core/jobs/jobs.h"
#include "core/lod/render_lod.h"
#include "core/math/hash.h"
#include "core/math/simd.h"
#include "core/sim/agent_pose.h"
#include "core/sim/agent_sample.h"
#include "core/sim/battle.h"
#include "core/sim/command.h"
#include "core/sim/introspection.h"
#include "core/sim/labels.h"
#include "core/sim/live_archetypes.h"
#include "core/state/state_type.h"
#include "core/world/gate_set.h"

#include <map>
#include <span>

namespace muster {

class ColumnReader;
class ColumnWriter;
struct DrawnFrame;
struct FightProbe;

/// How a run is computed. None of it changes a result.
struct RunOptions {
    /// 0 is one for each core.
    int threads = 0;
    Simd simd = Simd::Best;
    /// Decides which parts of the `HostReport` are filled in.
    ecs::Role role = ecs::Role::Standalone;
    /// A game's own threads, which then take the place of `threads`.
    JobSystem jobs{};
    /// Called with each processor's name before it runs, and with null after. The name lasts for ever.
    std::function<void(const char* name)> onProcessor{};
};

/// What the last tick has to tell the game that runs it.
struct HostReport {
    /// For a server, once a second: to be sent to clients with the next tick's commands.
    std::optional<ChecksumCommand> checksum;
    /// For a client: the server's checksum differed from its own.
    bool diverged = false;
    /// For a client or a standalone game, which has an actor to make or drop for each. In id order.
    std::vector<AgentId> appeared;
    std::vector<AgentId> vanished;
    /// Of those that have left the run, and had one.
    std::map<AgentId, AgentTag> tagsOfGone;
    /// Those that should not be drawn on their way. Some may be listed twice.
    std::vector<AgentId> teleported;
};

/// A run between two ticks. Any simulation of the same battle can restore it.
class SavedState {
public:
    /// Takes all that is left in `reader`, and checks that it is safe to step. Throws InputError, with no
    /// file.
    static std::shared_ptr<const SavedState> read(ColumnReader& reader, const Battle& battle);

    virtual ~SavedState() = default;

    virtual Tick tick() const = 0;
    virtual std::size_t bytes() const = 0;
    virtual void write(ColumnWriter& writer) const = 0;
};

struct FlowArrow {
    Vec3d position;
    Vec2d direction;
    double distance = 0;
};

/// One thread drives a simulation at a time.
class Simulation {
public:
    /// The scenario picks the number type and the seed. Without a `start` it spawns the agents, which is tick
    /// 0.
    static std::unique_ptr<Simulation> create(std::shared_ptr<const Battle> battle,
                                              const RunOptions& options = {},
                                              const SavedState* start = nullptr);

    virtual ~Simulation() = default;

    /// A whole tick: the three sub-ticks in turn. Commands must have passed `checkCommand`.
    void step(std::span<const Command> commands = {});
    /// The same, with what each processor and section cost.
    virtual TickProfile stepTiming(std::span<const Command> commands) = 0;

    /// Sub-tick 0: applies the commands, plans routes and takes the snapshot that the move reads.
    virtual void beginTick(std::span<const Command> commands) = 0;
    /// Sub-tick 1: moves `share` of the agents, from 0 to 1. The share cannot change the result.
    virtual void moveFirst(double share) = 0;
    /// Sub-tick 2: moves the others, and ends the tick.
    virtual void moveRest() = 0;

    /// Right after `beginTick`: the move that this tick will make, from the same code, with nothing changed.
    /// Empty for an agent that does not exist.
    virtual std::optional<AgentRecord> probe(AgentId agent) const = 0;
    /// Between ticks: those that follow tell the probe of its agent's fight, until this is called with null.
    /// It is const because listening changes nothing of a run.
    virtual void setFightProbe(const FightProbe* probe) const = 0;

    /// `restore` may also drop a tick that has begun. The rest are for the time between ticks.
    virtual void restore(const SavedState& state) = 0;
    virtual std::shared_ptr<const SavedState> save() const = 0;
    virtual Hash hash() const = 0;
    virtual Tick tick() const = 0;
    virtual const std::shared_ptr<const Battle>& sharedBattle() const = 0;
    const Battle& battle() const { return *sharedBattle(); }
    /// As field commands have changed them.
    virtual LiveArchetypes archetypes() const = 0;
    /// Every living agent, in id order.
    virtual void readPoses(std::vector<AgentPose>& poses) const = 0;
    virtual void visitPlaces(const PlaceVisitor& visit) const = 0;
    /// The same agents, in an order that is the same for every run of this battle.
    virtual void readSamples(std::vector<AgentSample>& samples) const = 0;
    virtual std::size_t agentIndexCount() const = 0;
    /// The threads that it steps on, for an analysis to borrow between ticks.
    virtual const Workers& workers() const = 0;
    /// The living and the dying, in id order. It is many times quicker than their poses.
    virtual void readTransforms(std::vector<AgentTransform>& transforms) const = 0;
    /// The same agents, and all else that is drawn.
    virtual void readFrame(DrawnFrame& frame) const = 0;
    /// Quicker than `readFrame` and `hash` apart.
    virtual Hash readFrameAndHash(DrawnFrame& frame) const = 0;
    /// A variable of each of the same agents.
    virtual void readVariable(VariableId variable, std::vector<double>& values) const = 0;
    /// It takes the name of a tag too, and also finds one that is dying.
    virtual std::optional<AgentPose> pose(AgentId agent) const = 0;
    /// What happened in the last tick, in id order.
    virtual std::span<const MoveEvent> events() const = 0;
    /// Those that are open to all.
    virtual const GateSet& openGates() const = 0;
    /// Those that are open to one alliance alone, each with a team of that alliance.
    virtual const std::map<GateId, TeamId>& gatesOpenFor() const = 0;
    /// The map under the structures, gates and links that stand now. A copy stays as it is, and any thread
    /// may read it.
    virtual const World& world() const = 0;
    virtual const Alliances& alliances() const = 0;
    virtual const TagTable& tags() const = 0;
    /// Empty after `restore`.
    virtual const HostReport& report() const = 0;
    /// The living and the dying.
    virtual std::size_t agentCount() const = 0;
    /// How many agents there have ever been.
    virtual std::size_t agentsMade() const = 0;

    /// The dead whose bodies are still there.
    virtual void readDying(std::vector<AgentPose>& poses) const = 0;
    virtual BattleReport results() const = 0;
    /// Those of `results`, for far less than all of that costs.
    virtual std::vector<BattleEvent> battleEvents() const = 0;
    /// Empty until a victory condition fires. From then on nobody fights.
    virtual std::optional<Outcome> outcome() const = 0;

    /// The points that an agent still has ahead of it.
    virtual std::vector<Vec3d> pathOf(AgentId agent) const = 0;
    /// The field that an agent follows, sampled about `spacing` apart. Empty if it follows none.
    virtual std::vector<FlowArrow> flowOf(AgentId agent, Bounds area, double spacing) const = 0;
    /// Whether its route, or its formation's, ends short of its goal. For one that chases: whether it can get
    /// to no place from which to strike. Any thread may ask this and `isAtGoal`.
    virtual bool cannotReachGoal(AgentId agent) const = 0;
    /// For one that has come to rest: whether that is on its goal or in the crowd round it, and not behind a
    /// wall or a doorway from it.
    virtual bool isAtGoal(AgentId agent) const = 0;

    /// The state as it is hashed: an agent's fragments, and all that belongs to no one agent. Valid until the
    /// next step.
    virtual std::vector<StateView> fragmentsOf(AgentId agent) const = 0;
    virtual StateView sharedState() const = 0;
    virtual std::vector<TableSummary> tables() const = 0;
};

} // namespace muster
