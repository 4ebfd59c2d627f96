#include "core/sim/substeps.h"

#include "core/sim/drawn_frame.h"
#include "core/sim/keyframe.h"
#include "core/state/column_reader.h"
#include "core/state/column_writer.h"
#include "core/state/state_walk.h"

#include <algorithm>

namespace muster {
namespace {

/// What happened in all the steps of a tick.
struct TickEvents {
    std::vector<MoveEvent> moves;
    std::vector<BattleEvent> battle;

    static constexpr void describeState(auto& field) {
        field(&TickEvents::moves, "moves");
        field(&TickEvents::battle, "battle");
    }
};

constexpr std::string_view tickEventsColumn = "tickEvents";

class SubsteppedState final : public SavedState {
public:
    SubsteppedState(std::shared_ptr<const SavedState> steps, Tick tick, TickEvents events)
        : steps_(std::move(steps)), tick_(tick), events_(std::move(events)) {}

    Tick tick() const override { return tick_; }
    std::size_t bytes() const override {
        return steps_->bytes() + heapBytesOf(StateView::of(tickEventsColumn, events_));
    }
    void write(ColumnWriter& writer) const override {
        writer.add(tickEventsColumn, events_);
        steps_->write(writer);
    }

    const SavedState& steps() const { return *steps_; }
    const TickEvents& events() const { return events_; }

private:
    std::shared_ptr<const SavedState> steps_;
    Tick tick_;
    TickEvents events_;
};

template <typename Value>
void appendTo(std::vector<Value>& to, std::span<const Value> more) {
    to.insert(to.end(), more.begin(), more.end());
}

/// Ids only grow, so one that vanishes was either there before the tick or is among those that appeared in
/// it.
void addTurnover(HostReport& tick, const HostReport& step) {
    appendTo<AgentId>(tick.appeared, step.appeared);
    std::ranges::set_difference(step.vanished, tick.appeared, std::back_inserter(tick.vanished));
    std::ranges::sort(tick.vanished);
    std::erase_if(tick.appeared,
                  [&](AgentId agent) { return std::ranges::binary_search(step.vanished, agent); });
}

std::shared_ptr<const Battle> atStepRate(Battle battle) {
    battle.scenario.sim.tickRate *= substepsPerTick(battle.scenario.sim.tickRate);
    return std::make_shared<const Battle>(std::move(battle));
}

class SubsteppedSimulation final : public Simulation {
public:
    SubsteppedSimulation(std::shared_ptr<const Battle> battle, const RunOptions& options,
                         const SubsteppedState* start)
        : battle_(std::move(battle)),
          substeps_(substepsPerTick(battle_->scenario.sim.tickRate)),
          steps_(Simulation::create(atStepRate(*battle_), options,
                                    start != nullptr ? &start->steps() : nullptr)),
          progress_(std::make_unique<Progress>()) {
        progress_->report = steps_->report();
        progress_->events = start != nullptr ? start->events() : TickEvents();
    }

    /// It takes the first step too, which keeps the three sub-ticks about equal in cost.
    void beginTick(std::span<const Command> commands) override {
        startTick(commands);
        steps_->beginTick(nextCommands(commands));
        takeStep();
    }

    void moveFirst(double share) override {
        reachLastStep();
        steps_->moveFirst(share);
    }

    void moveRest() override {
        steps_->moveRest();
        noteStep();
    }

    /// Of the tick's last step, which ends where the tick does.
    std::optional<AgentRecord> probe(AgentId agent) const override {
        reachLastStep();
        std::optional<AgentRecord> record = steps_->probe(agent);
        if (record && record->updateRate) {
            record->updateRate->lastFullMove = tickOf(record->updateRate->lastFullMove);
            record->updateRate->nextFullMove = tickOf(record->updateRate->nextFullMove);
        }
        return record;
    }

    void setFightProbe(const FightProbe* probe) const override { steps_->setFightProbe(probe); }

    TickProfile stepTiming(std::span<const Command> commands) override {
        const auto add = [](auto& sums, const auto& costs) {
            for (std::size_t index = 0; index < costs.size(); ++index) {
                sums[index].milliseconds += costs[index].milliseconds;
            }
        };
        startTick(commands);
        TickProfile total = steps_->stepTiming(nextCommands(commands));
        noteStep();
        while (progress_->begun < substeps_) {
            const TickProfile step = steps_->stepTiming(nextCommands({}));
            noteStep();
            add(total.processors, step.processors);
            add(total.sections, step.sections);
        }
        return total;
    }

