// Heights come first: each tower, stairs and gatehouse asks its walkway for a level landing, and may lift
// that. Then come the solid parts, and last the parapets, which give way to every floor that they cross.
#include "core/bake/masonry.h"

#include "core/bake/bare_ground.h"
#include "core/bake/parapets.h"
#include "core/bake/walkway_profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numbers>

namespace muster {
namespace {

// In metres.
/// A wall starts this far below the lowest ground that was sampled, since there may be dips in between.
constexpr double footingDepth = 0.5;
/// How far a wall's face lies beyond its floor. The rest of the parapet overhangs.
constexpr double faceSetOut = 0.25;
/// From the ceiling of a passage to the floor above it, at least.
constexpr double vaultThickness = 1;
/// A gatehouse's platform stands this far above the walkway.
constexpr double gatehouseRise = 1;

/// Stairs that have not met the ground after this many steps never will.
constexpr int mostSteps = 600;

/// A tower's or a gatehouse's landing on one of the ramparts that run into it.
struct RampartLanding {
    std::size_t rampart = 0;
    double distance = 0;
};

struct BuiltTower {
    TowerPlan plan;
    double rise = 0;
    std::vector<RampartLanding> joints;
};

struct BuiltGatehouse {
    GatehousePlan plan;
    double ceiling = 0;
    /// The width and the height of the chamfers that make an arch of the passage.
    double haunch = 0;

    Interval passage() const {
        return {plan.spot.distance - plan.halfPassage, plan.spot.distance + plan.halfPassage};
    }
};

/// The part of a leg that is `along` it and `left` of it. A skew slants an end about the leg itself.
SolidBlock stripBlock(const PathLeg& leg, Interval along, Interval left, Interval atFrom, Interval atTo,
                      double fromSkew = 0, double toSkew = 0) {
    const double middle = (left.low + left.high) / 2;
    // A mitre may be longer than a short leg.
    const double from = min(along.low + middle * fromSkew, along.high - 0.001);
    const double to = max(along.high + middle * toSkew, from + 0.001);
    return SolidBlock{leg.at(from, middle), leg.at(to, middle), (left.high - left.low) / 2, atFrom, atTo}
        .mitred(fromSkew, toSkew);
}

/// The stretch about a point of the path that lies within `radius` of `centre`.
Interval stretchWithin(const RampartLine& line, double distance, Vec2d centre, double radius) {
    constexpr double stride = 0.25;
    const auto reach = [&](double way) {
        double gone = stride;
        while (gone < min(line.length(), 4 * radius) &&
               length(line.at(distance + way * gone).position - centre) < radius) {
            gone += stride;
        }
        return distance + way * gone;
    };
    return {reach(-1), reach(1)};
}

/// How far along a leg the mitre of a wall reaches.
double mitreLength(const RampartLine& line, const PathLeg& leg, double skew) {
    return min(std::abs(skew) * (line.halfWidth() + parapetThickness), leg.length / 2);
}

class Mason {
public:
    Mason(const MapSpec& map, const BaseMap& baseMap)
        : map_(map), baseMap_(baseMap), layout_(map), landings_(map.ramparts.size()) {}

