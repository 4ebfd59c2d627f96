#include "editor_ui/document/frame_maker.h"

#include "core/world/world.h"

#include <QDeadlineTimer>

namespace muster::editor {
namespace {

/// Snapped to a coarse lattice, so that it stays the same for many ticks.
GroundWindow fieldWindow(const Frame& frame, const AgentPose& agent, FieldExtent extent) {
    constexpr double mostCellsAcross = 96;
    constexpr double marginCells = 8;
    Bounds box{agent.position.xy(), agent.position.xy()};
    for (const Vec3d point :
         extent == FieldExtent::Route ? std::span(frame.path) : std::span<const Vec3d>()) {
        box = {{std::min(box.min.x, point.x), std::min(box.min.y, point.y)},
               {std::max(box.max.x, point.x), std::max(box.max.y, point.y)}};
    }
    const auto cell = as<double>(frame.battle->world->data().lattice.cellSize());
    const double across =
        std::max({(box.max.x - box.min.x) / cell, (box.max.y - box.min.y) / cell, mostCellsAcross});
    const double spacing = cell * std::exp2(std::ceil(std::log2(across / mostCellsAcross)));
    const double block = marginCells * spacing;
    const auto snapped = [&](Vec2d point) {
        return Vec2d{std::round(point.x / block), std::round(point.y / block)} * block;
    };
    // The panel is about twice as wide as it is high.
    const Vec2d size = box.max - box.min;
    const Vec2d margin{std::max(2 * block, size.y - size.x / 2 + 2 * block),
                       std::max(block, size.x / 4 - size.y / 2 + block)};
    return {{snapped(box.min - margin), snapped(box.max + margin)}, spacing};
}

void readState(Frame& frame, const Simulation& simulation, const Course& course) {
    frame.battle = course.battle;
    frame.tick = simulation.tick();
    frame.hash = simulation.hash();
    simulation.readPoses(frame.agents);
    simulation.readDying(frame.dying);
    frame.events = eventsOf(simulation);
    frame.agentsMade = simulation.agentsMade();
    frame.report = simulation.results();
    frame.outcome = simulation.outcome();
    frame.aftermath = course.annals->aftermathAt(frame.tick, course.battle->scenario.sim.tickRate);
    frame.census = course.annals->census();
    frame.openGates = simulation.openGates();
}

} // namespace

std::shared_ptr<const Frame> FrameMaker::make(const FrameRequest& request, const std::stop_token& stop) {
    if (!original_) {
        original_ = std::make_unique<Timeline>(Simulation::create(battle_), request.budgetBytes,
                                               take_ ? take_->commands : CommandLog());
        courses_.original = courseOf(battle_, *original_, take_);
    }
    if (request.alternative != alternative_) {
        adopt(request.alternative);
    }
    for (const Timeline* each : {original_.get(), other_.get()}) {
        if (each != nullptr) {
            each->history()->setBudget(request.budgetBytes / (other_ ? 2 : 1));
        }
    }

    const QDeadlineTimer deadline(std::chrono::milliseconds(200));
    const Timeline::Progress inTime = [&](Tick /*reached*/) {
        return !stop.stop_requested() && !deadline.hasExpired();
    };
    const std::shared_ptr<const Course>& course = courses_.at(request.tick);
    const bool showsFork = course != courses_.original;
    Timeline& timeline = showsFork ? *other_ : *original_;
    const Wishes& wishes = request.wishes;
    advance(timeline, {&timeline, request.tick, request.agent, wishes.jam, wishes.profile || wishes.tables},
            inTime);

    const Simulation& simulation = timeline.simulation();
    auto frame = std::make_shared<Frame>();
    readState(*frame, simulation, *course);
    frame->courses = courses_;
    frame->explanation = explanation_;
    frame->insight = insight_;
    frame->tables = wishes.tables ? simulation.tables() : std::vector<TableSummary>();
    std::erase_if(frame->tables, [](const TableSummary& table) { return table.entities == 0; });
    sampleGround(*frame, simulation, request);
    if (other_ && (showsFork || !courses_.forked) && frame->tick == request.tick) {
        Timeline& ghostly = showsFork ? *original_ : *other_;
        // However long the frame has taken, the ghosts get a tick nearer.
        frame->isWhole = ghostly.seek(
            frame->tick, [&, steps = 0](Tick reached) mutable { return steps++ == 0 || inTime(reached); });
        if (frame->isWhole) {
            ghostly.simulation().readPoses(frame->ghosts);
        }
    }
    return frame;
}

void FrameMaker::adopt(const std::shared_ptr<const Alternative>& alternative) {
    other_.reset();
    alternative_.reset();
    courses_ = {courses_.original, nullptr, false};
    answered_ = {};
    flow_ = {};
    cells_ = {};
    if (const auto* fork = std::get_if<Fork>(alternative.get())) {
        original_->seek(fork->tick);
        Branch branch = branchOff(*original_, *fork, Timeline::defaultBudgetBytes);
        other_ = std::make_unique<Timeline>(std::move(branch.timeline));
        courses_.other = courseOf(branch.battle, *other_, nullptr,
                                  courses_.original->annals->chronicleUpTo(other_->firstTick()));
        courses_.forked = true;
    } else if (const auto* rival = std::get_if<Rival>(alternative.get())) {
        const auto battle = std::make_shared<const Battle>(rival->battle);
        other_ = std::make_unique<Timeline>(Simulation::create(battle), Timeline::defaultBudgetBytes,
                                            rival->replay ? rival->replay->commands : CommandLog());
        courses_.other = courseOf(battle, *other_, nullptr);
    }
    alternative_ = alternative;
}

void FrameMaker::advance(Timeline& timeline, const Question& question, const Timeline::Progress& inTime) {
    if (question == answered_ && timeline.tick() == question.tick) {
        return;
    }
    const bool followsOn = answered_.timeline == &timeline && explanation_ &&
                           explanation_->agent == question.agent && explanation_->tick == question.tick - 1;
    insight_ = {followsOn ? std::move(explanation_) : std::nullopt, {}, {}};
    explanation_.reset();
    timeline.history()->focusOn(question.tick);

    if (question.tick == 0 || (!question.agent && !question.timed)) {
        timeline.seek(question.tick, inTime);
        if (const auto pose = question.agent ? timeline.simulation().pose(*question.agent) : std::nullopt) {
            explanation_ = explainSpawn(*pose);
        }
    } else {
        // A seek that is cut short explains the tick that it stops at.
        const bool needsBefore = question.agent && !followsOn && question.tick - 1 > timeline.firstTick();
        if (timeline.visit(question.tick - (needsBefore ? 2 : 1), inTime) && needsBefore) {
            if (std::optional<AgentRecord> move = timeline.stepProbing(*question.agent)) {
                insight_.before = explainMove(std::move(*move), timeline.tick());
            }
        }
        takeLastStep(timeline, question);
    }
    answered_ = question;
    answered_.tick = timeline.tick();
}

void FrameMaker::takeLastStep(Timeline& timeline, const Question& question) {
    const Tick from = timeline.tick();
    if (question.timed) {
        insight_.profile = timeline.stepTiming();
    }
    if (const std::optional<AgentId> agent = question.agent) {
        timeline.visit(from);
        timeline.stepLooking([&](const Simulation& simulation) {
            if (std::optional<AgentRecord> move = simulation.probe(*agent)) {
                explanation_ = explainMove(std::move(*move), from + 1);
            }
            insight_.jam = question.jam ? followWaits(simulation, *agent) : std::nullopt;
        });
    }
}

void FrameMaker::sampleGround(Frame& frame, const Simulation& simulation, const FrameRequest& request) {
    if (request.agent) {
        frame.path = simulation.pathOf(*request.agent);
    }
    if (request.flow) {
        frame.flow = flow_[0].sample(simulation, frame, *request.flow);
    }
    if (request.cells) {
        frame.cells = cells_[0].sample(frame, request.archetype, *request.cells);
    }
    if (const AgentPose* agent = frame.selectedAgent(); agent != nullptr && request.wishes.field) {
        const GroundWindow window = fieldWindow(frame, *agent, *request.wishes.field);
        if (const auto flow = flow_[1].sample(simulation, frame, window)) {
            frame.field = {window.area, flow, cells_[1].sample(frame, agent->archetype, window)};
        }
    }
}

} // namespace muster::editor
