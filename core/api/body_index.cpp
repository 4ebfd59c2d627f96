#include "core/api/body_index.h"

namespace muster::api {
namespace {

/// Rows are 4 m deep.
constexpr int rowShift = Fixed::fractionBits + 2;

int rowOf(Fixed y) {
    return y.raw() >> rowShift;
}

std::pair<int, Fixed> sortKeyOf(const QueryBody& body) {
    return {rowOf(body.feet.y), body.feet.x};
}

} // namespace

BodyIndex::BodyIndex(std::span<const AgentPose> poses, const World& world) {
    bodies_.reserve(poses.size());
    for (const AgentPose& pose : poses) {
        if (pose.behavior != Behavior::Die && !pose.isStructure()) {
            bodies_.push_back({as<Fixed>(pose.position - world.origin()), as<Fixed>(pose.radius),
                               as<Fixed>(pose.height), pose.id});
            largestRadius_ = max(largestRadius_, bodies_.back().radius);
        }
    }
    std::ranges::sort(bodies_, {}, sortKeyOf);
}

void BodyIndex::forEachNear(const Box2x& area, const Visit& visit) const {
    forEachInRows(area, [&](Fixed /*south*/, Fixed /*north*/) { return area; }, visit);
}

void BodyIndex::forEachAlong(Vec2x from, Vec2x to, const Visit& visit) const {
    if (from.y > to.y) {
        std::swap(from, to);
    }
    const auto pointAt = [&](Fixed y) {
        return from + (withHeight(to - from, 0) *
                       Fraction::of(std::int64_t{y.raw()} - from.y.raw(), (to.y - from.y).raw()))
                          .xy();
    };
    forEachInRows(
        Box2x::around(from, to),
        [&](Fixed south, Fixed north) {
            return Box2x::around(pointAt(south), north >= to.y ? to : pointAt(north));
        },
        visit);
}

void BodyIndex::forEachInRows(const Box2x& area, const std::function<Box2x(Fixed south, Fixed north)>& partOf,
                              const Visit& visit) const {
    if (bodies_.empty()) {
        return;
    }
    const Fixed reach = largestRadius_;
    const int last = std::min(rowOf(area.high.y + reach), rowOf(bodies_.back().feet.y));
    for (int row = std::max(rowOf(area.low.y - reach), rowOf(bodies_.front().feet.y)); row <= last; ++row) {
        const Box2x part =
            partOf(Fixed::fromRaw(row << rowShift) - reach, Fixed::fromRaw((row + 1) << rowShift) + reach)
                .grown(reach);
        for (auto body = std::ranges::lower_bound(bodies_, std::pair(row, part.low.x), {}, sortKeyOf);
             body != bodies_.end() && sortKeyOf(*body) <= std::pair(row, part.high.x); ++body) {
            visit(*body);
        }
    }
}

} // namespace muster::api
