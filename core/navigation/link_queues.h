// Who is on the way to each link in this tick. The nearest goes first, so nobody waits for one who is stuck
// behind it. The queues follow from the routes, and are not saved.
#pragma once

#include "core/navigation/link_graph.h"

namespace muster {

struct QueuePlace {
    LinkWay way{};
    /// To the link's entrance.
    Fixed distance;
    AgentId agent{};

    auto operator<=>(const QueuePlace&) const = default;
};

class LinkQueues {
public:
    LinkQueues() = default;
    /// They must be in order.
    explicit LinkQueues(std::vector<QueuePlace> places) : places_(std::move(places)) {}

    /// Front first.
    std::span<const QueuePlace> of(LinkWay way) const {
        return std::ranges::equal_range(places_, way, {}, &QueuePlace::way);
    }

    /// The metres that one could walk while it waits, once it has come from that far off.
    Fixed waitAt(const LinkEdge& edge, Fixed distance) const;

    /// By edge: what the wait adds to the cost of each link that one at `feet`, in the face `from`, can walk
    /// to. It has queued for `joined` until now. Empty if there is no queue.
    std::vector<Cost> tolls(const NavGraph& graph, const Party& party, const LinkGraph& links, Vec3x feet,
                            FaceId from, Vec3x goal, LinkWay joined) const;

private:
    std::vector<QueuePlace> places_;
};

} // namespace muster
