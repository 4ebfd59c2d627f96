#include "core/analysis/incidents.h"

#include "core/analysis/agent_fields.h"
#include "core/analysis/pose_grid.h"

#include <numbers>

namespace muster {
namespace {

constexpr double stuckSeconds = 5;
/// Less than this is shuffling, not progress.
constexpr double gainMetres = 0.3;
constexpr double leashMetres = 1.5;
/// It is only queueing while one this near, and bound the same way, makes progress.
constexpr double queueMetres = 6;

/// One that chases may find a line of fire on its way, so it is judged only once it has stood for this long.
constexpr double chaseSeconds = 2;

constexpr double orbitTurns = 2;

constexpr float shakeMetres = 0.01F;
constexpr float shakeMemorySeconds = 1;
constexpr float shakeShare = 0.6F;

/// Of the smaller one's radius.
constexpr double overlapDepth = 0.8;
constexpr double overlapSeconds = 4;

constexpr double fallMetres = 3;

/// One that follows a target or a formation has no fixed goal to measure progress by.
bool travels(const AgentPose& pose) {
    return pose.goal && pose.state != MoveState::Arrived && !isMoving(specOf(pose.behavior).goalKind) &&
           pose.support != Support::Falling && pose.behavior != Behavior::Appear && !pose.stunned &&
           pose.control != Control::External;
}

bool overlapDeeply(const AgentPose& a, const AgentPose& b) {
    const double depth = a.radius + b.radius - length(a.position.xy() - b.position.xy());
    return a.id != b.id && !a.isStructure() && !b.isStructure() &&
           depth > overlapDepth * std::min(a.radius, b.radius) && a.position.z < b.position.z + b.height &&
           b.position.z < a.position.z + a.height;
}

} // namespace

void IncidentFinder::observe(const Simulation& simulation) {
    tickRate_ = simulation.battle().scenario.sim.tickRate;
    now_ = simulation.tick();
    simulation.readPoses(poses_);
    matchHistories(simulation);
    for (std::size_t index = 0; index < poses_.size(); ++index) {
        followProgress(histories_[index], poses_[index]);
        followFall(histories_[index], poses_[index]);
        followSteps(histories_[index], poses_[index]);
    }
    // An incident that takes seconds to detect need not be looked for in every tick.
    if (now_ % (tickRate_ / 3) == 0) {
        findUnreachable(simulation);
        findShutOut(simulation);
        findStuck();
        findOverlaps();
    }
}

void IncidentFinder::matchHistories(const Simulation& simulation) {
    for (const MoveEvent event : simulation.events()) {
        const auto history = event.kind == MoveEventKind::Lost
                                 ? std::ranges::lower_bound(histories_, event.agent, {}, &AgentHistory::agent)
                                 : histories_.end();
        if (history != histories_.end() && history->agent == event.agent) {
            report(*history, IncidentKind::Fell, history->fallingSince.value_or(now_ - 1), history->foothold);
        }
    }
    // Ids only grow, so removed agents are dropped in place, and new ones go at the end.
    std::size_t kept = 0;
    for (std::size_t index = 0; index < histories_.size() && kept < poses_.size(); ++index) {
        if (histories_[index].agent != poses_[kept].id) {
            continue;
        }
        if (kept != index) {
            histories_[kept] = histories_[index];
        }
        ++kept;
    }
    histories_.resize(kept);
    for (const AgentPose& pose : std::span(poses_).subspan(kept)) {
        AgentHistory& history = histories_.emplace_back();
        history.agent = pose.id;
        history.position = history.anchor = history.foothold = pose.position;
        history.standingAt = pose.position.xy();
        history.anchoredAt = history.gainedAt = history.standingSince = now_;
    }
}

void IncidentFinder::followProgress(AgentHistory& history, const AgentPose& pose) const {
    // A route that is new, or has grown by a detour, starts the measuring again.
    constexpr float detourMetres = 10;
    const bool restart =
        !travels(pose) || pose.goal != history.goal ||
        (pose.distanceLeft > history.nearest + detourMetres && std::abs(history.winding) < 1);
    const bool gained = !restart && pose.distanceLeft < history.nearest - gainMetres;
    if (restart || gained || history.nearest == 0) {
        history.goal = pose.goal.value_or(Vec3d{});
        history.nearest = pose.distanceLeft;
        history.gainedAt = now_;
        history.advancedAt = gained ? now_ : history.advancedAt;
        history.winding = 0;
    }
    if (history.gainedAt == now_ || length(pose.position - history.anchor) > leashMetres + 2 * pose.radius) {
        history.anchor = pose.position;
        history.anchoredAt = now_;
        history.heldAt.reset();
    } else if (!history.heldAt && isHeldUp(pose)) {
        history.heldAt = now_;
    }
    if (length(pose.position.xy() - history.standingAt) > leashMetres || pose.behavior != history.behavior) {
        history.behavior = pose.behavior;
        history.standingAt = pose.position.xy();
        history.standingSince = now_;
    }
    history.arrived = history.arrived && pose.state == MoveState::Arrived;
}

void IncidentFinder::followSteps(AgentHistory& history, const AgentPose& pose) {
    const auto step = as<float>(pose.position.xy() - std::exchange(history.position, pose.position).xy());
    const Vec2<float> before = std::exchange(history.step, step);
    const bool strides = std::min(dot(step, step), dot(before, before)) > shakeMetres * shakeMetres;
    const bool reverses = strides && dot(step, before) < 0;

    history.shakingSince = history.shaking < 0.1F && !reverses ? now_ : history.shakingSince;
    history.shaking +=
        ((reverses ? 1.0F : 0.0F) - history.shaking) / (shakeMemorySeconds * static_cast<float>(tickRate_));
    if (history.shaking > shakeShare) {
        report(history, IncidentKind::Jitter, history.shakingSince, pose.position);
    }

    // An agent that is jostled in a crowd also turns, but slowly and unevenly, which is no orbit.
    const bool cruises =
        strides && !reverses && length(step) * static_cast<float>(tickRate_) > pose.wantedSpeed / 3;
    if (history.gainedAt != now_) {
        history.winding = cruises ? history.winding + std::atan2(cross(before, step), dot(before, step)) : 0;
    }
    if (std::abs(history.winding) > orbitTurns * 2 * std::numbers::pi) {
        report(history, IncidentKind::Orbit, history.gainedAt, history.goal);
    }
}

void IncidentFinder::followFall(AgentHistory& history, const AgentPose& pose) {
    if (pose.support != Support::Falling) {
        history.fallingSince.reset();
        history.foothold = pose.position;
        return;
    }
    history.fallingSince = history.fallingSince.value_or(now_);
    if (history.foothold.z - pose.position.z > fallMetres) {
        report(history, IncidentKind::Fell, *history.fallingSince, history.foothold);
    }
}

void IncidentFinder::findUnreachable(const Simulation& simulation) {
    for (std::size_t index = 0; index < poses_.size(); ++index) {
        const AgentPose& pose = poses_[index];
        const bool judged = pose.behavior == Behavior::Chase
                                ? now_ - histories_[index].standingSince >= ticksIn(chaseSeconds)
                                : specOf(pose.behavior).goalKind != GoalKind::Target;
        if (pose.goal && judged && simulation.cannotReachGoal(pose.id)) {
            report(histories_[index], IncidentKind::Unreachable, now_, *pose.goal);
        }
    }
}

/// Finds agents that have given up outside a door which their own crowd blocks.
void IncidentFinder::findShutOut(const Simulation& simulation) {
    for (std::size_t index = 0; index < poses_.size(); ++index) {
        const AgentPose& pose = poses_[index];
        AgentHistory& history = histories_[index];
        if (history.arrived || pose.behavior != Behavior::Travel || pose.state != MoveState::Arrived ||
            now_ - history.standingSince < ticksIn(stuckSeconds) || isUnreachableNow(history)) {
            continue;
        }
        history.arrived = simulation.isAtGoal(pose.id);
        if (!history.arrived) {
            report(history, IncidentKind::Stuck, history.standingSince, pose.position);
        }
    }
}

bool IncidentFinder::isUnreachableNow(const AgentHistory& history) const {
    const std::optional<std::uint32_t> latest = history.parts[IncidentKind::Unreachable];
    return latest && parts_[*latest].lastTick == now_;
}

void IncidentFinder::findStuck() {
    const Tick longAgo = now_ - ticksIn(stuckSeconds);
    std::optional<PoseGrid> advancing;
    for (std::size_t index = 0; index < poses_.size(); ++index) {
        const AgentPose& pose = poses_[index];
        AgentHistory& history = histories_[index];
        if (history.anchoredAt > longAgo || isUnreachableNow(history)) {
            continue;
        }
        if (!advancing) {
            advancing.emplace(poses_, queueMetres, [&](const AgentPose& other) {
                return historyOf(other).advancedAt > longAgo || other.phase != AttackPhase::None;
            });
        }
        const Vec2d way = history.goal.xy() - pose.position.xy();
        const auto leads = [&](const AgentPose& other) {
            // A rear rank is meant to wait behind those who fight.
            return other.phase != AttackPhase::None ||
                   dot(way, historyOf(other).goal.xy() - other.position.xy()) > 0;
        };
        if (advancing->find(pose.position.xy(), queueMetres + pose.radius, leads) == nullptr) {
            report(history, IncidentKind::Stuck, history.heldAt.value_or(history.anchoredAt), pose.position);
        }
    }
}

void IncidentFinder::findOverlaps() {
    // Each agent searches only as far as its own size, which is enough for the larger of a pair to find the
    // smaller.
    const PoseGrid all(poses_, 1, [](const AgentPose& /*pose*/) { return true; });
    std::vector<bool> buried(poses_.size());
    for (std::size_t index = 0; index < poses_.size(); ++index) {
        const AgentPose& pose = poses_[index];
        if (const AgentPose* other =
                all.find(pose.position.xy(), pose.radius * (2 - overlapDepth),
                         [&](const AgentPose& each) { return overlapDeeply(pose, each); })) {
            buried[index] = true;
            buried[other - poses_.data()] = true;
        }
    }
    for (std::size_t index = 0; index < poses_.size(); ++index) {
        std::optional<Tick>& since = histories_[index].buriedSince;
        since = buried[index] ? std::optional(since.value_or(now_)) : std::nullopt;
        if (since && now_ - *since >= ticksIn(overlapSeconds)) {
            report(histories_[index], IncidentKind::Overlap, *since, poses_[index].position);
        }
    }
}

void IncidentFinder::report(AgentHistory& history, IncidentKind kind, Tick since, Vec3d position) {
    std::optional<std::uint32_t>& latest = history.parts[kind];
    if (!latest || parts_[*latest].lastTick + tickRate_ < since) {
        latest = static_cast<std::uint32_t>(parts_.size());
        parts_.push_back({kind, history.agent, since, now_, position});
    }
    parts_[*latest].lastTick = now_;
}

} // namespace muster
