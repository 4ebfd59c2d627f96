#include "core/scenario/rampart_layout.h"

#include "core/base/assert.h"

#include <algorithm>
#include <numbers>

namespace muster {
namespace {

/// Metres. Two points of a path that are nearer count as one.
constexpr double shortestLeg = 0.05;
/// The mitre of a hairpin is cut short at this many half widths.
constexpr double longestMitre = 2.5;

// A gatehouse, in metres.
constexpr double turretRadius = 2.2;
constexpr double turretSetOut = 1.6;
constexpr double pierLength = 3;
constexpr double porchDepth = 1.2;
constexpr double backPorchDepth = 0.6;

double mitreBetween(Vec2d in, Vec2d out) {
    return clamp(cross(in, out) / max(1 + dot(in, out), 1e-9), -longestMitre, longestMitre);
}

} // namespace

std::vector<PathLeg> legsAlong(const Polygon& path, bool closed) {
    std::vector<PathLeg> legs;
    Vec2d from = path.empty() ? Vec2d{} : path.front();
    double start = 0;
    const auto goTo = [&](Vec2d to) {
        if (const double span = length(to - from); span >= shortestLeg) {
            legs.push_back({from, (to - from) / span, span, start});
            from = to;
            start += span;
        }
    };
    std::ranges::for_each(path, goTo);
    const bool loops = closed && legs.size() > 1;
    if (loops) {
        goTo(path.front());
    }
    for (std::size_t index = loops ? 0 : 1; index < legs.size(); ++index) {
        PathLeg& before = legs[(index + legs.size() - 1) % legs.size()];
        legs[index].startSkew = mitreBetween(before.direction, legs[index].direction);
        before.endSkew = -legs[index].startSkew;
    }
    return legs;
}

Polygon RampartSpot::rectangle(Interval along, Interval out) const {
    Polygon corners{at(along.low, out.low), at(along.high, out.low), at(along.high, out.high),
                    at(along.low, out.high)};
    if (cross(direction, outward) < 0) {
        std::ranges::reverse(corners);
    }
    return corners;
}

RampartLine::RampartLine(const RampartSpec& spec, std::size_t index)
    : legs_(legsAlong(spec.path, spec.closed)),
      index_(index),
      halfWidth_(spec.width / 2),
      outsideSign_(spec.outside == RampartSide::Left ? 1 : -1),
      closed_(spec.closed && legs_.size() > 1) {}

double RampartLine::wrapped(double distance) const {
    return clamp(closed_ ? distance - std::floor(distance / length()) * length() : distance, 0, length());
}

RampartSpot RampartLine::at(double distance) const {
    MUSTER_ASSERT(!legs_.empty());
    const double along = wrapped(distance);
    const PathLeg& leg = *std::prev(std::ranges::upper_bound(legs_, along, {}, &PathLeg::start));
    return spotOn(leg, along - leg.start);
}

RampartSpot RampartLine::nearest(Vec2d point, double margin) const {
    MUSTER_ASSERT(!legs_.empty());
    const auto alongOf = [point](const PathLeg& leg, double clear) {
        return clamp(dot(point - leg.from, leg.direction), clear, leg.length - clear);
    };
    const PathLeg& leg = *std::ranges::min_element(legs_, {}, [&](const PathLeg& each) {
        const Vec2d miss = each.at(alongOf(each, 0)) - point;
        return dot(miss, miss);
    });
    return spotOn(leg, alongOf(leg, min(margin, leg.length / 2)));
}

RampartSpot RampartLine::spotOn(const PathLeg& leg, double along) const {
    return {.rampart = index_,
            .distance = leg.start + along,
            .position = leg.at(along),
            .direction = leg.direction,
            .outward = leftOf(leg.direction) * outsideSign_,
            .halfWidth = halfWidth_};
}

Polygon TowerPlan::outline() const {
    const double halfSide = radius * (std::numbers::sqrt2 - 1);
    Polygon corners;
    Vec2d facing = spot.direction;
    for (int quarter = 0; quarter < 4; ++quarter, facing = leftOf(facing)) {
        corners.push_back(centre + facing * radius - leftOf(facing) * halfSide);
        corners.push_back(centre + facing * radius + leftOf(facing) * halfSide);
    }
    return corners;
}

Polygon StairsPlan::outline(Interval down) const {
    return spot.rectangle(descent > 0 ? down : Interval{-down.high, -down.low},
                          {-spot.halfWidth - width, -spot.halfWidth});
}

double GatehousePlan::halfLength() const {
    return halfPassage + 2 * (turretRadius + parapetThickness);
}

Interval GatehousePlan::along() const {
    return {-halfPassage - pierLength, halfPassage + pierLength};
}

Interval GatehousePlan::out() const {
    return {-spot.halfWidth - backPorchDepth, spot.halfWidth + porchDepth};
}

std::array<TowerPlan, 2> GatehousePlan::turrets() const {
    const auto turret = [this](double side) {
        const double aside = halfPassage + turretRadius + parapetThickness;
        return TowerPlan{spot, spot.at(side * aside, spot.halfWidth + turretSetOut), turretRadius};
    };
    return {turret(-1), turret(1)};
}

Polygon GatehousePlan::gate() const {
    // Metres. It runs into the piers, so that no crack is left.
    constexpr double rebate = 0.3;
    constexpr double thickness = 0.6;
    return spot.rectangle({-halfPassage - rebate, halfPassage + rebate},
                          {out().high - thickness, out().high});
}

RampartLayout::RampartLayout(const MapSpec& map) : map_(map) {
    for (const RampartSpec& rampart : map.ramparts) {
        lines_.emplace_back(rampart, lines_.size());
    }
}

std::optional<RampartSpot> RampartLayout::nearest(Vec2d point, double margin) const {
    const RampartLine* best = nullptr;
    double least = rampartReach;
    for (const RampartLine& line : lines_) {
        if (line.legs().empty()) {
            continue;
        }
        if (const double gap = length(line.nearest(point).position - point) - line.halfWidth(); gap < least) {
            least = gap;
            best = &line;
        }
    }
    return best != nullptr ? std::optional(best->nearest(point, margin)) : std::nullopt;
}

std::optional<TowerPlan> RampartLayout::planOf(const TowerSpec& tower) const {
    const std::optional<RampartSpot> spot = nearest(tower.position);
    if (!spot) {
        return std::nullopt;
    }
    // A narrower one would stand in the walkway, and its parapet would bar that.
    return TowerPlan{*spot, spot->position, max(tower.radius, spot->halfWidth + parapetThickness)};
}

std::optional<StairsPlan> RampartLayout::planOf(const StairsSpec& stairs) const {
    const std::optional<RampartSpot> spot = nearest(stairs.position, stairs.width / 2);
    return spot ? std::optional(StairsPlan{*spot, stairs.width, stairs.reversed ? 1.0 : -1.0}) : std::nullopt;
}

std::optional<GatehousePlan> RampartLayout::planOf(const GatehouseSpec& gatehouse) const {
    GatehousePlan plan{{}, gatehouse.width / 2};
    const std::optional<RampartSpot> spot = nearest(gatehouse.position, plan.halfLength());
    if (!spot) {
        return std::nullopt;
    }
    plan.spot = *spot;
    return plan;
}

std::optional<RampartSpot> RampartLayout::under(Vec2d point) const {
    // Metres. The cells of a parapet reach a little beyond it.
    constexpr double rim = parapetThickness + 0.5;
    if (const std::optional<RampartSpot> spot = nearest(point);
        spot && length(spot->position - point) <= spot->halfWidth + rim) {
        return spot;
    }
    const auto covers = [&](const TowerPlan& tower) {
        return length(tower.centre - point) <= tower.radius + rim;
    };
    for (const TowerSpec& tower : map_.towers) {
        if (const std::optional<TowerPlan> plan = planOf(tower); plan && covers(*plan)) {
            return lines_[plan->spot.rampart].nearest(point);
        }
    }
    for (const GatehouseSpec& gatehouse : map_.gatehouses) {
        const std::optional<GatehousePlan> plan = planOf(gatehouse);
        if (!plan) {
            continue;
        }
        const Vec2d offset = point - plan->spot.position;
        const double out = dot(offset, plan->spot.outward);
        const bool onPlatform = std::abs(dot(offset, plan->spot.direction)) <= plan->along().high &&
                                out >= plan->out().low - rim && out <= plan->out().high + rim;
        if (onPlatform || std::ranges::any_of(plan->turrets(), covers)) {
            return lines_[plan->spot.rampart].nearest(point);
        }
    }
    return std::nullopt;
}

} // namespace muster
