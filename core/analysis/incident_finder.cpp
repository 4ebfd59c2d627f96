#include "core/analysis/incident_finder.h"

#include "core/analysis/sample_grid.h"
#include "core/base/prefetch.h"
#include "core/jobs/jobs.h"
#include "core/world/world.h"
#include <mutex>

namespace muster {
namespace {

constexpr double stuckSeconds = 5;
/// One that chases may find a line of fire on its way, so it is judged only once it has stood for this long.
constexpr double chaseSeconds = 2;

/// Of the smaller one's radius.
constexpr float overlapDepth = 0.8F;
constexpr double overlapSeconds = 4;

bool overlapDeeply(const AgentSample& a, const AgentSample& b) {
    return a.id != b.id && !a.isStructure && !b.isStructure &&
           a.radius + b.radius - length(a.position.xy() - b.position.xy()) >
               overlapDepth * std::min(a.radius, b.radius) &&
           a.position.z < b.position.z + b.height && b.position.z < a.position.z + a.height;
}

/// Tells who only waits in a queue whose head fights, waits for a link or gains ground. Each agent is looked
/// at once.
class QueueCheck {
public:
    QueueCheck(std::span<const ProgressHistory> histories, const SampleGrid& grid, Tick longAgo)
        : histories_(histories), grid_(grid), longAgo_(longAgo), verdicts_(histories.size()) {}

    bool isNearHead(const AgentSample& sample) const {
        constexpr float headMetres = 6;
        return grid_.find(sample.position.xy(), headMetres + sample.radius, [&](const AgentSample& other) {
            return other.fights || other.isAtLink ||
                   (histories_[other.index].advancedAt > longAgo_ && goSameWay(sample, other));
        }) != nullptr;
    }

    /// Goes from body to body toward the goal, depth first.
    bool isInMovingQueue(const AgentSample& last) {
        for (std::vector<const AgentSample*> file{&last}; !file.empty();) {
            const AgentSample& front = *file.back();
            if (verdicts_[front.index] == Verdict::Moves || isNearHead(front)) {
                for (const AgentSample* each : file) {
                    verdicts_[each->index] = Verdict::Moves;
                }
                return true;
            }
            if (const AgentSample* next = nextInQueue(front)) {
                file.push_back(next);
            } else {
                verdicts_[front.index] = Verdict::Stands;
                file.pop_back();
            }
        }
        return false;
    }

private:
    enum class Verdict : std::uint8_t { Unknown, Moves, Stands };

    static bool goSameWay(const AgentSample& a, const AgentSample& b) {
        return dot(as<float>(a.goal.xy()) - a.position.xy(), as<float>(b.goal.xy()) - b.position.xy()) > 0;
    }

    /// One that has less far to go, so that no queue leads in a circle.
    const AgentSample* nextInQueue(const AgentSample& sample) const {
        // Metres from its surface to the other's centre.
        constexpr float linkMetres = 2;
        return grid_.find(sample.position.xy(), linkMetres + sample.radius, [&](const AgentSample& other) {
            return verdicts_[other.index] != Verdict::Stands && other.state != MoveState::Arrived &&
                   other.distanceLeft < sample.distanceLeft && goSameWay(sample, other);
        });
    }

