#include "core/navigation/jams.h"

#include "core/jobs/jobs.h"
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

/// In order of row, column and goal.
std::uint64_t squareOf(const HeldUp& agent, int east = 0, int north = 0) {
    const auto coarse = [](Fixed metres) { return (metres.floor() + INT16_MAX + 1) / jamSquare; };
    std::uint64_t key = 0;
    for (const int part : {coarse(agent.feet.y) + north, coarse(agent.feet.x) + east,
                           coarse(agent.goal.x * 0.125), coarse(agent.goal.y * 0.125)}) {
        key = key << 16U | static_cast<std::uint16_t>(part);
    }
    return key;
}

std::vector<TrafficJam> groupIntoJams(std::span<const HeldUp> agents) {
    struct Entry {
        std::uint64_t square = 0;
        const HeldUp* agent = nullptr;
    };
    std::vector<Entry> entries(agents.size());
    parallelRows(agents.size(),
                 [&](std::size_t index) { entries[index] = {squareOf(agents[index]), &agents[index]}; });
    parallelSort(std::span(entries), [](Entry entry) { return std::pair(entry.square, entry.agent); });

    using Link = std::pair<std::size_t, std::size_t>;
    const auto findLinks = [&](std::size_t index, std::vector<Link>& links) {
        if (index > 0 && entries[index - 1].square == entries[index].square) {
            links.emplace_back(index - 1, index);
            return;
        }
        for (const auto& [east, north] : {std::pair{1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
            const std::uint64_t square = squareOf(*entries[index].agent, east, north);
            if (const auto found = std::ranges::lower_bound(entries, square, {}, &Entry::square);
                found != entries.end() && found->square == square) {
                links.emplace_back(index, found - entries.begin());
            }
        }
    };
    boost::disjoint_sets_with_storage<> sets(entries.size());
    for (const auto& [one, other] : parallelCollect<Link>(entries.size(), rowsPerTask, findLinks)) {
        sets.union_set(one, other);
    }

    std::vector<TrafficJam> jams;
    // By a set's representative: its jam's place, counted from 1.
    std::vector<std::size_t> places(entries.size());
    for (std::size_t index = 0; index < entries.size(); ++index) {
        std::size_t& place = places[sets.find_set(index)];
        if (place == 0) {
            jams.emplace_back();
            place = jams.size();
        }
        jams[place - 1].push_back(entries[index].agent);
    }
    parallelFor(jams.size(), [&](std::size_t index) {
        std::ranges::sort(jams[index], {},
                          [](const HeldUp* agent) { return std::pair(agent->distanceLeft, agent->id); });
    });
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

    const std::vector<AgentId>& diverted() const { return diverted_; }

    void review(const TrafficJam& jam, std::span<const TrafficJam> all) {
        // Metres. The queues within this of it are the ones that a detour could end in.
        constexpr Fixed nearby = 60;
        constexpr std::size_t mostBottlenecks = 8;

        bottlenecks_ = {bottleneckOf(jam)};
        for (const TrafficJam& other : all) {
            if (&other != &jam && bottlenecks_.size() < mostBottlenecks &&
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
        // Those bound for a link weigh its queue instead.
        if (cell == CellId::None || old.empty() || followerOf(held).linkAhead() != LinkWay::None) {
            return false;
        }
        const auto [rejoin, passed] =
            pointAlong(held.feet, old, min(held.distanceLeft - leftAtFront, longestDetour) + rejoinDistance);
        const Vec3x start = startInFace(graph, cell, held.feet);
        const FoundPath found = findPath(graph, Party{held.agent.team}, start, graph.faceAt(cell),
                                         graph.mobility().grounded(rejoin), {workOfDetour, bottlenecks_});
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
        diverted_.push_back(held.id);
        return true;
    }

    const Navigator& navigator_;
    RouteStore& store_;
    Tick now_;
    /// The jam's own comes first.
    std::vector<Bottleneck> bottlenecks_;
    std::vector<AgentId> diverted_;
};

} // namespace

std::vector<AgentId> divertFromJams(const Navigator& navigator, RouteStore& store,
                                    std::span<const HeldUp> agents, Tick now) {
    std::vector<TrafficJam> jams = groupIntoJams(agents);
    std::erase_if(jams, [](const TrafficJam& jam) { return costOfWaiting(jam) < shortestDetour; });
    std::ranges::sort(
        jams, {}, [&](const TrafficJam& jam) { return scramble(scramble(now) + indexOf(jam.front()->id)); });
    JamReview review(navigator, store, now);
    for (const TrafficJam& jam : jams | std::views::take(jamsPerReview)) {
        review.review(jam, jams);
    }
    return review.diverted();
}

} // namespace muster
