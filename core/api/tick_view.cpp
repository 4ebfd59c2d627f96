#include "core/api/tick_view.h"

namespace muster::api {

std::span<const AgentPose> TickView::poses() {
    if (!hasPoses_) {
        std::vector<AgentPose> dying;
        simulation_.readDying(dying);
        simulation_.readPoses(poses_);
        const auto firstDying = poses_.insert(poses_.end(), dying.begin(), dying.end());
        std::ranges::inplace_merge(poses_, firstDying, {}, &AgentPose::id);
        hasPoses_ = true;
    }
    return poses_;
}

std::span<const AgentTransform> TickView::transforms() {
    if (!hasTransforms_) {
        simulation_.readTransforms(transforms_);
        hasTransforms_ = true;
    }
    return transforms_;
}

void TickView::readVariable(VariableId variable, std::vector<double>& values) const {
    if (!frozen_) {
        simulation_.readVariable(variable, values);
        return;
    }
    values.resize(poses_.size());
    std::ranges::transform(poses_, values.begin(), [&](const AgentPose& pose) {
        return pose.variables->values.at(indexOf(variable));
    });
}

std::optional<AgentPose> TickView::pose(AgentId agent) const {
    if (!frozen_) {
        return simulation_.pose(agent);
    }
    agent = frozen_->tags.resolve(agent);
    const auto found = std::ranges::lower_bound(poses_, agent, {}, &AgentPose::id);
    return found != poses_.end() && found->id == agent ? std::optional(*found) : std::nullopt;
}

const TickReport& TickView::report() {
    if (!report_) {
        const std::span moves = simulation_.events();
        report_ = {simulation_.results(),
                   {moves.begin(), moves.end()},
                   simulation_.report(),
                   simulation_.openGates(),
                   simulation_.outcome()};
        // A game has played these already.
        if (jumped_) {
            report_->battle.events.clear();
            report_->moves.clear();
        }
    }
    return *report_;
}

const BodyIndex& TickView::bodies() {
    return bodies_ ? *bodies_ : bodies_.emplace(poses(), world());
}

const MapQueries& TickView::map() {
    if (LiveArchetypes now = archetypes(); !map_ || map_->archetypes().tuning != now.tuning) {
        map_.emplace(std::move(now), world());
    }
    map_->setWorld(world());
    return *map_;
}

void TickView::freeze() {
    poses();
    transforms();
    report();
    if (!frozen_) {
        frozen_ = {simulation_.world(), simulation_.alliances(), simulation_.archetypes(),
                   simulation_.tags()};
    }
}

void TickView::advance(bool keepTransforms) {
    std::swap(transforms_, before_);
    hasPoses_ = false;
    hasTransforms_ = false;
    if (!keepTransforms) {
        before_.clear();
    }
    for (const AgentId id : simulation_.report().teleported) {
        const auto before = std::ranges::lower_bound(before_, id, {}, &AgentTransform::id);
        const auto now = std::ranges::lower_bound(transforms(), id, {}, &AgentTransform::id);
        if (before != before_.end() && before->id == id && now != transforms().end() && now->id == id) {
            *before = *now;
        }
    }
    jumped_ = false;
    report_.reset();
    bodies_.reset();
    frozen_.reset();
}

void TickView::jump() {
    advance(false);
    jumped_ = true;
}

} // namespace muster::api
