#include "editor_ui/debugger/fork_controller.h"

#include "core/scenario/property.h"
#include "core/sim/command_check.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/panels/value_text.h"

#include <QTimer>

namespace muster::editor {
namespace {

QString nameOfAgents(const std::vector<AgentId>& agents) {
    return agents.size() == 1 ? ForkController::tr("Agent %1").arg(indexOf(agents.front()))
                              : ForkController::tr("%L1 agents").arg(agents.size());
}

/// So that the timeline and the inspector tell an effect from what the battle did by itself.
Note forkNote() {
    return Note("fork");
}

} // namespace

ForkController::ForkController(Document& document, RunController& run, Playback& playback,
                               Prefetcher& prefetcher)
    : document_(&document), run_(&run), playback_(&playback), prefetcher_(&prefetcher) {
    clock_.setTimerType(Qt::PreciseTimer);
    connect(&clock_, &QTimer::timeout, this, &ForkController::driveOn);
    connect(&document, &Document::runEdited, this, &ForkController::drop);
    connect(&run, &RunController::alternativeChanged, this, [this] {
        if (std::get_if<Fork>(run_->alternative().get()) == nullptr) {
            forget();
        }
    });
}

std::vector<ForkController::Change> ForkController::changes() const {
    std::vector<Change> all;
    for (const Retuning& change : fork_ ? std::span(fork_->fields) : std::span<const Retuning>()) {
        const Property property = findProperty(schemaOf<Archetype>(), change.path).value();
        const Field& field = property.field();
        const Scenario& scenario = document_->scenario();
        const QString archetype = toQString(scenario.archetypes[indexOf(change.archetype)].name);
        const QString whose =
            change.team ? tr("%1 of %2").arg(archetype, teamName(scenario.teams, *change.team)) : archetype;
        all.push_back(
            {fork_.value().tick,
             tr("%1: %2 is %3").arg(whose, toQString(change.path), valueText(field, change.value))});
    }
    all.insert(all.end(), commandsGiven_.begin(), commandsGiven_.end());
    return all;
}

void ForkController::retune(const Retuning& change) {
    // A value that would be refused must not start a fork.
    fieldCommandOf(change, document_->scenario());
    endDriving();
    Fork& fork = forkHere();
    std::erase_if(fork.fields, [&](const Retuning& earlier) {
        return earlier.archetype == change.archetype && earlier.path == change.path &&
               (!change.team || earlier.team == change.team);
    });
    fork.fields.push_back(change);
    publish();
    playback_->jumpTo(std::max(run_->playhead(), fork.tick + 1));
}

void ForkController::order(const std::vector<AgentId>& agents, const std::optional<Vec3d>& goal) {
    Order order{.kind = goal ? OrderKind::Move : OrderKind::Stop};
    for (const AgentId agent : agents) {
        order.agents.push_back(static_cast<int>(indexOf(agent)));
    }
    const QString who = nameOfAgents(agents);
    QString text = tr("%1: stop").arg(who);
    if (goal) {
        const auto tidy = [](double metres) { return std::round(metres * 10) / 10 + 0.0; };
        order.goal = Point{{tidy(goal->x), tidy(goal->y)}, tidy(goal->z)};
        text = tr("%1: move to (%2, %3)").arg(who).arg(order.goal->xy.x).arg(order.goal->xy.y);
    }
    give(OrderCommand{std::make_shared<const Order>(std::move(order))}, text);
}

void ForkController::launch(const AgentPose& agent, Vec3d target) {
    const Vec2d way = target.xy() - agent.position.xy();
    const double rise = std::sqrt(document_->scenario().sim.gravity * length(way) / 2);
    const Vec3d velocity = withHeight(unit(way) * rise, rise);
    give(LaunchCommand{agent.id, velocity, agent.id},
         tr("Agent %1: launched at %2 m/s").arg(indexOf(agent.id)).arg(length(velocity), 0, 'f', 1));
}

void ForkController::build(const Placement& structure) {
    giveAndStep(PlaceCommand{std::make_shared<const Placement>(structure)},
                tr("%1: build %2 at (%3, %4)")
                    .arg(teamName(document_->scenario().teams, structure.team),
                         toQString(document_->scenario().archetypeOf(structure).name),
                         QString::number(structure.position.xy.x), QString::number(structure.position.xy.y)));
}

void ForkController::remove(const std::vector<AgentId>& agents) {
    giveAndStep(RemoveCommand{AgentList(agents)}, tr("%1: removed").arg(nameOfAgents(agents)));
}

void ForkController::setGate(const GateCommand& command) {
    QString state = command.open ? tr("open") : tr("shut");
    if (command.team) {
        state = tr("open for %1").arg(teamName(document_->scenario().teams, *command.team));
    }
    giveAndStep(command,
                tr("Gate %1: %2")
                    .arg(toQString(document_->scenario().map.gates.at(indexOf(command.gate)).name), state));
}

void ForkController::damage(const std::vector<AgentId>& agents, double hitPoints) {
    giveAndStep(DamageCommand{AgentList(agents), hitPoints, noAgent, forkNote()},
                tr("%1: damaged by %2 HP").arg(nameOfAgents(agents), formatNumber(hitPoints)));
}

void ForkController::heal(const std::vector<AgentId>& agents, double hitPoints) {
    giveAndStep(HealCommand{AgentList(agents), hitPoints, forkNote()},
                tr("%1: healed by %2 HP").arg(nameOfAgents(agents), formatNumber(hitPoints)));
}

void ForkController::stun(const std::vector<AgentId>& agents, double seconds) {
    giveAndStep(StunCommand{AgentList(agents), seconds, forkNote()},
                tr("%1: stunned for %2 s").arg(nameOfAgents(agents), formatNumber(seconds)));
}

void ForkController::changeTeam(const std::vector<AgentId>& agents, TeamId team) {
    giveAndStep(
        TeamCommand{AgentList(agents), team, forkNote()},
        tr("%1: changed to %2").arg(nameOfAgents(agents), teamName(document_->scenario().teams, team)));
}

void ForkController::beginDriving(AgentId agent) {
    give(PossessCommand{agent, true}, tr("Agent %1: driven").arg(indexOf(agent)));
    // Input is added tick by tick, so nothing may be computed past the playhead.
    prefetcher_->setPaused(true);
    driven_ = agent;
    drivenTo_ = run_->playhead();
    input_ = {};
    clock_.start(1000 / run_->tickRate());
    Q_EMIT changed();
}

void ForkController::driveOn() {
    if (!run_->isSettled()) {
        return;
    }
    if (run_->playhead() != drivenTo_ || !run_->frame()->runs.forked ||
        run_->frame()->find(driven_.value()) == nullptr) {
        endDriving();
        return;
    }
    ++drivenTo_;
    if (input_ != Vec2d{}) {
        const Command input = InputCommand{driven_.value(), input_};
        fork_.value().commands[drivenTo_].push_back(input);
        run_->record(drivenTo_, input);
    }
    run_->seek(drivenTo_);
}

void ForkController::endDriving() {
    if (const std::optional<AgentId> agent = std::exchange(driven_, std::nullopt)) {
        clock_.stop();
        prefetcher_->setPaused(false);
        fork_.value().commands[drivenTo_ + 1].emplace_back(PossessCommand{*agent, false});
        publish();
    }
}

std::vector<Order> ForkController::orders() const {
    std::vector<Order> found;
    for (const auto& [tick, commands] : fork_.value().commands) {
        for (const Command& command : commands) {
            if (const auto* given = std::get_if<OrderCommand>(&command)) {
                // A trigger fires in the first tick after its time.
                found.emplace_back(*given->order).when.time =
                    std::round(1000.0 * (tick - 1) / run_->tickRate()) / 1000;
            }
        }
    }
    return found;
}

bool ForkController::hasSomethingToKeep() const {
    const auto isForAll = [](const Retuning& change) { return !change.team; };
    return fork_ && (std::ranges::any_of(fork_->fields, isForAll) || !orders().empty());
}

bool ForkController::canKeepAll() const {
    return !fork_ || (orders().size() == commandsGiven_.size() && !hasTeamFields());
}

bool ForkController::hasTeamFields() const {
    return fork_ &&
           std::ranges::any_of(fork_->fields, [](const Retuning& change) { return change.team.has_value(); });
}

void ForkController::keep() {
    const bool kept = document_->tryEdit(tr("Keep the fork"), [this](Draft& draft) {
        draft.scenario = withChanges(std::move(draft.scenario), fork_.value().fields);
        std::ranges::copy(orders(), std::back_inserter(draft.scenario.orders));
    });
    if (kept) {
        drop();
    }
}

void ForkController::drop() {
    if (fork_) {
        run_->setAlternative(nullptr);
    }
}

Fork& ForkController::forkHere() {
    const Tick tick = run_->frame()->tick;
    playback_->jumpTo(tick);
    if (!fork_) {
        fork_ = Fork{tick, {}, {}};
    }
    fork_->tick = std::min(fork_->tick, tick);
    return *fork_;
}

void ForkController::give(const Command& command, const QString& text) {
    endDriving();
    forkHere().commands[run_->frame()->tick + 1].push_back(command);
    commandsGiven_.push_back({run_->frame()->tick, text});
    publish();
}

void ForkController::giveAndStep(const Command& command, const QString& text) {
    const Tick tick = run_->frame()->tick;
    give(command, text);
    playback_->jumpTo(tick + 1);
}

void ForkController::publish() {
    run_->setAlternative(std::make_shared<const Alternative>(fork_.value()));
    Q_EMIT changed();
}

void ForkController::forget() {
    clock_.stop();
    if (std::exchange(driven_, std::nullopt)) {
        prefetcher_->setPaused(false);
    }
    fork_.reset();
    commandsGiven_.clear();
    Q_EMIT changed();
}

} // namespace muster::editor
