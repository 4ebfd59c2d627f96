#include "core/sim/simulation.h"

#include "core/movement/move.h"
#include "core/sim/processors.h"
#include "core/sim/run_view.h"

namespace muster {
namespace {

template <Number Real>
struct Keyframe final : SavedState {
    explicit Keyframe(RunState saved) : state(std::move(saved)) {}

    Tick tick() const override { return state.tick; }
    std::size_t bytes() const override { return state.bytes(); }

    RunState state;
};

template <Number Real>
class SimulationIn final : public Simulation {
public:
    SimulationIn(std::shared_ptr<const Battle> battle, RunOptions options)
        : battle_(std::move(battle)),
          workers_(options.threads, options.jobs),
          run_(workers_.run([&] { return std::make_unique<Run<Real>>(*battle_, options.simd); })),
          schedule_(tickSchedule<Real>(options.role)) {
        workers_.run([&] { schedule_.run(TickPhase::Start, *run_); });
    }

    void beginTick(std::span<const Command> commands) override {
        run_->commands = commands;
        run_->report = {};
        run_->arrivals.clear();
        run_->departures.clear();
        runPhase(TickPhase::Prepare);
    }

    void moveFirst(double share) override {
        run_->split = share > 0 ? static_cast<SnapshotSlot>(min(share, 1) * run_->snapshot.size()) : 0;
        runPhase(TickPhase::MoveFirst);
    }

    void moveRest() override {
        runPhase(TickPhase::MoveRest);
        runPhase(TickPhase::Merge);
    }

    std::optional<MoveRecord> probe(AgentId agent) const override {
        expect(TickPhase::MoveFirst);
        const std::optional<SnapshotSlot> slot = run_->snapshot.find(agent);
        if (!slot) {
            return std::nullopt;
        }
        MoveRecord record =
            workers_.run([&] { return probeMove(run_->snapshot, *slot, run_->moveContext()); });
        record.conduct = RunView(*run_).battle().conductOf(run_->state.agents.at(agent));
        return record;
    }

    void restore(const SavedState& state) override {
        run_->state = dynamic_cast<const Keyframe<Real>&>(state).state;
        run_->report = {};
        next_ = TickPhase::Prepare;
    }

    std::shared_ptr<const SavedState> save() const override {
        expect(TickPhase::Prepare);
        return std::make_shared<Keyframe<Real>>(run_->state);
    }

    Hash hash() const override { return run_->state.hash(); }
    Tick tick() const override { return run_->state.tick; }
    const Battle& battle() const override { return *battle_; }
    std::span<const MoveEvent> events() const override { return run_->state.events; }
    GateSet openGates() const override { return run_->state.gates; }
    const HostReport& report() const override { return run_->report; }
    std::size_t agentsMade() const override { return indexOf(run_->state.agents.nextId()); }

    const LodShared* lodOf(AgentId agent) const override {
        const std::optional<ecs::Entity> entity = run_->state.find(agent);
        return entity ? run_->state.registry.view(*entity).template find<ecs::Shared<LodShared>>() : nullptr;
    }

    void readPoses(std::vector<AgentPose>& poses) const override { RunView(*run_).readPoses(poses); }
    void readDying(std::vector<AgentPose>& poses) const override { RunView(*run_).readDying(poses); }
    BattleReport results() const override { return RunView(*run_).battle().results(); }
    std::optional<Outcome> outcome() const override { return run_->state.battle.outcome; }
    std::optional<AgentPose> pose(AgentId agent) const override { return RunView(*run_).pose(agent); }
    std::vector<Vec3d> pathOf(AgentId agent) const override { return RunView(*run_).path(agent); }
    std::vector<FlowArrow> flowOf(AgentId agent, Bounds area, double spacing) const override {
        return RunView(*run_).flow(agent, area, spacing);
    }

private:
    void expect(TickPhase phase) const {
        if (next_ != phase) {
            throw std::logic_error("a simulation's sub-ticks were called out of order");
        }
    }

    void runPhase(TickPhase phase) {
        expect(phase);
        workers_.run([&] { schedule_.run(phase, *run_); });
        next_ = phase == TickPhase::Merge ? TickPhase::Prepare : static_cast<TickPhase>(indexOf(phase) + 1);
    }

    std::shared_ptr<const Battle> battle_;
    Workers workers_;
    std::unique_ptr<Run<Real>> run_;
    ecs::Schedule<Run<Real>, TickPhase> schedule_;
    TickPhase next_ = TickPhase::Prepare;
};

} // namespace

std::unique_ptr<Simulation> Simulation::create(std::shared_ptr<const Battle> battle, RunOptions options) {
    if (battle->scenario.sim.math == MathMode::Fixed) {
        return std::make_unique<SimulationIn<Fixed>>(std::move(battle), options);
    }
    return std::make_unique<SimulationIn<float>>(std::move(battle), options);
}

void Simulation::step(std::span<const Command> commands) {
    beginTick(commands);
    moveFirst(1);
    moveRest();
}

} // namespace muster