    Masonry build() && {
        planTowers();
        planGatehouses();
        planStairs();
        settleHeights();
        for (const auto& [rampart, profile] : profiles_) {
            for (const PathLeg& leg : layout_.lines()[rampart].legs()) {
                buildWall(rampart, leg);
            }
        }
        for (const BuiltTower& tower : towers_) {
            buildTower(tower.plan);
        }
        for (const BuiltGatehouse& gatehouse : gatehouses_) {
            buildGatehouse(gatehouse);
        }
        for (const auto& [index, plan] : stairs_) {
            buildStairs(index, plan);
        }
        for (const ParapetLine& parapet : parapets_) {
            addParapet(masonry_.blocks, parapet, floors_);
        }
        return std::move(masonry_);
    }

private:
    void planTowers() {
        // From the middle of an octagon's side to its corner.
        constexpr double toCorner = 1.083;
        for (const TowerSpec& spec : map_.towers) {
            const std::optional<TowerPlan> plan = layout_.planOf(spec);
            if (!plan) {
                continue;
            }
            BuiltTower& tower = towers_.emplace_back(BuiltTower{*plan, spec.rise, {}});
            const double reach = (plan->radius + parapetThickness) * toCorner;
            for (const RampartLine& line : layout_.lines()) {
                if (line.legs().empty()) {
                    continue;
                }
                if (const RampartSpot spot = line.nearest(plan->centre);
                    length(spot.position - plan->centre) < plan->radius) {
                    tower.joints.push_back({spot.rampart, spot.distance});
                    landings_[spot.rampart].push_back(
                        stretchWithin(line, spot.distance, plan->centre, reach));
                }
            }
        }
    }

    void planGatehouses() {
        for (const GatehouseSpec& spec : map_.gatehouses) {
            if (const std::optional<GatehousePlan> plan = layout_.planOf(spec)) {
                const RampartSpot& spot = plan->spot;
                Polygon floor = spot.rectangle({-plan->halfPassage, plan->halfPassage}, plan->out());
                floor.push_back(spot.position);
                const double ground = bareGroundUnder(baseMap_, floor).value_or(Interval{}).high;
                gatehouses_.push_back({*plan, ground + spec.height, min(spec.width, spec.height) / 4});
                landings_[spot.rampart].push_back(
                    {spot.distance - plan->halfLength(), spot.distance + plan->halfLength()});
                landings_[spot.rampart].push_back(gatehouses_.back().passage());
            }
        }
    }

    void planStairs() {
        for (std::size_t index = 0; index < map_.stairs.size(); ++index) {
            if (const std::optional<StairsPlan> plan = layout_.planOf(map_.stairs[index])) {
                stairs_.emplace(index, *plan);
                landings_[plan->spot.rampart].push_back(
                    {plan->spot.distance - plan->width / 2, plan->spot.distance + plan->width / 2});
            }
        }
    }

    void settleHeights() {
        for (std::size_t rampart = 0; rampart < map_.ramparts.size(); ++rampart) {
            const RampartLine& line = layout_.lines()[rampart];
            // Two slopes cannot meet along a mitre, so each corner is level.
            for (const PathLeg& leg : line.legs()) {
                const double end = leg.start + leg.length;
                landings_[rampart].push_back({leg.start, leg.start + mitreLength(line, leg, leg.startSkew)});
                landings_[rampart].push_back({end - mitreLength(line, leg, leg.endSkew), end});
            }
            if (!line.legs().empty()) {
                profiles_.try_emplace(rampart, line, map_.ramparts[rampart].height, landings_[rampart],
                                      baseMap_);
            }
        }
        // Each rises from the plain walkway, and not from the slope up to its neighbour.
        std::vector<std::pair<RampartLanding, double>> lifts;
        for (const BuiltTower& tower : towers_) {
            double floor = heightRange.low;
            for (const RampartLanding joint : tower.joints) {
                floor = max(floor, profiles_.at(joint.rampart).heightAt(joint.distance) + tower.rise);
            }
            for (const RampartLanding joint : tower.joints) {
                lifts.emplace_back(joint, floor);
            }
        }
        for (const BuiltGatehouse& gatehouse : gatehouses_) {
            const RampartSpot& spot = gatehouse.plan.spot;
            lifts.emplace_back(RampartLanding{spot.rampart, spot.distance},
                               max(floorAt(spot) + gatehouseRise, gatehouse.ceiling + vaultThickness));
        }
        for (const auto& [joint, floor] : lifts) {
            profiles_.at(joint.rampart).raiseLanding(joint.distance, floor);
        }
    }

    double floorAt(const RampartSpot& spot) const {
        return profiles_.at(spot.rampart).heightAt(spot.distance);
    }

