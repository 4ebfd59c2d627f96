#include "core/analysis/breakpoints.h"

namespace muster {
namespace {

/// Looks at consecutive ticks.
class ConditionWatcher {
public:
    explicit ConditionWatcher(std::span<const Condition> conditions)
        : conditions_(conditions), held_(conditions.size()) {}

    std::optional<BreakpointHit> look(const Simulation& simulation) {
        std::swap(before_, poses_);
        simulation.readPoses(poses_);
        return judge(simulation.tick(), eventsOf(simulation));
    }

    std::optional<BreakpointHit> look(const DrawnFrame& frame) {
        poses_.clear();
        for (const DrawnAgent& agent : frame.agents) {
            if (agent.isAlive()) {
                poses_.push_back(frame.poseOf(agent));
            }
        }
        return judge(frame.scene.tick, {});
    }

private:
    std::optional<BreakpointHit> judge(Tick tick, std::span<const AgentEvent> events) {
        std::optional<BreakpointHit> hit;
        for (std::size_t index = 0; index < conditions_.size(); ++index) {
            std::vector<AgentId> holding = matching(conditions_[index], events);
            const auto fresh = std::ranges::find_if(
                holding, [&](AgentId agent) { return !std::ranges::binary_search(held_[index], agent); });
            if (!hit && fresh != holding.end()) {
                hit = {tick, *fresh, index};
            }
            held_[index] = std::move(holding);
        }
        return hit;
    }

    std::vector<AgentId> matching(const Condition& condition, std::span<const AgentEvent> events) const {
        std::vector<AgentId> agents;
        for (const AgentPose& pose : poses_) {
            if (condition.holdsFor(pose, events)) {
                agents.push_back(pose.id);
            }
        }
        // One that has just died or fallen out of the world is judged as it last was.
        for (const AgentEvent event : condition.asksForEvents() ? events : events.first(0)) {
            const AgentPose* last = findPose(poses_, event.agent) ? nullptr : findPose(before_, event.agent);
            if (last != nullptr && condition.holdsFor(*last, events)) {
                agents.insert(std::ranges::lower_bound(agents, event.agent), event.agent);
            }
        }
        return agents;
    }

    std::span<const Condition> conditions_;
    std::vector<std::vector<AgentId>> held_;
    std::vector<AgentPose> before_;
    std::vector<AgentPose> poses_;
};

/// Takes a tick from its stored frame if that is enough for the conditions, and otherwise computes it.
class TickReader {
public:
    TickReader(Timeline& timeline, std::span<const Condition> conditions, Timeline::Progress progress)
        : timeline_(&timeline),
          progress_(std::move(progress)),
          needsOnlyFrames_(std::ranges::all_of(conditions, &Condition::needsOnlyFrames)),
          frames_(timeline.history()) {}

    /// Returns false if cancelled.
    bool goTo(Tick tick) {
        frame_ = needsOnlyFrames_ ? frames_.at(tick) : nullptr;
        return (!progress_ || progress_(tick)) && (frame_ != nullptr || timeline_->visit(tick, progress_));
    }

    std::optional<BreakpointHit> showTo(ConditionWatcher& watch) const {
        return frame_ != nullptr ? watch.look(*frame_) : watch.look(timeline_->simulation());
    }

private:
    Timeline* timeline_;
    Timeline::Progress progress_;
    bool needsOnlyFrames_;
    FrameReader frames_;
    const DrawnFrame* frame_ = nullptr;
};

} // namespace

std::optional<BreakpointHit> findHit(Timeline& timeline, std::span<const Condition> conditions, Tick from,
                                     Tick limit, const Timeline::Progress& progress) {
    const bool forward = limit >= from;
    std::optional<BreakpointHit> hit;
    TickReader reader(timeline, conditions, progress);
    // Gives false if cancelled.
    const auto scan = [&](Tick first, Tick last) {
        ConditionWatcher watch(conditions);
        for (Tick tick = std::max(first - 1, timeline.firstTick()); tick <= last && !(forward && hit);
             ++tick) {
            if (!reader.goTo(tick)) {
                return false;
            }
            // A fork's first tick belongs to the other run, and only spawning has no tick before it.
            const auto found = reader.showTo(watch);
            hit = found && tick >= first && (tick > timeline.firstTick() || tick == 0) ? found : hit;
        }
        return true;
    };
    if (forward) {
        return scan(from + 1, limit) ? hit : std::nullopt;
    }
    // A run only goes forward, so the past is searched a stretch at a time, the latest first.
    constexpr Tick stretch = 128;
    limit = std::max(limit, timeline.firstTick());
    for (Tick last = from - 1; last >= limit && !hit; last -= stretch) {
        if (!scan(std::max(last - stretch + 1, limit), last)) {
            return std::nullopt;
        }
    }
    return hit;
}

} // namespace muster
