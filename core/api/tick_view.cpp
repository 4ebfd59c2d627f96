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

std::optional<AgentPose> TickView::pose(AgentId agent) const {
    if (!hasPoses_) {
        return simulation_.pose(agent);
    }
    const auto found = std::ranges::lower_bound(poses_, agent, {}, &AgentPose::id);
    return found != poses_.end() && found->id == agent ? std::optional(*found) : std::nullopt;
}

const TickNews& TickView::news() {
    if (!news_) {
        const std::span moves = simulation_.events();
        news_ = {simulation_.results(),
                 {moves.begin(), moves.end()},
                 simulation_.report(),
                 simulation_.openGates(),
                 simulation_.outcome()};
        // A game has played these already.
        if (jumped_) {
            news_->battle.events.clear();
            news_->moves.clear();
        }
    }
    return *news_;
}

const BodyIndex& TickView::bodies() {
    return bodies_ ? *bodies_ : bodies_.emplace(poses(), world());
}

const MapQueries& TickView::map() {
    if (!map_) {
        map_.emplace(simulation_.battle(), world());
    }
    map_->setWorld(world());
    return *map_;
}

void TickView::freeze() {
    poses();
    news();
    if (!frozenMap_) {
        frozenMap_.emplace(simulation_.world(), simulation_.alliances());
    }
}

void TickView::advance(bool keepPoses) {
    std::swap(poses_, before_);
    if (!keepPoses) {
        before_.clear();
    }
    hasPoses_ = false;
    jumped_ = false;
    news_.reset();
    bodies_.reset();
    frozenMap_.reset();
}

void TickView::jump() {
    advance(false);
    jumped_ = true;
}

} // namespace muster::api
