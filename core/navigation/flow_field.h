// The cheapest way to one goal from every node of a graph, which a crowd shares.
//
// Each node has the least cost and, of the ways onward that give it, the one through the lowest node. So a
// field is a function of its graph, links, party and goal alone: it is the same whether it was built at once,
// over several ticks, or by repairing the field of an earlier graph.
#pragma once

#include "core/base/large_blocks.h"
#include "core/navigation/path_search.h"

#include <queue>

namespace muster {

class FlowField {
public:
    FlowField(std::shared_ptr<const NavGraph> graph, const Party& party, Vec3x goal,
              std::shared_ptr<const LinkGraph> links = LinkGraph::none());

    /// What building one takes at most.
    static Work workFor(const NavGraph& graph) {
        return static_cast<Work>(graph.nodeCount() + graph.faceCount() / 4);
    }

    /// Goes on building it for about that much work.
    void build(Work limit = unlimitedWork);
    bool isBuilt() const { return open_.empty(); }
    /// Carries it over to a later graph. Only the nodes whose way leads through a change, or over a link, are
    /// searched again.
    void moveTo(std::shared_ptr<const NavGraph> graph,
                std::shared_ptr<const LinkGraph> links = LinkGraph::none());

    const NavGraph& graph() const { return *graph_; }
    const LinkGraph& links() const { return *links_; }
    const Party& party() const { return party_; }

    // The rest are for a field that is built.

    /// Whether the route from there, breaches and all, ends on the goal.
    bool reachesGoalFrom(FaceId face) const {
        return links_->leads((*components_)[indexOf(face)], goalComponent_);
    }
    /// The first hops of the route from `start`, which is in the face `from`, up to its first link. Empty if
    /// it has none.
    std::optional<Corridor> corridorFrom(Vec3x start, FaceId from, std::size_t mostHops,
                                         Fixed mostLength) const;

    bool operator==(const FlowField& other) const { return labels_ == other.labels_; }

private:
    struct Label {
        Cost cost = impassable;
        Fixed length;
        /// None if the route ends in the face that it crosses next.
        std::uint32_t next : 31 = indexOf(NodeId::None);
        /// Which of the node's faces that is.
        std::uint32_t side : 1 = 0;

        bool operator==(const Label&) const = default;
    };

    void findEnds();
    void offerEnds();
    Label labelFrom(const RouteEnd& end, NavGraph::Door door) const;
    void offer(NodeId node, Label label);
    void offerLinksInto(FaceId face, Vec2x point, Label onward);
    void spreadFrom(NodeId id);
    void spreadFromLink(NodeId id, const LinkEdge& edge);
    void reopenAround(const std::vector<bool>& holds);
    std::vector<bool> keepLabels(const NavGraph& earlier);

    std::shared_ptr<const NavGraph> graph_;
    std::shared_ptr<const LinkGraph> links_;
    Party party_;
    Vec3x goal_;
    const Components* components_ = nullptr;
    ComponentId goalComponent_ = ComponentId::None;
    /// By face. Each component has some, or leads to the goal.
    std::vector<RouteEnd> ends_;
    /// The graph's nodes, and then the links' entrances.
    LargeVector<Label> labels_;
    /// The cost, and then the node.
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open_;
};

} // namespace muster