    std::span<const ProgressHistory> histories_;
    const SampleGrid& grid_;
    Tick longAgo_;
    std::vector<Verdict> verdicts_;
};

} // namespace

void IncidentFinder::observe(const Simulation& simulation) {
    tickRate_ = simulation.battle().scenario.sim.tickRate;
    now_ = simulation.tick();
    origin_ = simulation.world().origin();
    findLost(simulation);
    steps_.resize(std::max(steps_.size(), simulation.agentIndexCount()));
    histories_.resize(steps_.size());
    followSteps(simulation);
    simulation.workers().run([&] {
        // An incident that takes seconds to detect need not be looked for in every tick.
        if (samples_.empty() || now_ % (tickRate_ / 3) == 0 || now_ % tickRate_ == 0) {
            survey(simulation);
        }
    });
}

void IncidentFinder::survey(const Simulation& simulation) {
    simulation.readSamples(samples_);
    const Tick longAgo = now_ - ticksIn(stuckSeconds);
    std::vector<const AgentSample*> anchored = parallelCollect<const AgentSample*>(
        samples_.size(), rowsPerTask, [&](std::size_t row, std::vector<const AgentSample*>& found) {
            const std::uint32_t later = samples_[std::min(row + historyLookAhead, samples_.size() - 1)].index;
            prefetchWhole(histories_[later], steps_[later]);
            const AgentSample& sample = samples_[row];
            ProgressHistory& history = histories_[sample.index];
            history.follow(sample, steps_[sample.index], now_, static_cast<float>(tickRate_));
            if (history.anchoredAt <= longAgo) {
                found.push_back(&sample);
            }
        });
    findCutOff(simulation);
    std::erase_if(anchored, [this](const AgentSample* sample) { return isUnreachableNow(sample->id); });
    // The grid is the dearest part, and most surveys of a healthy run need none.
    const bool isWholeSecond = now_ % tickRate_ == 0;
    if (isWholeSecond || !anchored.empty()) {
        const SampleGrid grid(samples_);
        findStuck(grid, anchored);
        if (isWholeSecond) {
            findOverlaps(grid);
        }
    }
}

/// While the steps are still those of the tick before.
void IncidentFinder::findLost(const Simulation& simulation) {
    std::vector<AgentId> lost;
    for (const MoveEvent event : simulation.events()) {
        if (event.kind == MoveEventKind::Lost) {
            lost.push_back(event.agent);
        }
    }
    if (lost.empty()) {
        return;
    }
    for (const StepHistory& steps : steps_) {
        if (std::ranges::binary_search(lost, steps.agent)) {
            report({IncidentKind::Fell, steps.agent,
                    steps.fallingSince == neverTick ? now_ - 1 : steps.fallingSince, steps.foothold});
        }
    }
}

void IncidentFinder::followSteps(const Simulation& simulation) {
    std::mutex mutex;
    std::vector<std::uint32_t> troubled;
    simulation.visitPlaces([&](std::span<const AgentPlace> places) {
        if (const std::vector<std::uint32_t> found = followAll(steps_, places, now_, tickRate_);
            !found.empty()) {
            const std::scoped_lock lock(mutex);
            troubled.insert(troubled.end(), found.begin(), found.end());
        }
    });
    std::ranges::sort(troubled);
    for (const std::uint32_t index : troubled) {
        const StepHistory& steps = steps_[index];
        if (steps.shakes()) {
            report({IncidentKind::Jitter, steps.agent, steps.shakingSince, steps.position});
        }
        if (steps.orbits()) {
            report({IncidentKind::Orbit, steps.agent, histories_[index].gainedAt,
                    as<float>(histories_[index].goal)});
        }
        if (steps.hasFallenFar()) {
            report({IncidentKind::Fell, steps.agent, steps.fallingSince, steps.foothold});
        }
    }
}

/// Finds agents that have no route, and those that have given up outside a door which their own crowd blocks.
void IncidentFinder::findCutOff(const Simulation& simulation) {
    const Tick chasedSince = now_ - ticksIn(chaseSeconds);
    const Tick longAgo = now_ - ticksIn(stuckSeconds);
    const auto judge = [&](std::size_t row, std::vector<Finding>& found) {
        const AgentSample& sample = samples_[row];
        ProgressHistory& history = histories_[sample.index];
        const bool isDoubtful =
            sample.behavior == Behavior::Chase
                ? history.standingSince <= chasedSince
                : sample.mayBeCutOff && specOf(sample.behavior).goalKind != GoalKind::Target;
        if (sample.hasGoal && isDoubtful && simulation.cannotReachGoal(sample.id)) {
            found.push_back({IncidentKind::Unreachable, sample.id, now_, as<float>(sample.goal)});
        } else if (sample.behavior == Behavior::Travel && sample.state == MoveState::Arrived &&
                   !history.arrived && history.standingSince <= longAgo) {
            history.arrived = simulation.isAtGoal(sample.id);
            if (!history.arrived) {
                found.push_back({IncidentKind::Stuck, sample.id, history.standingSince, sample.position});
            }
        }
    };
    for (const Finding& finding : parallelCollect<Finding>(samples_.size(), rowsPerTask, judge)) {
        report(finding);
    }
}

bool IncidentFinder::isUnreachableNow(AgentId agent) const {
    const auto latest = latestParts_.find({agent, IncidentKind::Unreachable});
    return latest != latestParts_.end() && parts_[latest->second].lastTick == now_;
}

void IncidentFinder::findStuck(const SampleGrid& grid, std::span<const AgentSample* const> anchored) {
    constexpr std::size_t searchesPerTask = 128;
    QueueCheck queues(histories_, grid, now_ - ticksIn(stuckSeconds));
    const auto suspect = [&](std::size_t nth, std::vector<const AgentSample*>& found) {
        if (!queues.isNearHead(*anchored[nth])) {
            found.push_back(anchored[nth]);
        }
    };
    for (const AgentSample* sample :
         parallelCollect<const AgentSample*>(anchored.size(), searchesPerTask, suspect)) {
        if (const ProgressHistory& history = histories_[sample->index]; !queues.isInMovingQueue(*sample)) {
            report({IncidentKind::Stuck, sample->id, std::max(history.heldAt, history.anchoredAt),
                    sample->position});
        }
    }
}

void IncidentFinder::findOverlaps(const SampleGrid& grid) {
    // Each agent searches only as far as its own size, which is enough for the larger of a pair to find the
    // smaller.
    const auto findPair = [&](std::size_t row, std::vector<const AgentSample*>& found) {
        const AgentSample& sample = samples_[row];
        if (const AgentSample* other =
                grid.find(sample.position.xy(), sample.radius * (2 - overlapDepth),
                          [&](const AgentSample& each) { return overlapDeeply(sample, each); })) {
            found.insert(found.end(), {&sample, other});
        }
    };
    for (const AgentSample* sample :
         parallelCollect<const AgentSample*>(samples_.size(), rowsPerTask, findPair)) {
        ProgressHistory& history = histories_[sample->index];
        if (std::exchange(history.buriedAt, now_) < now_ - tickRate_) {
            history.buriedSince = now_;
        }
        if (now_ - history.buriedSince >= ticksIn(overlapSeconds)) {
            report({IncidentKind::Overlap, sample->id, history.buriedSince, sample->position});
        }
    }
}

void IncidentFinder::report(const Finding& finding) {
    const auto [latest, isFirst] = latestParts_.try_emplace({finding.agent, finding.kind});
    if (isFirst || parts_[latest->second].lastTick + tickRate_ < finding.since) {
        latest->second = parts_.size();
        parts_.push_back(
            {finding.kind, finding.agent, finding.since, now_, as<double>(finding.position) + origin_});
    }
    parts_[latest->second].lastTick = now_;
}

} // namespace muster
