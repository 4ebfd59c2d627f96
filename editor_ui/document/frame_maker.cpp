#include "editor_ui/document/frame_maker.h"

#include "core/world/world.h"
#include "editor_ui/document/picture_maker.h"

#include <QDeadlineTimer>

namespace muster::editor {
namespace {

/// Snapped to a coarse lattice, so that it stays the same for many ticks.
GroundWindow fieldWindow(const Frame& frame, const AgentPose& agent, FieldExtent extent) {
    constexpr double maxCellsAcross = 96;
    constexpr double marginCells = 8;
    Bounds box{agent.position.xy(), agent.position.xy()};
    for (const Vec3d point :
         extent == FieldExtent::Route ? std::span(frame.path) : std::span<const Vec3d>()) {
        box = {{std::min(box.min.x, point.x), std::min(box.min.y, point.y)},
               {std::max(box.max.x, point.x), std::max(box.max.y, point.y)}};
    }
    const auto cell = as<double>(frame.battle->world->data().lattice.cellSize());
    const double across =
        std::max({(box.max.x - box.min.x) / cell, (box.max.y - box.min.y) / cell, maxCellsAcross});
    const double spacing = cell * std::exp2(std::ceil(std::log2(across / maxCellsAcross)));
    const double block = marginCells * spacing;
    const auto snapped = [&](Vec2d point) {
        return Vec2d{std::round(point.x / block), std::round(point.y / block)} * block;
    };
    // Square, as the picture is.
    const Vec2d size = box.max - box.min;
    const Vec2d centre = snapped(box.min + size / 2);
    const double half = block * (std::round(std::max(size.x, size.y) / 2 / block) + 2);
    return {{centre - Vec2d{half, half}, centre + Vec2d{half, half}}, spacing};
}

void readState(Frame& frame, const Simulation& simulation, const SharedRun& sharedRun) {
    frame.battle = sharedRun.battle;
    frame.archetypes = simulation.archetypes();
    frame.tick = simulation.tick();
    frame.hash = simulation.hash();
    simulation.readPoses(frame.agents);
    simulation.readDying(frame.dying);
    frame.events = eventsOf(simulation);
    frame.agentsMade = simulation.agentsMade();
    frame.report = simulation.results();
    frame.outcome = simulation.outcome();
    frame.effects = sharedRun.monitor->effectsAt(frame.tick, sharedRun.battle->scenario.sim.tickRate);
    frame.teamCounts = sharedRun.monitor->teamCounts();
    frame.world = std::make_shared<const World>(simulation.world());
    for (const MapLink& link : frame.world->links()) {
        frame.links.emplace(link.id, link.course);
    }
    frame.openGates = simulation.openGates();
    frame.gatesOpenFor = simulation.gatesOpenFor();
}

void readTables(Frame& frame, const Simulation& simulation, std::optional<AgentId> agent) {
    frame.tables = simulation.tables();
    std::erase_if(frame.tables, [](const TableSummary& table) { return table.entities == 0; });
    for (const StateView fragment : agent ? simulation.fragmentsOf(*agent) : std::vector<StateView>()) {
        frame.fragments.push_back({fragment.name, fragment.type->size, listValues(fragment)});
    }
}

/// No move of this run leads to its first tick, whether that is the spawn or a save's tick.
Explanation explainFirstTick(const AgentPose& pose, Tick tick) {
    Explanation explanation = explainSpawn(pose);
    if (tick > 0) {
        explanation.tick = tick;
        explanation.summary = "The file starts at this tick, and does not hold the move that led here. Step "
                              "forward to see the next one.";
        for (ExplainedSection& section : explanation.sections) {
            section.summary = "Not in the file.";
            section.values.clear();
        }
    }
    return explanation;
}

} // namespace

std::shared_ptr<const Frame> FrameMaker::make(const FrameRequest& request, const std::stop_token& stop) {
    if (!original_) {
        original_ = std::make_unique<Timeline>(Simulation::create(battle_, {}, start_.get()),
                                               request.budget.memoryBytes,
                                               replay_ ? replay_->commands : CommandLog());
        runs_.original = shareRun(battle_, *original_, replay_);
    }
    if (request.alternative != alternative_) {
        adopt(request.alternative);
    }
    const HistoryBudget& whole = request.budget;
    const std::size_t runs = other_ ? 2 : 1;
    for (const Timeline* each : {original_.get(), other_.get()}) {
        if (each != nullptr) {
            each->history()->setBudget({whole.memoryBytes / runs, whole.diskBytes / runs, whole.folder});
        }
    }

    const QDeadlineTimer deadline(std::chrono::milliseconds(200));
    const Timeline::Progress inTime = [&](Tick /*reached*/) {
        return !stop.stop_requested() && !deadline.hasExpired();
    };
    const std::shared_ptr<const SharedRun>& sharedRun = runs_.at(request.tick);
    const bool showsFork = sharedRun != runs_.original;
    Timeline& timeline = showsFork ? *other_ : *original_;
    const FrameExtras& extras = request.extras;
    advance(timeline, {&timeline, request.tick, request.agent, extras.jam, extras.profile || extras.tables},
            inTime);

    const Simulation& simulation = timeline.simulation();
    auto frame = std::make_shared<Frame>();
    readState(*frame, simulation, *sharedRun);
    frame->runs = runs_;
    frame->explanation = explanation_;
    frame->details = details_;
    if (extras.tables) {
        readTables(*frame, simulation, request.agent);
    }
    sampleGround(*frame, simulation, request);
    if (frame->tick == request.tick && runs_.ghostsAt(frame->tick)) {
        Timeline& ghostTimeline = showsFork ? *original_ : *other_;
        // However long the frame has taken, the ghosts get a tick nearer.
        frame->isWhole = ghostTimeline.seek(
            frame->tick, [&, steps = 0](Tick reached) mutable { return steps++ == 0 || inTime(reached); });
        if (frame->isWhole) {
            ghostTimeline.simulation().readPoses(frame->ghosts);
        }
    }
    const std::optional<Hash> recorded = replay_ && !showsFork ? replay_->hashAt(frame->tick) : std::nullopt;
    return !recorded || recorded == frame->hash ? frame : asRecorded(frame, request.agent);
}

/// For a frame that this version does not reproduce, so that its state is never passed off as the recorded
/// one.
std::shared_ptr<const Frame> FrameMaker::asRecorded(std::shared_ptr<Frame> frame,
                                                    std::optional<AgentId> selected) const {
    const Tick tick = frame->tick;
    if (std::shared_ptr<Frame> picture =
            replay_->file->hasFrame(tick) ? PictureMaker(runs_).make(tick, selected) : nullptr) {
        frame = std::move(picture);
        frame->hash = replay_->hashAt(tick).value_or(Hash());
        frame->effects = {};
    }
    frame->isAsRecorded = false;
    return frame;
}

void FrameMaker::adopt(const std::shared_ptr<const Alternative>& alternative) {
    other_.reset();
    alternative_.reset();
    runs_ = {runs_.original, nullptr, false};
    answered_ = {};
    overlaySamplers_ = {};
    panelSamplers_ = {};
    if (const auto* fork = std::get_if<Fork>(alternative.get())) {
        original_->seek(fork->tick);
        other_ = std::make_unique<Timeline>(branchOff(*original_, *fork, Timeline::defaultBudgetBytes));
        runs_.other = shareRun(other_->simulation().sharedBattle(), *other_, nullptr,
                               runs_.original->monitor->logUpTo(other_->firstTick()));
        runs_.forked = true;
    } else if (const auto* other = std::get_if<ComparedRun>(alternative.get())) {
        const auto battle = std::make_shared<const Battle>(other->battle);
        other_ = std::make_unique<Timeline>(Simulation::create(battle, {}, other->start.get()),
                                            Timeline::defaultBudgetBytes,
                                            other->replay ? other->replay->commands : CommandLog());
        runs_.other = shareRun(battle, *other_, other->replay);
    }
    alternative_ = alternative;
}

void FrameMaker::advance(Timeline& timeline, const StepQuery& query, const Timeline::Progress& inTime) {
    if (query == answered_ && timeline.tick() == query.tick) {
        return;
    }
    const bool followsOn = answered_.timeline == &timeline && explanation_ &&
                           explanation_->agent == query.agent && explanation_->tick == query.tick - 1;
    details_ = {followsOn ? std::move(explanation_) : std::nullopt, {}, {}};
    explanation_.reset();
    timeline.history()->focusOn(query.tick);

    if (query.tick <= timeline.firstTick() || (!query.agent && !query.timed)) {
        timeline.seek(query.tick, inTime);
        if (const auto pose = query.agent ? timeline.simulation().pose(*query.agent) : std::nullopt) {
            explanation_ = explainFirstTick(*pose, timeline.tick());
        }
    } else {
        // A seek that is cut short explains the tick that it stops at.
        const bool needsBefore = query.agent && !followsOn && query.tick - 1 > timeline.firstTick();
        if (timeline.visit(query.tick - (needsBefore ? 2 : 1), inTime) && needsBefore) {
            if (std::optional<AgentRecord> move = timeline.stepProbing(*query.agent)) {
                details_.before = explainMove(std::move(*move), timeline.tick());
            }
        }
        takeLastStep(timeline, query);
    }
    answered_ = query;
    answered_.tick = timeline.tick();
}

void FrameMaker::takeLastStep(Timeline& timeline, const StepQuery& query) {
    const Tick from = timeline.tick();
    if (query.timed) {
        details_.profile = timeline.stepTiming();
    }
    if (const std::optional<AgentId> agent = query.agent) {
        timeline.visit(from);
        timeline.stepLooking([&](const Simulation& simulation) {
            if (std::optional<AgentRecord> move = simulation.probe(*agent)) {
                explanation_ = explainMove(std::move(*move), from + 1);
            }
            details_.jam = query.jam ? followWaits(simulation, *agent) : std::nullopt;
        });
    }
}

void FrameMaker::sampleGround(Frame& frame, const Simulation& simulation, const FrameRequest& request) {
    if (request.agent) {
        frame.path = simulation.pathOf(*request.agent);
    }
    if (request.flow) {
        frame.flow = overlaySamplers_.flow.sample(simulation, frame, *request.flow);
    }
    if (request.cells) {
        frame.cells = overlaySamplers_.cells.sample(frame, request.archetype, *request.cells);
    }
    if (const AgentPose* agent = frame.selectedAgent(); agent != nullptr && request.extras.field) {
        const GroundWindow window = fieldWindow(frame, *agent, *request.extras.field);
        frame.field = {window.area, panelSamplers_.flow.sample(simulation, frame, window),
                       panelSamplers_.cells.sample(frame, agent->archetype, window)};
    }
}

} // namespace muster::editor
