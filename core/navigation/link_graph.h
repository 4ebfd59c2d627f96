// The links that one party may take, as edges over a graph. An edge leads one way, from a place in one face
// to a place in another.
//
// Searches number the edges after the graph's nodes, and treat each as one more node. So a link is taken
// wherever it is the cheapest way, and the graph itself stays as it is when links come and go.
#pragma once

#include "core/navigation/nav_graph.h"
#include "core/world/link.h"

namespace muster {

/// The metres of walking that a second on a link, or in its queue, counts as. It is the same for all, so that
/// archetypes of different speeds share their fields.
inline constexpr Fixed linkMetresPerSecond = 3;

struct LinkEdge {
    LinkWay way{};
    /// With its ends where the body fits.
    LinkCourse course;
    FaceId entrance{};
    FaceId exit{};
    Cost cost = 0;
    /// Never zero.
    Fixed length;
    /// Seconds from one who takes it to the next, while there is a queue.
    Fixed interval;
};

struct LinkEnd {
    FaceId face{};
    Vec3x at;
};

/// Where a body stands to take a link that ends at `point`. Empty if there is no such place near it.
std::optional<LinkEnd> findLinkEnd(const NavGraph& graph, std::optional<TeamId> team, Vec3x point);

class LinkGraph {
public:
    struct Listing {
        FaceId face{};
        /// A place in `edges`.
        std::uint32_t edge = 0;

        auto operator<=>(const Listing&) const = default;
    };

    LinkGraph() = default;
    /// `links` is in order of id.
    LinkGraph(const NavGraph& graph, const Party& party, std::span<const MapLink* const> links);

    /// It has no edges, and suits any graph.
    static const std::shared_ptr<const LinkGraph>& none();

    bool empty() const { return edges_.empty(); }
    /// In order of way.
    std::span<const LinkEdge> edges() const { return edges_; }
    /// An edge as a search numbers it, after the nodes of `graph`.
    static NodeId nodeOf(const NavGraph& graph, Listing link) {
        return static_cast<NodeId>(graph.nodeCount() + link.edge);
    }
    /// Null for a node of the graph itself.
    const LinkEdge* edgeAt(const NavGraph& graph, NodeId node) const {
        return indexOf(node) < graph.nodeCount() ? nullptr : &edges_[indexOf(node) - graph.nodeCount()];
    }
    /// Null if the party cannot take it.
    const LinkEdge* find(LinkWay way) const;
    /// Those that start in a face, and those that end in it.
    std::span<const Listing> leaving(FaceId face) const {
        return std::ranges::equal_range(byEntrance_, face, {}, &Listing::face);
    }
    std::span<const Listing> arriving(FaceId face) const {
        return std::ranges::equal_range(byExit_, face, {}, &Listing::face);
    }

    /// The graph's own, but those that a link joins both ways count as one.
    const Components& components(const NavGraph& graph, const Party& party) const {
        return empty() ? graph.componentsFor(party) : components_;
    }
    /// Whether a route leads from one of those to the other.
    bool leads(ComponentId from, ComponentId to) const;

    /// A shortcut is an edge that costs less than walking straight between its ends could. With none, the
    /// cost is `impassable`. No route that takes one costs less than it.
    Cost leastByShortcut(Vec2x from, Vec2x to) const;
    /// The two parts of a looser bound: the box round their entrances, and the least from there on.
    const Box2x& shortcutEntrances() const { return shortcutEntrances_; }
    Cost leastFromShortcut(Vec2x to) const;

private:
    void addEdges(const NavGraph& graph, std::optional<TeamId> team, const MapLink& link);
    void joinComponents(const Components& walking);
    void followOneWayEdges();

    std::vector<LinkEdge> edges_;
    std::vector<Listing> byEntrance_;
    std::vector<Listing> byExit_;
    Components components_;
    /// In order: the components that a one-way edge leaves or enters.
    std::vector<ComponentId> oneWayEnds_;
    /// For each pair of those, whether the first leads to the second.
    std::vector<bool> leads_;
    std::vector<std::uint32_t> shortcuts_;
    Box2x shortcutEntrances_{};
    Fixed leastWeight_;
};

} // namespace muster
