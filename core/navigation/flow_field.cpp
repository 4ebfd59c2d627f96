#include "core/navigation/flow_field.h"

#include "core/base/prefetch.h"

namespace muster {
namespace {

std::uint64_t queueKey(Cost cost, NodeId node) {
    return static_cast<std::uint64_t>(cost) << 32U | indexOf(node);
}

constexpr std::uint32_t nodeMask = indexOf(NodeId::None);

} // namespace

FlowField::FlowField(std::shared_ptr<const NavGraph> graph, const Party& party, Vec3x goal,
                     std::shared_ptr<const LinkGraph> links)
    : graph_(std::move(graph)),
      links_(std::move(links)),
      party_(party),
      goal_(goal),
      labels_(graph_->nodeCount() + links_->edges().size()) {
    findEnds();
    offerEnds();
}

void FlowField::findEnds() {
    components_ = &links_->components(*graph_, party_);
    const RouteEnd onGoal = resolveGoal(*graph_, party_, goal_);
    goalComponent_ = onGoal.face == FaceId::None ? ComponentId::None : (*components_)[indexOf(onGoal.face)];
    ends_ = nearestEnds(*graph_, *components_, goal_,
                        [this](ComponentId each) { return !links_->leads(each, goalComponent_); });
    if (goalComponent_ != ComponentId::None) {
        ends_.insert(std::ranges::lower_bound(ends_, onGoal.face, {}, &RouteEnd::face), onGoal);
    }
}

FlowField::Label FlowField::labelFrom(const RouteEnd& end, NavGraph::Door door) const {
    const NavGraph::Node& node = graph_->node(door.node);
    const Fixed distance = length(graph_->positionOf(door.at) - end.at.xy());
    const Cost cost = addCosts(addCosts(end.cost, costOf(distance, graph_->face(end.face).weight)),
                               graph_->tollAt(node, party_));
    return {cost, distance, nodeMask, node.faces[0] == end.face ? 0U : 1U};
}

void FlowField::offerEnds() {
    for (const RouteEnd& end : ends_) {
        for (const NavGraph::Door& door : graph_->doors(end.face)) {
            offer(door.node, labelFrom(end, door));
        }
        offerLinksInto(end.face, end.at.xy(), {end.cost, 0, nodeMask, 0});
    }
}

void FlowField::offer(NodeId node, Label label) {
    const auto rankOf = [](const Label& each) {
        return std::tuple<Cost, std::uint32_t, std::uint32_t>(each.cost, each.next, each.side);
    };
    Label& known = labels_[indexOf(node)];
    // At an equal rank, the way onward is the same but may have changed its length further on.
    if (label.cost < impassable && rankOf(label) <= rankOf(known) && label != known) {
        known = label;
        open_.push(queueKey(label.cost, node));
    }
}

/// For the links that end in a face, from which a route can go on at `point`.
void FlowField::offerLinksInto(FaceId face, Vec2x point, Label onward) {
    for (const LinkGraph::Listing link : links_->arriving(face)) {
        const LinkEdge& edge = links_->edges()[link.edge];
        // Nobody takes a link with no way back, only to stop short of the goal.
        if (reachesGoalFrom(face) ||
            (*components_)[indexOf(face)] == (*components_)[indexOf(edge.entrance)]) {
            const Fixed across = length(edge.course.to.xy() - point);
            const Cost cost = addCosts(edge.cost, NavGraph::edgeCost(across, graph_->face(face).weight));
            offer(LinkGraph::nodeOf(*graph_, link),
                  {addCosts(onward.cost, cost), addLengths(onward.length, addLengths(across, edge.length)),
                   onward.next, 0});
        }
    }
}

void FlowField::spreadFromLink(NodeId id, const LinkEdge& edge) {
    const NavGraph& graph = *graph_;
    const FaceId face = edge.entrance;
    const Vec2x entrance = edge.course.from.xy();
    const Label own = labels_[indexOf(id)];
    for (const NavGraph::Door& door : graph.doors(face)) {
        const NavGraph::Node& other = graph.node(door.node);
        const Fixed across = length(graph.positionOf(door.at) - entrance);
        const Cost cost = addCosts(own.cost, NavGraph::edgeCost(across, graph.face(face).weight));
        offer(door.node, {addCosts(cost, graph.tollAt(other, party_)), addLengths(own.length, across),
                          indexOf(id) & nodeMask, other.faces[0] == face ? 0U : 1U});
    }
    offerLinksInto(face, entrance, {own.cost, own.length, indexOf(id) & nodeMask, 0});
}

/// The face that its own way crosses has had a strictly cheaper offer for each of its doors.
void FlowField::spreadFrom(NodeId id) {
    const NavGraph& graph = *graph_;
    const NavGraph::Node& node = graph.node(id);
    const Label own = labels_[indexOf(id)];
    const FaceId face = node.faces[1 - own.side];
    const Fixed weight = graph.face(face).weight;
    for (const NavGraph::Door& door : graph.doors(face)) {
        const Fixed edge = graph.lengthBetween(node.at, door.at);
        if (const Cost cost = own.cost + NavGraph::edgeCost(edge, weight);
            cost <= labels_[indexOf(door.node)].cost) {
            const NavGraph::Node& other = graph.node(door.node);
            offer(door.node, {addCosts(cost, graph.tollAt(other, party_)), addLengths(own.length, edge),
                              indexOf(id) & nodeMask, other.faces[0] == face ? 0U : 1U});
        }
    }
    if (!links_->empty()) {
        offerLinksInto(face, graph.positionOf(node.at), {own.cost, own.length, indexOf(id) & nodeMask, 0});
    }
}

void FlowField::build(Work limit) {
    while (!open_.empty() && limit > 0) {
        const std::uint64_t key = open_.top();
        const auto node = static_cast<NodeId>(key);
        open_.pop();
        if (key == queueKey(labels_[indexOf(node)].cost, node)) {
            const LinkEdge* edge = links_->edgeAt(*graph_, node);
            edge != nullptr ? spreadFromLink(node, *edge) : spreadFrom(node);
            --limit;
        }
    }
    if (open_.empty()) {
        open_ = {};
    }
}

/// Keeps the labels whose whole way onward is as it was, and returns which nodes have those.
std::vector<bool> FlowField::keepLabels(const NavGraph& earlier) {
    enum class Verdict : std::uint8_t { Unknown, Holds, Lost };
    const LargeVector<Label> before =
        std::exchange(labels_, LargeVector<Label>(graph_->nodeCount() + links_->edges().size()));
    std::vector<NodeId> kept = graph_->keptNodesOf(earlier);
    kept.resize(before.size(), NodeId::None);
    const auto endsAsBefore = [&](std::uint32_t index) {
        const NavGraph::Node& node = graph_->node(kept[index]);
        const RouteEnd* end = endIn(ends_, node.faces[before[index].side]);
        return end != nullptr && labelFrom(*end, {kept[index], node.at}) == before[index];
    };

    std::vector<Verdict> verdicts(before.size());
    std::vector<bool> holds(labels_.size());
    std::vector<std::uint32_t> way;
    for (std::uint32_t first = 0; first < before.size(); ++first) {
        std::uint32_t last = first;
        for (; verdicts[last] == Verdict::Unknown && kept[last] != NodeId::None &&
               before[last].next != nodeMask;
             last = before[last].next) {
            way.push_back(last);
        }
        Verdict verdict = verdicts[last];
        if (verdict == Verdict::Unknown) {
            verdict = kept[last] != NodeId::None && endsAsBefore(last) ? Verdict::Holds : Verdict::Lost;
            way.push_back(last);
        }
        for (const std::uint32_t index : way) {
            verdicts[index] = verdict;
            if (verdict == Verdict::Holds) {
                Label& label = labels_[indexOf(kept[index])] = before[index];
                label.next = label.next == nodeMask ? nodeMask : indexOf(kept[label.next]) & nodeMask;
                holds[indexOf(kept[index])] = true;
            }
        }
        way.clear();
    }
    return holds;
}

/// The search goes on from the nodes that border those which have lost their way.
void FlowField::reopenAround(const std::vector<bool>& holds) {
    std::vector<bool> bordered(graph_->faceCount());
    const auto reopen = [&](FaceId face) {
        if (bordered[indexOf(face)]) {
            return;
        }
        bordered[indexOf(face)] = true;
        for (const NavGraph::Door& door : graph_->doors(face)) {
            if (holds[indexOf(door.node)]) {
                open_.push(queueKey(labels_[indexOf(door.node)].cost, door.node));
            }
        }
    };
    for (std::uint32_t index = 0; index < graph_->nodeCount(); ++index) {
        if (!holds[index]) {
            std::ranges::for_each(graph_->node(NodeId{index}).faces, reopen);
        }
    }
    std::ranges::for_each(links_->edges(), reopen, &LinkEdge::exit);
}

void FlowField::moveTo(std::shared_ptr<const NavGraph> graph, std::shared_ptr<const LinkGraph> links) {
    if (graph == graph_ && links == links_) {
        return;
    }
    if (!isBuilt()) {
        *this = FlowField(std::move(graph), party_, goal_, std::move(links));
        return;
    }
    const std::shared_ptr<const NavGraph> earlier = std::exchange(graph_, std::move(graph));
    links_ = std::move(links);
    findEnds();
    reopenAround(keepLabels(*earlier));

    offerEnds();
    build();
}

MUSTER_FLATTEN std::optional<Corridor> FlowField::corridorFrom(Vec3x start, FaceId from, std::size_t mostHops,
                                                               Fixed mostLength) const {
    const NavGraph& graph = *graph_;
    const Fixed weight = graph.face(from).weight;
    for (const NavGraph::Door& door : graph.doors(from)) {
        prefetchWhole(labels_[indexOf(door.node)], graph.node(door.node));
    }
    const RouteEnd* end = endIn(ends_, from);
    Cost least =
        end != nullptr ? addCosts(end->cost, costOf(distanceBetween(start, end->at), weight)) : impassable;
    Hop hop{NodeId::None, from};
    for (const NavGraph::Door& door : graph.doors(from)) {
        const Label& label = labels_[indexOf(door.node)];
        if (label.cost < least) {
            const Cost cost =
                addCosts(label.cost, costOf(length(graph.positionOf(door.at) - start.xy()), weight));
            if (cost < least && graph.node(door.node).faces[label.side] != from) {
                least = cost;
                hop.node = door.node;
            }
        }
    }
    for (const LinkGraph::Listing link : links_->leaving(from)) {
        const NodeId node = LinkGraph::nodeOf(graph, link);
        const Cost walk = costOf(distanceBetween(start, links_->edges()[link.edge].course.from), weight);
        if (const Cost cost = addCosts(labels_[indexOf(node)].cost, walk); cost < least) {
            least = cost;
            hop.node = node;
        }
    }
    if (least == impassable) {
        return std::nullopt;
    }

    std::optional<Corridor> corridor(std::in_place);
    const Fixed lengthAtFirst = hop.node == NodeId::None ? Fixed{} : labels_[indexOf(hop.node)].length;
    while (hop.node != NodeId::None) {
        const Label& label = labels_[indexOf(hop.node)];
        if (const LinkEdge* edge = links_->edgeAt(graph, hop.node)) {
            corridor->endAt(*edge, label.length);
            return corridor;
        }
        if (corridor->endsInBreach(graph, party_, hop, label.length)) {
            return corridor;
        }
        if (corridor->hops.size() >= mostHops || lengthAtFirst - label.length > mostLength) {
            corridor->endAt(graph, hop, label.length);
            return corridor;
        }
        corridor->hops.push_back(hop);
        // Pulling the corridor taut will read it.
        prefetchWhole(*graph.node(hop.node).opening);
        hop = {NodeId{label.next}, graph.node(hop.node).faces[label.side]};
    }
    corridor->end = endIn(ends_, hop.from)->at;
    return corridor;
}

} // namespace muster