    /// Over a void, a part hangs as deep as its rampart is high.
    double footingUnder(const Polygon& outline, const RampartSpot& spot) const {
        const std::optional<Interval> ground = bareGroundUnder(baseMap_, outline);
        const double floor = floorAt(spot);
        return min(ground ? ground->low : floor - map_.ramparts[spot.rampart].height, floor) - footingDepth;
    }

    double undersideAt(const RampartSpot& spot, double halfLength) const {
        for (const BuiltGatehouse& gatehouse : gatehouses_) {
            if (gatehouse.plan.spot.rampart == spot.rampart &&
                stretchHolds(layout_.lines()[spot.rampart], gatehouse.passage(), spot.distance)) {
                return gatehouse.ceiling;
            }
        }
        const double side = spot.halfWidth + faceSetOut;
        return footingUnder(spot.rectangle({-halfLength, halfLength}, {-side, side}), spot);
    }

    void buildWall(std::size_t rampart, const PathLeg& leg) {
        const RampartLine& line = layout_.lines()[rampart];
        const WalkwayProfile& profile = profiles_.at(rampart);
        const double parapet = map_.ramparts[rampart].parapet;
        const double half = line.halfWidth();
        const double face = half + (parapet > 0 ? faceSetOut : 0);
        const Interval across = line.outsideSign() > 0 ? Interval{-half, face} : Interval{-face, half};
        const auto heightAt = [&profile, start = leg.start](double along) {
            return profile.heightAt(start + along);
        };
        const auto addPiece = [&](Interval along, double fromSkew, double toSkew) {
            if (along.high - along.low > 1e-4) {
                const double underside = undersideAt(line.at(leg.start + (along.low + along.high) / 2),
                                                     (along.high - along.low) / 2);
                masonry_.blocks.push_back(stripBlock(leg, along, across, {underside, heightAt(along.low)},
                                                     {underside, heightAt(along.high)}, fromSkew, toSkew));
            }
        };
        const Interval square{mitreLength(line, leg, leg.startSkew),
                              leg.length - mitreLength(line, leg, leg.endSkew)};
        addPiece({0, square.low}, leg.startSkew, 0);
        const std::vector<WalkwayProfile::Station>& stations = profile.stations();
        for (std::size_t index = 1; index < stations.size(); ++index) {
            addPiece({max(stations[index - 1].distance - leg.start, square.low),
                      min(stations[index].distance - leg.start, square.high)},
                     0, 0);
        }
        addPiece({square.high, leg.length}, 0, leg.endSkew);

        floors_.push_back(
            {{leg.at(0, -half), leg.at(leg.length, -half), leg.at(leg.length, half), leg.at(0, half)},
             [leg, heightAt](Vec2d point) { return heightAt(dot(point - leg.from, leg.direction)); }});
        parapets_.push_back({leg, line.outsideSign() * (half + parapetThickness / 2), parapet, heightAt});
    }

    void addPlatform(const Polygon& outline, const RampartSpot& spot) {
        const auto level = [floor = floorAt(spot)](auto /*where*/) { return floor; };
        floors_.push_back({outline, level});
        for (const PathLeg& side : legsAlong(outline, true)) {
            parapets_.push_back({side, -parapetThickness / 2, map_.ramparts[spot.rampart].parapet, level});
        }
    }

    /// An octagon is a rectangle between two trapezia.
    void buildTower(const TowerPlan& plan) {
        const Interval span{footingUnder(plan.outline(), plan.spot), floorAt(plan.spot)};
        const PathLeg axis{plan.centre, plan.spot.direction};
        const double radius = plan.radius + faceSetOut;
        const double halfSide = radius * (std::numbers::sqrt2 - 1);
        const Interval toApex{-radius - halfSide, radius + halfSide};
        masonry_.blocks.push_back(stripBlock(axis, {-radius, radius}, {-halfSide, halfSide}, span, span));
        masonry_.blocks.push_back(stripBlock(axis, toApex, {halfSide, radius}, span, span, 1, -1));
        masonry_.blocks.push_back(stripBlock(axis, toApex, {-radius, -halfSide}, span, span, -1, 1));
        addPlatform(plan.outline(), plan.spot);
    }

