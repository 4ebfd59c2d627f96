// A* over a graph's nodes, for one agent. It keeps nothing, so any thread may run it.
#pragma once

#include "core/navigation/corridor.h"
#include "core/navigation/destination.h"

namespace muster {

/// Navigation is budgeted in these and never by a clock. One is about what it takes to settle a node.
using Work = std::int64_t;

inline constexpr Work unlimitedWork = std::numeric_limits<Work>::max();

struct FoundPath {
    Corridor corridor;
    /// False if the search stopped at its limit. The corridor then leads to the node nearest the goal so far.
    bool complete = true;
    /// Whether the route, breaches, links and all, ends on the goal.
    bool reachesGoal = false;
    Work work = 0;
};

/// The half disc ahead of the front of a queue, which costs a wait to enter.
struct Bottleneck {
    Vec2x front;
    /// A unit vector.
    Vec2x onward;
    Cost toll = 0;

    bool holds(Vec2x point) const {
        // Metres: wide enough for the gates at which queues last, and a little ahead, so that the way back
        // out is free.
        constexpr Fixed radius = 4.5;
        constexpr Fixed lead = 0.3;
        return wideSquare(point - front) < wideSquare(radius) && dot(point - front, onward) > lead;
    }
};

struct SearchOptions {
    Work limit = unlimitedWork;
    std::span<const Bottleneck> bottlenecks{};
    /// The corridor ends at the first of these that the route takes.
    const LinkGraph* links = LinkGraph::none().get();
    /// Empty, or what each of their edges costs besides its own cost.
    std::span<const Cost> linkTolls{};
};

/// `start` is in the face `from`.
FoundPath findPath(const NavGraph& graph, const Party& party, Vec3x start, FaceId from, Vec3x goal,
                   const SearchOptions& options = {});

} // namespace muster
