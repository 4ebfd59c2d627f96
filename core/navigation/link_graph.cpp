#include "core/navigation/link_graph.h"

#include "core/base/sort_unique.h"
#include "core/navigation/destination.h"

#include <boost/pending/disjoint_sets.hpp>

namespace muster {

std::optional<LinkEnd> findLinkEnd(const NavGraph& graph, std::optional<TeamId> team, Vec3x point) {
    // Metres: how far from the end, beyond its radius, a body may stand, and how far above or below.
    constexpr Fixed beside = 1;
    constexpr Fixed level = 1;
    const Party party{team};
    if (const RouteEnd on = resolveGoal(graph, party, point);
        on.face != FaceId::None && abs(graph.nearestIn(on.face, on.at.xy()).z - point.z) < level) {
        return LinkEnd{on.face, on.at};
    }
    // An end in a wall has no side of that to keep to, so any open cell will do.
    const Surfaces& surfaces = graph.mobility().surfaces();
    std::optional<LinkEnd> nearest;
    Fixed least = graph.mobility().body().radius + beside;
    graph.lattice().forColumns(Box2x{point.xy(), point.xy()}.grown(least), [&](Column column) {
        surfaces.forCells(column, [&](CellId id, const Cell& cell) {
            const FaceId face = graph.faceAt(id);
            const Vec3x centre = surfaces.centreOf(id);
            if (face != FaceId::None && party.passes(graph.face(face).cover) &&
                abs(cell.height - point.z) < level && distanceBetween(centre, point) < least) {
                least = distanceBetween(centre, point);
                nearest = {face, centre};
            }
        });
    });
    return nearest;
}

const std::shared_ptr<const LinkGraph>& LinkGraph::none() {
    static const auto empty = std::make_shared<const LinkGraph>();
    return empty;
}

LinkGraph::LinkGraph(const NavGraph& graph, const Party& party, std::span<const MapLink* const> links)
    : leastWeight_(graph.mobility().leastWeight()) {
    for (const MapLink* link : links) {
        addEdges(graph, party.team, *link);
    }
    for (std::uint32_t index = 0; index < edges_.size(); ++index) {
        const LinkEdge& edge = edges_[index];
        const Vec2x start = edge.course.from.xy();
        byEntrance_.push_back({edge.entrance, index});
        byExit_.push_back({edge.exit, index});
        if (edge.cost < costOf(distanceBetween(edge.course.from, edge.course.to), leastWeight_)) {
            shortcutEntrances_ =
                shortcuts_.empty() ? Box2x{start, start} : shortcutEntrances_.including(start);
            shortcuts_.push_back(index);
        }
    }
    std::ranges::sort(byEntrance_);
    std::ranges::sort(byExit_);
    if (!empty()) {
        joinComponents(graph.componentsFor(party));
        followOneWayEdges();
    }
}

void LinkGraph::addEdges(const NavGraph& graph, std::optional<TeamId> team, const MapLink& link) {
    // Seconds that it takes to get on and off, and the part of them that holds up the next in the queue.
    constexpr Fixed onAndOff = 1;
    constexpr Fixed gettingOn = 0.3;
    const std::optional<LinkEnd> from = findLinkEnd(graph, team, link.course.from);
    const std::optional<LinkEnd> to = findLinkEnd(graph, team, link.course.to);
    if (!from || !to) {
        return;
    }
    LinkCourse course{from->at, to->at, link.course.crest, link.course.kind};
    if (course.kind == LinkKind::Ladder) {
        // A climber's middle is a radius off the rungs.
        const Vec2x inward = unit(link.course.highEnd().xy() - link.course.lowEnd().xy());
        course.crest = withHeight(course.crest.xy() - inward * graph.mobility().body().radius,
                                  max(course.crest.z, course.highEnd().z));
    }
    const Cost cost = costOf(link.duration + onAndOff, linkMetresPerSecond);
    const Fixed span = max(course.length(), 1);
    const Fixed interval = link.headway + gettingOn;
    edges_.push_back({forwardOver(link.id), course, from->face, to->face, cost, span, interval});
    if (!link.oneWay) {
        edges_.push_back({oppositeOf(forwardOver(link.id)), course.reversed(), to->face, from->face, cost,
                          span, interval});
    }
}

void LinkGraph::joinComponents(const Components& walking) {
    boost::disjoint_sets_with_storage<> sets(walking.size());
    const auto setOf = [&](FaceId face) { return std::size_t{indexOf(walking[indexOf(face)])}; };
    for (const LinkEdge& edge : edges_) {
        if (find(oppositeOf(edge.way)) != nullptr) {
            sets.union_set(setOf(edge.entrance), setOf(edge.exit));
        }
    }
    components_ = walking;
    for (ComponentId& each : components_) {
        if (each != ComponentId::None) {
            each = static_cast<ComponentId>(sets.find_set(std::size_t{indexOf(each)}));
        }
    }
}

void LinkGraph::followOneWayEdges() {
    std::vector<std::pair<ComponentId, ComponentId>> steps;
    for (const LinkEdge& edge : edges_) {
        const ComponentId from = components_[indexOf(edge.entrance)];
        if (const ComponentId to = components_[indexOf(edge.exit)]; from != to) {
            steps.emplace_back(from, to);
            oneWayEnds_.insert(oneWayEnds_.end(), {from, to});
        }
    }
    sortUnique(oneWayEnds_);
    const auto placeOf = [this](ComponentId each) {
        return static_cast<std::size_t>(std::ranges::lower_bound(oneWayEnds_, each) - oneWayEnds_.begin());
    };
    const std::size_t count = oneWayEnds_.size();
    std::vector<std::vector<std::size_t>> onward(count);
    for (const auto& [from, to] : steps) {
        onward[placeOf(from)].push_back(placeOf(to));
    }
    leads_.resize(count * count);
    for (std::size_t start = 0; start < count; ++start) {
        for (std::vector<std::size_t> open = onward[start]; !open.empty();) {
            const std::size_t reached = open.back();
            open.pop_back();
            if (!leads_[start * count + reached]) {
                leads_[start * count + reached] = true;
                open.insert(open.end(), onward[reached].begin(), onward[reached].end());
            }
        }
    }
}

const LinkEdge* LinkGraph::find(LinkWay way) const {
    const auto found = std::ranges::lower_bound(edges_, way, {}, &LinkEdge::way);
    return found != edges_.end() && found->way == way ? &*found : nullptr;
}

bool LinkGraph::leads(ComponentId from, ComponentId to) const {
    if (from == to) {
        return from != ComponentId::None;
    }
    const auto row = std::ranges::equal_range(oneWayEnds_, from);
    const auto column = std::ranges::equal_range(oneWayEnds_, to);
    return !row.empty() && !column.empty() &&
           leads_[(row.begin() - oneWayEnds_.begin()) * oneWayEnds_.size() +
                  (column.begin() - oneWayEnds_.begin())];
}

Cost LinkGraph::leastFromShortcut(Vec2x to) const {
    Cost least = impassable;
    for (const std::uint32_t index : shortcuts_) {
        const LinkEdge& edge = edges_[index];
        least = std::min(least, addCosts(edge.cost, costOf(length(edge.course.to.xy() - to), leastWeight_)));
    }
    return least;
}

Cost LinkGraph::leastByShortcut(Vec2x from, Vec2x to) const {
    Cost least = impassable;
    for (const std::uint32_t index : shortcuts_) {
        least = std::min(least, costOf(length(edges_[index].course.from.xy() - from), leastWeight_));
    }
    return addCosts(least, leastFromShortcut(to));
}

} // namespace muster
