// From the nodes that a search gives to the corners that an agent walks.
#pragma once

#include "core/navigation/link_graph.h"

#include <boost/container/small_vector.hpp>

namespace muster {

/// One node of a route, and the face that it leaves there.
struct Hop {
    NodeId node{};
    FaceId from{};
};

/// A look along a field fits in these without allocating.
inline constexpr std::size_t usualHops = 24;
using Hops = boost::container::small_vector<Hop, usualHops>;

struct Corner {
    Vec3x at;
    /// False where only the border between two openings has bent the route.
    bool atWall = true;
};
using CornerList = boost::container::small_vector<Corner, usualHops>;

/// Where a route first meets something that has to be broken.
struct Breach {
    FootprintId blocker = FootprintId::None;
    Vec2x at{};

    explicit operator bool() const { return blocker != FootprintId::None; }

    static constexpr void describeState(auto& field) {
        field(&Breach::blocker, "blocker");
        field(&Breach::at, "at");
    }
};

/// The first footprint that a body would meet on the straight line.
Breach firstOnLine(const World& world, Vec3x from, Vec3x to, const Body& body);

struct Corridor {
    Hops hops;
    /// In the last face.
    Vec3x end;
    /// The length of what the route has after that.
    Fixed beyond;
    Breach breach{};
    /// The link that it ends at the entrance of.
    LinkWay link = LinkWay::None;

    /// Ends the corridor on this hop, without taking it.
    void endAt(const NavGraph& graph, Hop hop, Fixed lengthAfter);
    /// The same, but only if the hop leads into something that has to be broken. Returns whether it does.
    bool endsInBreach(const NavGraph& graph, const Party& party, Hop hop, Fixed lengthAfter);
    /// `lengthAfter` includes the link's own.
    void endAt(const LinkEdge& edge, Fixed lengthAfter);
};

/// The corners of the shortest line from `start` through the corridor, with its end as the last.
CornerList pullTaut(const NavGraph& graph, Vec3x start, const Corridor& corridor);

/// Which of those corners to make for from `from`, which can walk straight to the first. A corridor follows
/// the graph's nodes, so across open ground it bends where nothing is in the way.
std::size_t cornerToMakeFor(const Mobility& mobility, std::optional<TeamId> team, Vec3x from,
                            std::span<const Corner> corners);

/// Whether going straight to the last of the corners is possible, and costs no more than going by them.
bool isShortcut(const Mobility& mobility, std::optional<TeamId> team, Vec3x from,
                std::span<const Corner> corners);

/// The whole line, without `start` and without needless bends.
std::vector<Vec3x> straighten(const NavGraph& graph, std::optional<TeamId> team, Vec3x start,
                              const Corridor& corridor);

} // namespace muster
