#include "core/authoring/storey.h"

#include "core/world/body.h"
#include "core/world/world.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace muster {
namespace {

/// Metres between samples of the ground. A long edge has fewer, so that it costs no more than a short one.
constexpr double storeySampleMetres = 1;
constexpr double mostStoreySamples = 64;
/// A surface is on the same storey if it is no further up or down than a stair, and a slope of 45° since the
/// last sample. With much more it would take the top of a low wall.
constexpr double storeyStairMetres = 0.5;

/// Goes over the map in straight lines, at the height of the storey that it started on.
class StoreyWalk {
public:
    StoreyWalk(const World& world, const Point& start)
        : world_(world), at_(start.xy), height_(surfaceAt(start.xy, start.z)) {}

    Point place() const { return {at_, height_}; }

    /// Returns the points passed, of which `to` is the last.
    std::vector<Point> goTo(Vec2d to) {
        const Vec2d from = at_;
        const double steps =
            std::clamp(std::ceil(length(to - from) / storeySampleMetres), 1.0, mostStoreySamples);
        const double reach = storeyStairMetres + length(to - from) / steps;
        std::vector<Point> passed;
        for (int step = 1; step <= steps; ++step) {
            at_ = step < steps ? from + (to - from) * (step / steps) : to;
            if (const double surface = surfaceAt(at_, height_); std::abs(surface - height_) <= reach) {
                height_ = surface;
            }
            passed.push_back(place());
        }
        return passed;
    }

private:
    double surfaceAt(Vec2d at, std::optional<double> height) const {
        const double origin = world_.origin().z;
        std::optional<Fixed> local;
        if (height) {
            local = as<Fixed>(std::clamp(*height - origin, heightRange.low, heightRange.high));
        }
        return origin + as<double>(world_.place(world_.toLocal(at), local, Body{}).z);
    }

    const World& world_;
    Vec2d at_;
    double height_;
};

} // namespace

Point onStoreyOf(const World& world, const Point& anchor, Vec2d at) {
    return StoreyWalk(world, anchor).goTo(at).back();
}

Outline laidOnItsStorey(const World& world, Outline outline) {
    if (!outline.anchor || outline.points.empty()) {
        return outline;
    }
    StoreyWalk walk(world, *outline.anchor);
    const std::vector<Point> corners = std::exchange(outline.points, {});
    outline.points.push_back(walk.goTo(corners.front().xy).back());
    const std::size_t ends = corners.size() + (outline.role == Outline::Role::Body ? 1 : 0);
    for (std::size_t next = 1; next < ends; ++next) {
        std::ranges::copy(walk.goTo(corners[next % corners.size()].xy), std::back_inserter(outline.points));
    }
    outline.anchor.reset();
    return outline;
}

} // namespace muster