    void buildGatehouse(const BuiltGatehouse& gatehouse) {
        const GatehousePlan& plan = gatehouse.plan;
        const Polygon outline = plan.spot.rectangle(plan.along(), plan.out());
        const double floor = floorAt(plan.spot);
        const Interval pier{footingUnder(outline, plan.spot), floor};
        const Interval crown{gatehouse.ceiling, floor};
        const Interval spring{gatehouse.ceiling - gatehouse.haunch, floor};
        // It has the outside on its left.
        const PathLeg axis{plan.spot.position, rightOf(plan.spot.outward)};
        const Interval across{plan.out().low - faceSetOut, plan.out().high + faceSetOut};
        const auto add = [&](Interval along, Interval atFrom, Interval atTo) {
            masonry_.blocks.push_back(stripBlock(axis, along, across, atFrom, atTo));
        };
        const double end = plan.along().high + faceSetOut;
        const double jamb = plan.halfPassage;
        const double flat = jamb - gatehouse.haunch;
        add({-end, -jamb}, pier, pier);
        add({-jamb, -flat}, spring, crown);
        add({-flat, flat}, crown, crown);
        add({flat, jamb}, crown, spring);
        add({jamb, end}, pier, pier);
        addPlatform(outline, plan.spot);
        for (const TowerPlan& turret : plan.turrets()) {
            buildTower(turret);
        }
    }

    void buildStairs(std::size_t index, const StairsPlan& plan) {
        // No cell may span more than two risers.
        const double tread = max(StairsPlan::tread, 0.55 * as<double>(baseMap_.lattice.cellSize()));
        std::string fault = "never reach the ground";
        Interval down{-plan.width / 2, plan.width / 2};
        for (int step = 0; step < mostSteps; ++step, down = {down.high, down.high + tread}) {
            const Interval span{footingUnder(plan.outline(down), plan.spot),
                                floorAt(plan.spot) - step * StairsPlan::riser};
            if (span.high <= span.low + footingDepth) {
                return;
            }
            const Vec2d middle = plan.middleAt((down.low + down.high) / 2);
            if (std::ranges::any_of(floors_,
                                    [&](const CastleFloor& floor) { return floor.covers(middle); })) {
                fault = "run into a wall or a tower";
                break;
            }
            masonry_.blocks.push_back(
                {plan.middleAt(down.low), plan.middleAt(down.high), plan.width / 2, span, span});
        }
        masonry_.warnings.push_back({{},
                                     fmt::format("map.stairs[{}]", index),
                                     fmt::format(R"({}; move them, or change "reversed")", fault),
                                     Severity::Warning});
    }

    const MapSpec& map_;
    const BaseMap& baseMap_;
    RampartLayout layout_;
    std::vector<BuiltTower> towers_;
    std::vector<BuiltGatehouse> gatehouses_;
    /// These three go by the place in the map's list. A rampart of no length has no profile.
    std::map<std::size_t, StairsPlan> stairs_;
    std::vector<std::vector<Interval>> landings_;
    std::map<std::size_t, WalkwayProfile> profiles_;
    std::vector<CastleFloor> floors_;
    std::vector<ParapetLine> parapets_;
    Masonry masonry_;
};

} // namespace

Masonry masonryOf(const MapSpec& map, const BaseMap& baseMap) {
    Masonry masonry = Mason(map, baseMap).build();
    for (SolidBlock& block : masonry.blocks) {
        block.from -= baseMap.origin.xy();
        block.to -= baseMap.origin.xy();
        if (!block.isInHeightRange()) {
            throw InputError({}, "map.ramparts",
                             fmt::format("must keep within {} m of height 0", heightRange.high));
        }
    }
    std::erase_if(masonry.blocks,
                  [&](const SolidBlock& block) { return !boxOf(block).touches(baseMap.lattice.bounds()); });
    return masonry;
}

} // namespace muster