    void restore(const SavedState& state) override {
        const auto& saved = dynamic_cast<const SubsteppedState&>(state);
        steps_->restore(saved.steps());
        *progress_ = {};
        progress_->events = saved.events();
    }

    std::shared_ptr<const SavedState> save() const override {
        return std::make_shared<SubsteppedState>(steps_->save(), tick(), progress_->events);
    }

    BattleReport results() const override {
        BattleReport report = steps_->results();
        report.events = progress_->events.battle;
        return report;
    }

    std::optional<Outcome> outcome() const override {
        std::optional<Outcome> outcome = steps_->outcome();
        if (outcome) {
            outcome->tick = tickOf(outcome->tick);
        }
        return outcome;
    }

    Tick tick() const override { return steps_->tick() / substeps_; }
    const std::shared_ptr<const Battle>& sharedBattle() const override { return battle_; }
    std::size_t agentCount() const override { return steps_->agentCount(); }
    const TagTable& tags() const override { return steps_->tags(); }
    LiveArchetypes archetypes() const override { return steps_->archetypes(); }
    void readTransforms(std::vector<AgentTransform>& transforms) const override {
        steps_->readTransforms(transforms);
    }
    void readFrame(DrawnFrame& frame) const override {
        steps_->readFrame(frame);
        retime(frame);
    }
    Hash readFrameAndHash(DrawnFrame& frame) const override {
        const Hash hash = steps_->readFrameAndHash(frame);
        retime(frame);
        return hash;
    }
    void readVariable(VariableId variable, std::vector<double>& values) const override {
        steps_->readVariable(variable, values);
    }
    std::span<const MoveEvent> events() const override { return progress_->events.moves; }
    const HostReport& report() const override { return progress_->report; }

    Hash hash() const override { return steps_->hash(); }
    void readPoses(std::vector<AgentPose>& poses) const override { steps_->readPoses(poses); }
    void visitPlaces(const PlaceVisitor& visit) const override { steps_->visitPlaces(visit); }
    void readSamples(std::vector<AgentSample>& samples) const override { steps_->readSamples(samples); }
    std::size_t agentIndexCount() const override { return steps_->agentIndexCount(); }
    const Workers& workers() const override { return steps_->workers(); }
    std::vector<BattleEvent> battleEvents() const override { return progress_->events.battle; }
    void readDying(std::vector<AgentPose>& poses) const override { steps_->readDying(poses); }
    std::optional<AgentPose> pose(AgentId agent) const override { return steps_->pose(agent); }
    const GateSet& openGates() const override { return steps_->openGates(); }
    const std::map<GateId, TeamId>& gatesOpenFor() const override { return steps_->gatesOpenFor(); }
    const World& world() const override { return steps_->world(); }
    const Alliances& alliances() const override { return steps_->alliances(); }
    std::size_t agentsMade() const override { return steps_->agentsMade(); }
    std::vector<Vec3d> pathOf(AgentId agent) const override { return steps_->pathOf(agent); }
    std::vector<FlowArrow> flowOf(AgentId agent, Bounds area, double spacing) const override {
        return steps_->flowOf(agent, area, spacing);
    }
    bool cannotReachGoal(AgentId agent) const override { return steps_->cannotReachGoal(agent); }
    bool isAtGoal(AgentId agent) const override { return steps_->isAtGoal(agent); }
    std::vector<StateView> fragmentsOf(AgentId agent) const override { return steps_->fragmentsOf(agent); }
    StateView sharedState() const override { return steps_->sharedState(); }
    std::vector<TableSummary> tables() const override { return steps_->tables(); }

private:
    /// From steps to ticks.
    void retime(DrawnFrame& frame) const {
        frame.scene.tick = tick();
        frame.scene.tickRate = battle_->scenario.sim.tickRate;
        const auto overATick = [this](std::int16_t& step) {
            step = static_cast<std::int16_t>(std::clamp(step * substeps_, -INT16_MAX, INT16_MAX));
        };
        for (DrawnAgent& agent : frame.agents) {
            overATick(agent.step.x);
            overATick(agent.step.y);
            overATick(agent.step.z);
        }
    }

    /// How far the tick has got. A probe may advance it, since the order of the work stays the same.
    struct Progress {
        int begun = 0;
        /// A player's input and a drive hold for the whole tick, so every step gets them.
        std::vector<Command> lasting;
        std::vector<Command> ofStep;
        TickEvents events;
        HostReport report;
    };

    /// The tick that a step is part of.
    Tick tickOf(Tick step) const { return (step + substeps_ - 1) / substeps_; }

