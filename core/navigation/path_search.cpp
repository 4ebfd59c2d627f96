#include "core/navigation/path_search.h"

#include <queue>
#include <ranges>

namespace muster {
namespace {

class PathSearch {
public:
    PathSearch(const NavGraph& graph, const Party& party, Vec3x goal, std::span<const RouteEnd> ends,
               const SearchOptions& options)
        : graph_(graph),
          party_(party),
          goal_(goal),
          ends_(ends),
          options_(options),
          links_(*options.links),
          pages_((graph.nodeCount() + links_.edges().size()) / pageSize + 1) {
        for (const RouteEnd& end : ends) {
            endRadius_ = max(endRadius_, distanceBetween(end.at, goal));
        }
        if (const Cost least = links_.leastFromShortcut(goal.xy()); least < impassable) {
            fromShortcut_ = std::max(least - costOf(endRadius_, graph.mobility().leastWeight()), 0);
        }
    }

    FoundPath run(Vec3x start, FaceId from) {
        tryEnd(from, start.xy(), 0, NodeId::None);
        for (const NavGraph::Door& door : graph_.doors(from)) {
            offer(door, costOf(length(graph_.positionOf(door.at) - start.xy()), graph_.face(from).weight),
                  NodeId::None, from);
        }
        offerLinks(from, start.xy(), 0, NodeId::None);
        FoundPath found;
        while (!open_.empty() && std::cmp_less(open_.top() >> 32U, best_.cost) && found.complete) {
            const auto node = static_cast<NodeId>(open_.top());
            open_.pop();
            if (!std::exchange(labelOf(node).settled, true)) {
                const LinkEdge* edge = links_.edgeAt(graph_, node);
                edge != nullptr ? expandLink(node, *edge) : expand(node);
                found.complete = ++found.work < options_.limit;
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

    /// No route from there costs less.
    Cost estimateFrom(Vec2x point) const {
        const Fixed weight = graph_.mobility().leastWeight();
        const Cost straight = costOf(max(length(point - goal_.xy()) - endRadius_, 0), weight);
        if (fromShortcut_ >= straight) {
            return straight;
        }
        const Fixed toShortcut = length(links_.shortcutEntrances().nearestTo(point) - point);
        return std::min(straight, addCosts(fromShortcut_, costOf(toShortcut, weight)));
    }

    /// The search goes on from `point` when it comes to that node.
    void reach(NodeId node, Vec2x point, Cost cost, NodeId parent, FaceId via) {
        if (Label& label = labelOf(node); cost < label.cost && !label.settled) {
            label = {cost, parent, via};
            open_.push(static_cast<std::uint64_t>(cost + estimateFrom(point)) << 32U | indexOf(node));
        }
    }

    void offer(NavGraph::Door door, Cost cost, NodeId parent, FaceId via) {
        if (cost >= labelOf(door.node).cost) {
            return;
        }
        cost = addCosts(cost, graph_.tollAt(graph_.node(door.node), party_));
        for (const Bottleneck& each : options_.bottlenecks) {
            if (each.holds(graph_.positionOf(door.at)) &&
                (parent == NodeId::None || links_.edgeAt(graph_, parent) != nullptr ||
                 !each.holds(graph_.positionOf(graph_.node(parent).at)))) {
                cost = addCosts(cost, each.toll);
            }
        }
        reach(door.node, graph_.positionOf(door.at), cost, parent, via);
    }

    /// A link's label has the cost of getting to its exit.
    void offerLinks(FaceId face, Vec2x from, Cost cost, NodeId parent) {
        for (const LinkGraph::Listing listing : links_.leaving(face)) {
            const LinkEdge& edge = links_.edges()[listing.edge];
            const Cost walk = costOf(length(edge.course.from.xy() - from), graph_.face(face).weight);
            const Cost toll = options_.linkTolls.empty() ? 0 : options_.linkTolls[listing.edge];
            reach(LinkGraph::nodeOf(graph_, listing), edge.course.to.xy(),
                  addCosts(addCosts(cost, walk), addCosts(edge.cost, toll)), parent, face);
        }
    }

    void expandLink(NodeId id, const LinkEdge& edge) {
        const Vec2x exit = edge.course.to.xy();
        const Cost cost = labelOf(id).cost;
        tryEnd(edge.exit, exit, cost, id);
        for (const NavGraph::Door& door : graph_.doors(edge.exit)) {
            const Fixed across = length(graph_.positionOf(door.at) - exit);
            offer(door, addCosts(cost, NavGraph::edgeCost(across, graph_.face(edge.exit).weight)), id,
                  edge.exit);
        }
        offerLinks(edge.exit, exit, cost, id);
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
        offerLinks(face, graph_.positionOf(node.at), label.cost, id);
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
            if (const LinkEdge* edge = links_.edgeAt(graph_, node)) {
                left = addLengths(addLengths(left, edge->length), length(after - edge->course.to.xy()));
                after = edge->course.from.xy();
            } else {
                const Vec2x here = graph_.positionOf(graph_.node(node).at);
                left = addLengths(left, length(std::exchange(after, here) - here));
            }
            backward.emplace_back(Hop{node, labelOf(node).via}, left);
        }
        Corridor corridor{{}, end != nullptr ? end->at : start, 0};
        for (const auto& [hop, lengthAfter] : backward | std::views::reverse) {
            if (const LinkEdge* edge = links_.edgeAt(graph_, hop.node)) {
                corridor.endAt(*edge, lengthAfter);
                break;
            }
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
    const SearchOptions& options_;
    const LinkGraph& links_;
    /// No end is further from the goal than this.
    Fixed endRadius_;
    /// No route costs less from the entrance of a link that is a shortcut.
    Cost fromShortcut_ = impassable;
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
                   const SearchOptions& options) {
    // Measuring a face takes about this much less than settling a node.
    constexpr Work facesPerWork = 8;

    const Components& components = options.links->components(graph, party);
    const ComponentId own = components[indexOf(from)];
    const RouteEnd onGoal = resolveGoal(graph, party, goal);
    const bool reachable =
        onGoal.face != FaceId::None && options.links->leads(own, components[indexOf(onGoal.face)]);
    const std::vector<RouteEnd> ends =
        reachable ? std::vector{onGoal}
                  : nearestEnds(graph, components, goal, [own](ComponentId each) { return each == own; });

    FoundPath found = PathSearch(graph, party, goal, ends, options).run(start, from);
    found.reachesGoal = reachable;
    found.work += reachable ? 0 : static_cast<Work>(graph.faceCount()) / facesPerWork;
    return found;
}

} // namespace muster
