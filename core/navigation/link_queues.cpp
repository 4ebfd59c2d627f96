#include "core/navigation/link_queues.h"

#include "core/navigation/destination.h"

namespace muster {

Fixed LinkQueues::waitAt(const LinkEdge& edge, Fixed distance) const {
    // Metres. It keeps a wait and its cost within their types.
    constexpr Fixed longest = 10'000;
    const std::span<const QueuePlace> queue = of(edge.way);
    const std::int64_t ahead =
        std::ranges::lower_bound(queue, distance, {}, &QueuePlace::distance) - queue.begin();
    return clamp(Fixed::saturated(ahead * (edge.interval * linkMetresPerSecond).raw() - distance.raw()), 0,
                 longest);
}

std::vector<Cost> LinkQueues::tolls(const NavGraph& graph, const Party& party, const LinkGraph& links,
                                    Vec3x feet, FaceId from, Vec3x goal, LinkWay joined) const {
    // The share of the wait in its own queue that counts. At 1 it would waver between two that are as long.
    constexpr Fixed loyalty = 0.8;
    // A search covers all the ground that a toll would pay for, so a toll has a limit.
    constexpr Cost largest = costOf(300, 1);
    if (places_.empty() || links.empty()) {
        return {};
    }
    const Components& walking = graph.componentsFor(party);
    const auto isOnFoot = [&](FaceId face) {
        return face != FaceId::None && walking[indexOf(face)] == walking[indexOf(from)];
    };
    std::vector<Cost> byEdge;
    Cost least = impassable;
    for (const LinkEdge& edge : links.edges()) {
        const bool isFirst = isOnFoot(edge.entrance);
        const Fixed wait = isFirst ? waitAt(edge, length(edge.course.from - feet)) : Fixed{};
        byEdge.push_back(costOf(wait, edge.way == joined ? loyalty : Fixed(1)));
        least = isFirst ? std::min(least, byEdge.back()) : least;
    }
    // If it has to take some link, only the differences matter.
    const Cost unavoidable = isOnFoot(resolveGoal(graph, party, goal).face) ? 0 : least;
    for (Cost& toll : byEdge) {
        toll = std::clamp(toll - unavoidable, 0, largest);
    }
    return byEdge;
}

} // namespace muster