    void startTick(std::span<const Command> commands) {
        *progress_ = {};
        std::ranges::copy_if(commands, std::back_inserter(progress_->lasting), [](const Command& command) {
            return std::holds_alternative<InputCommand>(command) ||
                   std::holds_alternative<DriveCommand>(command);
        });
    }

    /// `given` is the tick's commands, which the first step gets.
    std::span<const Command> nextCommands(std::span<const Command> given) const {
        const std::span<const Command> source = progress_->begun == 0 ? given : progress_->lasting;
        const int stepsLeft = substeps_ - progress_->begun++;
        std::vector<Command>& ofStep = progress_->ofStep;
        ofStep.clear();
        for (const Command& command : source) {
            if (const auto* checksum = std::get_if<ChecksumCommand>(&command)) {
                if (checksum->tick == tick()) {
                    ofStep.emplace_back(ChecksumCommand{steps_->tick(), checksum->hash});
                }
            } else if (const auto* drive = std::get_if<DriveCommand>(&command);
                       drive != nullptr && stepsLeft > 1) {
                for (const AgentId agent : drive->agents) {
                    ofStep.emplace_back(partOfDrive(*drive, agent, stepsLeft));
                }
            } else {
                ofStep.push_back(command);
            }
        }
        return ofStep;
    }

    /// Takes one agent an equal share of the way that it has left.
    DriveCommand partOfDrive(const DriveCommand& drive, AgentId agent, int stepsLeft) const {
        // One that this tick spawns has no pose yet.
        const std::optional<AgentPose> pose = steps_->pose(agent);
        const Vec3d from = pose ? pose->position : drive.position;
        const Vec3d to = from + (drive.position - from) * (1.0 / stepsLeft);
        const auto inRange = [](double metres) {
            return clamp(metres, coordinateRange.low, coordinateRange.high);
        };
        return {agent, {inRange(to.x), inRange(to.y), inRange(to.z)}, drive.yawDegrees};
    }

    /// Finishes the step that has begun, and begins the next.
    void takeStep() const {
        steps_->moveFirst(1);
        steps_->moveRest();
        noteStep();
        steps_->beginTick(nextCommands({}));
    }

    void reachLastStep() const {
        while (progress_->begun < substeps_) {
            takeStep();
        }
    }

    void noteStep() const {
        TickEvents& events = progress_->events;
        appendTo(events.moves, steps_->events());
        std::ranges::stable_sort(events.moves, {}, &MoveEvent::agent);
        appendTo<BattleEvent>(events.battle, steps_->battleEvents());
        std::ranges::stable_sort(events.battle, {}, &BattleEvent::agent);

        HostReport& report = progress_->report;
        const HostReport& step = steps_->report();
        addTurnover(report, step);
        report.diverged |= step.diverged;
        report.tagsOfGone.insert(step.tagsOfGone.begin(), step.tagsOfGone.end());
        appendTo<AgentId>(report.teleported, step.teleported);
        if (step.checksum) {
            report.checksum = {tick(), step.checksum->hash};
        }
    }

    std::shared_ptr<const Battle> battle_;
    int substeps_;
    std::unique_ptr<Simulation> steps_;
    std::unique_ptr<Progress> progress_;
};

} // namespace

std::unique_ptr<Simulation> createSubstepped(std::shared_ptr<const Battle> battle, const RunOptions& options,
                                             const SavedState* start) {
    return std::make_unique<SubsteppedSimulation>(
        std::move(battle), options,
        start != nullptr ? &dynamic_cast<const SubsteppedState&>(*start) : nullptr);
}

std::shared_ptr<const SavedState> readSubsteppedState(ColumnReader& reader, const Battle& battle) {
    auto events = reader.read<TickEvents>(tickEventsColumn);
    if (const std::optional<std::string> path = findWildNumber(StateView::of(tickEventsColumn, events))) {
        refuseState(*path, "a number is not finite");
    }
    std::shared_ptr<const SavedState> steps = SavedState::read(reader, *atStepRate(battle));
    const std::div_t ticks = std::div(steps->tick(), substepsPerTick(battle.scenario.sim.tickRate));
    if (ticks.rem != 0) {
        refuseState("run.tick", "it is in the middle of a tick");
    }
    return std::make_shared<SubsteppedState>(std::move(steps), ticks.quot, std::move(events));
}

std::shared_ptr<const SavedState> reseedSubsteppedState(const SavedState& state, std::uint64_t seed) {
    const auto& saved = dynamic_cast<const SubsteppedState&>(state);
    return std::make_shared<SubsteppedState>(dynamic_cast<const Keyframe&>(saved.steps()).reseeded(seed),
                                             saved.tick(), saved.events());
}

} // namespace muster
