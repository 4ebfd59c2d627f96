#include "core/sim/simulation.h"

#include "core/movement/move.h"
#include "core/sim/frame_capture.h"
#include "core/sim/goal_judge.h"
#include "core/sim/keyframe.h"
#include "core/sim/link_processors.h"
#include "core/sim/processors.h"
#include "core/sim/run_view.h"
#include "core/sim/substeps.h"
#include <fmt/format.h>

namespace muster {
namespace {

/// Profilers keep the pointer, and never copy the text.
const char* lastingCopyOf(const std::string& name) {
    static auto* const names = new std::set<std::string>;
    static std::mutex adding;
    const std::scoped_lock lock(adding);
    return names->insert(name).first->c_str();
}

template <Number Real>
class SimulationIn final : public Simulation {
public:
    SimulationIn(std::shared_ptr<const Battle> battle, const RunOptions& options, const SavedState* start)
        : battle_(std::move(battle)),
          workers_(options.threads, options.jobs),
          run_(workers_.run([&] { return std::make_unique<Run<Real>>(battle_, options.simd); })),
          schedule_(tickSchedule<Real>(options.role)),
          onProcessor_(options.onProcessor) {
        if (start != nullptr) {
            SimulationIn::restore(*start);
        } else {
            workers_.run([&] {
                run_->adoptState();
                schedule_.run(TickPhase::Start, *run_);
            });
        }
    }

