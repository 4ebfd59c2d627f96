#include "core/navigation/path_search.h"

#include <queue>
#include <ranges>

namespace muster {
namespace {

class PathSearch {
public:
    PathSearch(const NavGraph& graph, const Party& party, Vec3x goal, std::span<const RouteEnd> ends,
               std::span<const Bottleneck> bottlenecks)
        : graph_(graph),
          party_(party),
          goal_(goal),
          ends_(ends),
          bottlenecks_(bottlenecks),
          pages_(graph.nodeCount() / pageSize + 1) {
        for (const RouteEnd& end : ends) {
            endRadius_ = max(endRadius_, distanceBetween(end.at, goal));
        }
    }

    FoundPath run(Vec3x start, FaceId from, Work limit) {
        tryEnd(from, start.xy(), 0, NodeId::None);
        for (const NavGraph::Door& door : graph_.doors(from)) {
            offer(door, costOf(length(graph_.positionOf(door.at) - start.xy()), graph_.face(from).weight),
                  NodeId::None, from);
        }
        FoundPath found;
        while (!open_.empty() && std::cmp_less(open_.top() >> 32U, best_.cost) && found.complete) {
            const auto node = static_cast<NodeId>(open_.top());
            open_.pop();
            if (!std::exchange(labelOf(node).settled, true)) {
                expand(node);
                found.complete = ++found.work < limit;
            }
        }
        found.complete = found.complete && best_.end != nullptr;
        found.corridor =
            corridorTo(found.complete ? best_.last : nearest_, found.complete ? best_.end : nullptr, start);
        return found;
    }

private:
    struct Label {
        Cost cost = impassable;
        NodeId parent = NodeId::None;
        /// The face that the way from the parent crosses.
        FaceId via{};
        bool settled = false;
    };
    struct Arrival {
        Cost cost = impassable;
        NodeId last = NodeId::None;
        const RouteEnd* end = nullptr;
    };
    /// Labels are made a page at a time, so that a short search on a large map touches little memory.
    static constexpr std::uint32_t pageSize = 64;

    Label& labelOf(NodeId node) {
        std::uint32_t& pageEnd = pages_[indexOf(node) / pageSize];
        if (pageEnd == 0) {
            labels_.resize(labels_.size() + pageSize);
            pageEnd = static_cast<std::uint32_t>(labels_.size());
        }
        return labels_[pageEnd - pageSize + indexOf(node) % pageSize];
    }

    Fixed distanceToGoal(HalfCells at) const { return length(graph_.positionOf(at) - goal_.xy()); }

    void offer(NavGraph::Door door, Cost cost, NodeId parent, FaceId via) {
        if (cost >= labelOf(door.node).cost) {
            return;
        }
        cost = addCosts(cost, graph_.tollAt(graph_.node(door.node), party_));
        for (const Bottleneck& each : bottlenecks_) {
            if (each.holds(graph_.positionOf(door.at)) &&
                (parent == NodeId::None || !each.holds(graph_.positionOf(graph_.node(parent).at)))) {
                cost = addCosts(cost, each.toll);
            }
        }
        if (Label& label = labelOf(door.node); cost < label.cost && !label.settled) {
            label = {cost, parent, via};
            const Cost estimate =
                costOf(max(distanceToGoal(door.at) - endRadius_, 0), graph_.mobility().leastWeight());
            open_.push(static_cast<std::uint64_t>(cost + estimate) << 32U | indexOf(door.node));
        }
    }

    void tryEnd(FaceId face, Vec2x from, Cost cost, NodeId last) {
        if (const RouteEnd* end = endIn(ends_, face)) {
            const Cost total = addCosts(addCosts(cost, end->cost),
                                        costOf(length(end->at.xy() - from), graph_.face(face).weight));
            best_ = total < best_.cost ? Arrival{total, last, end} : best_;
        }
    }

    /// The face that it was reached across has had a straighter offer for each of its doors.
    void expand(NodeId id) {
        const NavGraph::Node& node = graph_.node(id);
        const Label label = labelOf(id);
        const FaceId face = node.faceBeyond(label.via);
        const Fixed weight = graph_.face(face).weight;
        tryEnd(face, graph_.positionOf(node.at), label.cost, id);
        for (const NavGraph::Door& door : graph_.doors(face)) {
            offer(door,
                  addCosts(label.cost, NavGraph::edgeCost(graph_.lengthBetween(node.at, door.at), weight)),
                  id, face);
        }
        if (const std::int64_t squared = wideSquare(graph_.positionOf(node.at) - goal_.xy());
            squared < nearestSquared_) {
            nearestSquared_ = squared;
            nearest_ = id;
        }
    }

    /// With no `end`, it stops on the last node.
    Corridor corridorTo(NodeId last, const RouteEnd* end, Vec3x start) {
        std::vector<std::pair<Hop, Fixed>> backward;
        Vec2x after = (end != nullptr ? end->at : goal_).xy();
        Fixed left;
        for (NodeId node = last; node != NodeId::None; node = labelOf(node).parent) {
            const Vec2x here = graph_.positionOf(graph_.node(node).at);
            left = addLengths(left, length(std::exchange(after, here) - here));
            backward.emplace_back(Hop{node, labelOf(node).via}, left);
        }
        Corridor corridor{{}, end != nullptr ? end->at : start, 0};
        for (const auto& [hop, lengthAfter] : backward | std::views::reverse) {
            if (corridor.endsInBreach(graph_, party_, hop, lengthAfter)) {
                break;
            }
            if (end == nullptr && hop.node == last) {
                corridor.endAt(graph_, hop, lengthAfter);
                break;
            }
            corridor.hops.push_back(hop);
        }
        return corridor;
    }

    const NavGraph& graph_;
    const Party& party_;
    Vec3x goal_;
    std::span<const RouteEnd> ends_;
    std::span<const Bottleneck> bottlenecks_;
    /// No end is further from the goal than this.
    Fixed endRadius_;
    std::vector<std::uint32_t> pages_;
    std::vector<Label> labels_;
    /// The estimate of the whole route, and then the node.
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open_;
    Arrival best_;
    NodeId nearest_ = NodeId::None;
    std::int64_t nearestSquared_ = std::numeric_limits<std::int64_t>::max();
};

} // namespace

FoundPath findPath(const NavGraph& graph, const Party& party, Vec3x start, FaceId from, Vec3x goal,
                   Work limit, std::span<const Bottleneck> bottlenecks) {
    // Measuring a face takes about this much less than settling a node.
    constexpr Work facesPerWork = 8;

    const Components& components = graph.componentsFor(party);
    const ComponentId own = components[indexOf(from)];
    const RouteEnd onGoal = resolveGoal(graph, party, goal);
    const bool reachable = onGoal.face != FaceId::None && components[indexOf(onGoal.face)] == own;
    const std::vector<RouteEnd> ends =
        reachable ? std::vector{onGoal}
                  : nearestEnds(graph, components, goal, [own](ComponentId each) { return each == own; });

    FoundPath found = PathSearch(graph, party, goal, ends, bottlenecks).run(start, from, limit);
    found.reachesGoal = reachable;
    found.work += reachable ? 0 : static_cast<Work>(graph.faceCount()) / facesPerWork;
    return found;
}

} // namespace muster
