#include "core/api/body_index.h"

#include <algorithm>

namespace muster::api {
namespace {

constexpr double rowDepth = 4;

int rowOf(double y) {
    return static_cast<int>(std::floor(y / rowDepth));
}

} // namespace

BodyIndex::BodyIndex(std::span<const AgentPose> poses) {
    entries_.reserve(poses.size());
    for (const AgentPose& pose : poses) {
        if (pose.behavior != Behavior::Die) {
            entries_.push_back({rowOf(pose.position.y), pose.position.x, &pose});
            largestRadius_ = std::max(largestRadius_, double{pose.radius});
        }
    }
    std::ranges::sort(entries_, {}, &Entry::key);
}

void BodyIndex::forEachNear(Bounds area, const Visit& visit) const {
    forEachInRows(
        {area.min.y, area.max.y}, [&](Interval) { return Interval{area.min.x, area.max.x}; }, visit);
}

void BodyIndex::forEachAlong(Vec2d from, Vec2d to, const Visit& visit) const {
    const auto spanOf = [&](Interval y) {
        const auto xAt = [&](double level, double ifLevel) {
            return std::lerp(from.x, to.x,
                             from.y == to.y ? ifLevel : saturate((level - from.y) / (to.y - from.y)));
        };
        const auto [west, east] = std::minmax({xAt(y.low, 0), xAt(y.high, 1)});
        return Interval{west, east};
    };
    forEachInRows({std::min(from.y, to.y), std::max(from.y, to.y)}, spanOf, visit);
}

void BodyIndex::forEachInRows(Interval y, const std::function<Interval(Interval y)>& spanOf,
                              const Visit& visit) const {
    if (entries_.empty()) {
        return;
    }
    const double reach = largestRadius_;
    const int last = std::min(rowOf(y.high + reach), entries_.back().row);
    for (int row = std::max(rowOf(y.low - reach), entries_.front().row); row <= last; ++row) {
        const Interval x = spanOf({row * rowDepth - reach, (row + 1) * rowDepth + reach});
        for (auto entry = std::ranges::lower_bound(entries_, std::pair(row, x.low - reach), {}, &Entry::key);
             entry != entries_.end() && entry->key() <= std::pair(row, x.high + reach); ++entry) {
            visit(*entry->pose);
        }
    }
}

} // namespace muster::api