    void beginTick(std::span<const Command> commands) override {
        run_->startTick(commands);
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

    std::optional<AgentRecord> probe(AgentId agent) const override {
        expect(TickPhase::MoveFirst);
        const std::optional<ecs::Entity> entity = run_->state.find(agent);
        if (!entity) {
            return std::nullopt;
        }
        AgentRecord record{
            workers_.run([&] { return probeMove(run_->snapshot, *run_->agent(agent), run_->moveContext()); }),
            RunView(*run_).behaviorOf(*entity)};
        record.direction.standsBecause = specOf(record.decision.behavior).standsBecause;
        record.archetype = run_->rules().of(record.archetype).base;
        record.isStructure = run_->state.registry.view(*entity).template has<Structure>();
        record.direction.blocker = workers_.run([&] { return findBlocker(*run_, *entity); });
        record.direction.link = linkRecordOf<Real>(*run_, *run_->agent(agent));
        return record;
    }

    void setFightProbe(const FightProbe* probe) const override { run_->fightProbe = probe; }

    void restore(const SavedState& state) override {
        dynamic_cast<const Keyframe&>(state).copyTo(run_->state, battle_->scenario.sim.math);
        workers_.run([&] {
            run_->adoptState();
            run_->prepareRoutes();
        });
        run_->report = {};
        next_ = TickPhase::Prepare;
    }

    std::shared_ptr<const SavedState> save() const override {
        expect(TickPhase::Prepare);
        return std::make_shared<Keyframe>(run_->state, run_->book->catalog, battle_->scenario.sim.math);
    }

    TickProfile stepTiming(std::span<const Command> commands) override {
        profile_ = std::make_unique<Profiling>();
        run_->sectionTimes = &profile_->sections;
        step(commands);
        run_->sectionTimes = nullptr;
        const std::unique_ptr<Profiling> done = std::move(profile_);
        for (const Section section : enumValues<Section>) {
            const std::chrono::duration<double, std::milli> spent =
                std::chrono::nanoseconds(done->sections[section]);
            done->costs.sections.push_back(
                {fmt::format("{} {}", numberOf(section), enumName(section)), {}, spent.count()});
        }
        return done->costs;
    }

    std::vector<StateView> fragmentsOf(AgentId agent) const override {
        const std::optional<ecs::Entity> entity = run_->state.find(agent);
        return entity ? run_->state.registry.fragmentsOf(*entity) : std::vector<StateView>();
    }

    StateView sharedState() const override { return run_->state.shared(); }
    std::vector<TableSummary> tables() const override { return RunView(*run_).tables(); }
    bool cannotReachGoal(AgentId agent) const override {
        return workers_.run([&] { return muster::cannotReachGoal(*run_, agent); });
    }
    bool isAtGoal(AgentId agent) const override {
        return workers_.run([&] { return muster::isAtGoal(*run_, agent); });
    }

    void visitPlaces(const PlaceVisitor& visit) const override {
        workers_.run([&] { RunView(*run_).visitPlaces(visit); });
    }
    void readSamples(std::vector<AgentSample>& samples) const override {
        workers_.run([&] { RunView(*run_).readSamples(samples); });
    }
    std::size_t agentIndexCount() const override { return run_->state.registry.indexCount(); }
    const Workers& workers() const override { return workers_; }
    std::vector<BattleEvent> battleEvents() const override { return RunView(*run_).battle().events(); }

    Hash hash() const override {
        return workers_.run([&] { return run_->state.hash(); });
    }
    Tick tick() const override { return run_->state.tick; }
    const std::shared_ptr<const Battle>& sharedBattle() const override { return battle_; }
    std::size_t agentCount() const override { return run_->state.registry.size(); }
    const TagTable& tags() const override { return run_->state.tags; }
    LiveArchetypes archetypes() const override {
        return {battle_, run_->book->scenario, {run_->book, &run_->book->tuning}};
    }
    void readTransforms(std::vector<AgentTransform>& transforms) const override {
        RunView(*run_).readTransforms(transforms);
    }
    void readFrame(DrawnFrame& frame) const override {
        workers_.run([&] { captureFrame(*run_, frame); });
    }
    Hash readFrameAndHash(DrawnFrame& frame) const override {
        return workers_.run([&] { return captureFrameAndHash(*run_, frame); });
    }
    void readVariable(VariableId variable, std::vector<double>& values) const override {
        RunView(*run_).readVariable(variable, values);
    }
    std::span<const MoveEvent> events() const override { return run_->state.events; }
    const GateSet& openGates() const override { return run_->state.gates; }
    const std::map<GateId, TeamId>& gatesOpenFor() const override { return run_->state.gatesOpenFor; }
    const World& world() const override { return run_->world; }
    const Alliances& alliances() const override { return run_->state.alliances; }
    const HostReport& report() const override { return run_->report; }
    std::size_t agentsMade() const override { return indexOf(run_->state.agents.nextId()); }

    void readPoses(std::vector<AgentPose>& poses) const override { RunView(*run_).readPoses(poses); }
    void readDying(std::vector<AgentPose>& poses) const override { RunView(*run_).readDying(poses); }
    BattleReport results() const override { return RunView(*run_).results(); }
    std::optional<Outcome> outcome() const override { return run_->state.battle.outcome; }
    std::optional<AgentPose> pose(AgentId agent) const override { return RunView(*run_).pose(agent); }
    std::vector<Vec3d> pathOf(AgentId agent) const override { return RunView(*run_).path(agent); }
    std::vector<FlowArrow> flowOf(AgentId agent, Bounds area, double spacing) const override {
        return RunView(*run_).flow(agent, area, spacing);
    }

private:
    struct Profiling {
        TickProfile costs;
        SectionTimes sections{};
    };

    void runTimed(TickPhase phase) {
        constexpr std::array<std::string_view, 5> phases{"start", "sub-tick 0", "sub-tick 1", "sub-tick 2",
                                                         "merge"};
        for (const auto& processor : schedule_.processors()) {
            if (processor.phase == phase) {
                const auto start = std::chrono::steady_clock::now();
                processor.run(*run_);
                const std::chrono::duration<double, std::milli> spent =
                    std::chrono::steady_clock::now() - start;
                profile_->costs.processors.push_back(
                    {processor.name, phases.at(indexOf(phase)), spent.count()});
            }
        }
    }

    void runAnnounced(TickPhase phase) {
        if (!onProcessor_) {
            schedule_.run(phase, *run_);
            return;
        }
        for (const auto& processor : schedule_.processors()) {
            if (processor.phase == phase) {
                onProcessor_(lastingCopyOf(processor.name));
                processor.run(*run_);
                onProcessor_(nullptr);
            }
        }
    }

    void expect(TickPhase phase) const {
        if (next_ != phase) {
            throw std::logic_error("a simulation's sub-ticks were called out of order");
        }
    }

    void runPhase(TickPhase phase) {
        expect(phase);
        workers_.run([&] { profile_ ? runTimed(phase) : runAnnounced(phase); });
        next_ = phase == TickPhase::Merge ? TickPhase::Prepare : static_cast<TickPhase>(indexOf(phase) + 1);
    }

    std::shared_ptr<const Battle> battle_;
    Workers workers_;
    std::unique_ptr<Run<Real>> run_;
    TickSchedule<Real> schedule_;
    std::function<void(const char*)> onProcessor_;
    TickPhase next_ = TickPhase::Prepare;
    /// Only during `stepTiming`.
    std::unique_ptr<Profiling> profile_;
};

} // namespace

std::unique_ptr<Simulation> Simulation::create(std::shared_ptr<const Battle> battle,
                                               const RunOptions& options, const SavedState* start) {
    if (substepsPerTick(battle->scenario.sim.tickRate) > 1) {
        return createSubstepped(std::move(battle), options, start);
    }
    if (battle->scenario.sim.math == MathMode::Fixed) {
        return std::make_unique<SimulationIn<Fixed>>(std::move(battle), options, start);
    }
    return std::make_unique<SimulationIn<float>>(std::move(battle), options, start);
}

std::shared_ptr<const SavedState> SavedState::read(ColumnReader& reader, const Battle& battle) {
    if (substepsPerTick(battle.scenario.sim.tickRate) > 1) {
        return readSubsteppedState(reader, battle);
    }
    return Keyframe::read(reader, battle);
}

void Simulation::step(std::span<const Command> commands) {
    beginTick(commands);
    moveFirst(1);
    moveRest();
}

} // namespace muster
