// The cheapest way to one goal from every node of a graph, which a crowd shares.
//
// Each node has the least cost and, of the ways onward that give it, the one through the lowest node. So a
// field is a function of its graph, party and goal alone: it is the same whether it was built at once, over
// several ticks, or by repairing the field of an earlier graph.
#pragma once

#include "core/base/large_blocks.h"
#include "core/navigation/path_search.h"

#include <queue>

namespace muster {

class FlowField {
public:
    FlowField(std::shared_ptr<const NavGraph> graph, const Party& party, Vec3x goal);

    /// What building one takes at most.
    static Work workFor(const NavGraph& graph) {
        return static_cast<Work>(graph.nodeCount() + graph.faceCount() / 4);
    }

    /// Goes on building it for about that much work.
    void build(Work limit = unlimitedWork);
    bool isBuilt() const { return open_.empty(); }
    /// Carries it over to a later graph. Only the nodes whose way leads through a change are searched again.
    void moveTo(std::shared_ptr<const NavGraph> graph);

    const NavGraph& graph() const { return *graph_; }
    const Party& party() const { return party_; }

    // The rest are for a field that is built.

    /// Whether the route from there, breaches and all, ends on the goal.
    bool reachesGoalFrom(FaceId face) const {
        return goalComponent_ != ComponentId::None && (*components_)[indexOf(face)] == goalComponent_;
    }
    /// The first hops of the route from `start`, which is in the face `from`. Empty if it has none.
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
    void spreadFrom(NodeId id);
    std::vector<bool> keepLabels(const NavGraph& earlier);

    std::shared_ptr<const NavGraph> graph_;
    Party party_;
    Vec3x goal_;
    const Components* components_ = nullptr;
    ComponentId goalComponent_ = ComponentId::None;
    /// By face. Each component has some.
    std::vector<RouteEnd> ends_;
    LargeVector<Label> labels_;
    /// The cost, and then the node.
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open_;
};

} // namespace muster
