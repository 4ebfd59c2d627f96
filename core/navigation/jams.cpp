#include "core/navigation/jams.h"

#include "core/math/random.h"
#include "core/navigation/steering.h"

#include <boost/pending/disjoint_sets.hpp>
#include <ranges>

namespace muster {
namespace {

/// Metres. Agents with one goal in squares of this size that touch are in one queue.
constexpr int jamSquare = 2;
/// The share of the expected wait that counts. A queue may clear sooner, and leaving one is slow.
constexpr Fixed waitShare = 0.6;
/// Metres: the most that a wait counts as, which those who stand firm cost, and the least that is worth a
/// search.
constexpr Fixed longestDetour = 300;
constexpr Fixed shortestDetour = 6;
/// Metres from one to the next in a file.
constexpr Fixed fileSpacing = 1;
/// Metres beyond the bottleneck at which a detour joins the old route.
constexpr Fixed rejoinDistance = 40;
constexpr Work workOfDetour = 3000;
/// The queues that get searches in one review, and the most who leave each.
constexpr std::size_t jamsPerReview = 2;
constexpr std::size_t mostLeavers = 8;

/// Front first.
using TrafficJam = std::vector<const HeldUp*>;

auto squareOf(const HeldUp& agent, int east = 0, int north = 0) {
    const auto coarse = [](Fixed metres) { return (metres.floor() + INT16_MAX + 1) / jamSquare; };
    return std::tuple(coarse(agent.feet.y) + north, coarse(agent.feet.x) + east,
                      coarse(agent.route->goal.x * 0.125), coarse(agent.route->goal.y * 0.125));
}

std::vector<TrafficJam> groupIntoJams(std::span<HeldUp> agents) {
    std::ranges::sort(agents, {}, [](const HeldUp& agent) { return std::pair(squareOf(agent), agent.id); });
    boost::disjoint_sets_with_storage<> sets(agents.size());
    for (std::size_t index = 0; index < agents.size(); ++index) {
        if (index > 0 && squareOf(agents[index - 1]) == squareOf(agents[index])) {
            sets.union_set(index - 1, index);
            continue;
        }
        for (const auto& [east, north] : {std::pair{1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
            const auto square = squareOf(agents[index], east, north);
            const auto found = std::ranges::lower_bound(agents, square, {},
                                                        [](const HeldUp& agent) { return squareOf(agent); });
            if (found != agents.end() && squareOf(*found) == square) {
                sets.union_set(index, static_cast<std::size_t>(found - agents.begin()));
            }
        }
    }
    std::map<std::size_t, TrafficJam> bySet;
    for (std::size_t index = 0; index < agents.size(); ++index) {
        bySet[sets.find_set(index)].push_back(&agents[index]);
    }
    std::vector<TrafficJam> jams;
    for (auto& [set, jam] : bySet) {
        std::ranges::sort(jam, {},
                          [](const HeldUp* agent) { return std::pair(agent->distanceLeft, agent->id); });
        jams.push_back(std::move(jam));
    }
    return jams;
}

/// The metres that the last could walk while it waits. A funnel and a file both take their depth over their
/// mean headway to drain.
Fixed costOfWaiting(const TrafficJam& jam) {
    std::int64_t headways = 0;
    for (const HeldUp* agent : jam) {
        headways += agent->headway.raw();
    }
    const Fixed headway = Fixed::saturated(headways / std::ssize(jam));
    if (headway == 0 || jam.front()->headway == 0) {
        return longestDetour;
    }
    const Fixed depth = min(jam.back()->distanceLeft - jam.front()->distanceLeft, longestDetour);
    const std::int64_t metres =
        std::int64_t{depth.raw()} * (jam.back()->speed - headway).raw() / headway.raw();
    // However slow a funnel is to enter, it lets through a single file.
    const std::int64_t inFile = std::ssize(jam) * std::int64_t{fileSpacing.raw()};
    return min(Fixed::saturated(std::min(metres, inFile)) * waitShare, longestDetour);
}

/// The point that far along the route, and how many of its corners come before it.
std::pair<Vec3x, std::size_t> pointAlong(Vec3x from, std::span<const Vec3x> corners, Fixed distance) {
    for (std::size_t index = 0; index < corners.size(); from = corners[index++]) {
        const Fixed leg = distanceBetween(from, corners[index]);
        if (leg > distance) {
            return {from + (corners[index] - from) * (distance / leg), index};
        }
        distance -= leg;
    }
    return {from, corners.size()};
}

class JamReview {
public:
    JamReview(const Navigator& navigator, RouteStore& store, Tick now)
        : navigator_(navigator), store_(store), now_(now) {}

    void review(const TrafficJam& jam, std::span<const TrafficJam> all) {
        // Metres. The queues within this of it are the ones that a detour could end in.
        constexpr Fixed nearby = 60;

        bottlenecks_ = {bottleneckOf(jam)};
        for (const TrafficJam& other : all) {
            if (&other != &jam && bottlenecks_.size() < mostLeavers &&
                distanceBetween(other.front()->feet, jam.front()->feet) < nearby) {
                bottlenecks_.push_back(bottleneckOf(other));
            }
        }
        const Cost whole = bottlenecks_.front().toll;
        const bool flows = whole < costOf(longestDetour, 1);
        // From a queue that flows, more would leave than the other way can take.
        const std::size_t leavers = std::min(jam.size(), flows ? mostLeavers / 2 : mostLeavers);
        for (std::size_t ahead = jam.size(); ahead > jam.size() - leavers; --ahead) {
            bottlenecks_.front().toll = flows ? static_cast<Cost>(whole * ahead / jam.size()) : whole;
            if (!divert(*jam[ahead - 1], jam.front()->distanceLeft)) {
                break;
            }
        }
    }

private:
    RouteFollower followerOf(const HeldUp& held) const {
        return {navigator_, store_, *held.route, held.id, held.agent, held.feet, now_};
    }

    Bottleneck bottleneckOf(const TrafficJam& jam) const {
        // Metres, which take the route through the gate and not only up to it.
        constexpr Fixed lookAhead = 3;
        const HeldUp& front = *jam.front();
        const Vec3x ahead =
            pointAlong(front.feet, followerOf(front).pointsAhead(front.route->goal), lookAhead).first;
        return {front.feet.xy(), unit(ahead.xy() - front.feet.xy()), costOf(costOfWaiting(jam), 1)};
    }

    bool passesBottleneck(Vec3x from, std::span<const Vec3x> points) const {
        const Bottleneck& own = bottlenecks_.front();
        const Vec2x middle = own.front + own.onward * 2;
        return std::ranges::any_of(points, [&](Vec3x to) {
            const Vec2x start = std::exchange(from, to).xy();
            return start != to.xy() && own.holds(Wall::between(start, to.xy()).closestPoint(middle));
        });
    }

    bool divert(const HeldUp& held, Fixed leftAtFront) {
        const NavGraph& graph = navigator_.graph(held.agent.profile);
        const CellId cell = navigator_.startCell(held.agent, held.feet);
        const std::vector<Vec3x> old = followerOf(held).pointsAhead(held.route->goal);
        if (cell == CellId::None || old.empty()) {
            return false;
        }
        const auto [rejoin, passed] =
            pointAlong(held.feet, old, min(held.distanceLeft - leftAtFront, longestDetour) + rejoinDistance);
        const Vec3x start = startInFace(graph, cell, held.feet);
        const FoundPath found = findPath(graph, Party{held.agent.team}, start, graph.faceAt(cell),
                                         graph.mobility().grounded(rejoin), workOfDetour, bottlenecks_);
        if (!found.complete || !found.reachesGoal) {
            return false;
        }
        // Only walls may bend it. On open ground it then leads through the jam after all, and the traffic
        // rules are left to deal with that.
        const CornerList corners = pullTaut(graph, start, found.corridor);
        std::vector<Vec3x> points;
        for (std::span<const Corner> left(corners.data(), corners.size()); !left.empty();
             left = left.subspan(1)) {
            left = left.subspan(cornerToMakeFor(graph.mobility(), held.agent.team,
                                                points.empty() ? start : points.back(), left));
            points.push_back(left.front().at);
        }
        if (passesBottleneck(start, points)) {
            return false;
        }
        std::ranges::copy(old | std::views::drop(passed), std::back_inserter(points));
        store_.paths[held.id] = pathThrough(points, 0);
        Route& route = *held.route;
        route.kind = RouteKind::Path;
        route.avoidsJam = true;
        route.plannedAt = now_;
        route.progress = 0;
        route.line = {};
        followerOf(held).look();
        return true;
    }

    const Navigator& navigator_;
    RouteStore& store_;
    Tick now_;
    /// The jam's own comes first.
    std::vector<Bottleneck> bottlenecks_;
};

} // namespace

void divertFromJams(const Navigator& navigator, RouteStore& store, std::span<HeldUp> agents, Tick now) {
    std::vector<TrafficJam> jams = groupIntoJams(agents);
    std::erase_if(jams, [](const TrafficJam& jam) { return costOfWaiting(jam) < shortestDetour; });
    std::ranges::sort(
        jams, {}, [&](const TrafficJam& jam) { return scramble(scramble(now) + indexOf(jam.front()->id)); });
    JamReview review(navigator, store, now);
    for (const TrafficJam& jam : jams | std::views::take(jamsPerReview)) {
        review.review(jam, jams);
    }
}

} // namespace muster
