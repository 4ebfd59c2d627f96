#include "core/sim/link_changes.h"

#include "core/agents/link_layout.h"

namespace muster {
namespace {

template <Number Real>
void publishLinks(Run<Real>& run) {
    run.changeWorld(run.world.withLinks(run.state.links));
    run.linksChanged = true;
}

/// Returns whether there was one.
template <Number Real>
bool takeLinkAway(Run<Real>& run, LinkId id) {
    RunState& state = run.state;
    const MapLink* link = findLink(state.links, id);
    if (link == nullptr) {
        return false;
    }
    run.mapChange.cleared.add(Box2x::around(link->course.from.xy(), link->course.to.xy()));
    std::erase_if(state.links, [id](const MapLink& each) { return each.id == id; });
    state.linkTurns.erase(forwardOver(id));
    state.linkTurns.erase(oppositeOf(forwardOver(id)));
    for (const auto chunk : ecs::Query<Crossing>(state.registry)) {
        for (Crossing& crossing : chunk.template get<Crossing>()) {
            crossing.way = linkOf(crossing.way) == id ? LinkWay::None : crossing.way;
        }
    }
    return true;
}

} // namespace

template <Number Real>
void addLink(Run<Real>& run, LinkId id, const LinkSpec& spec) {
    std::vector<MapLink>& links = run.state.links;
    takeLinkAway(run, id);
    links.insert(std::ranges::lower_bound(links, id, {}, &MapLink::id),
                 layOutLink(run.world, spec, id, run.state.alliances));
    run.mapChange.linked = true;
    publishLinks(run);
}

template <Number Real>
void removeLink(Run<Real>& run, LinkId id) {
    if (takeLinkAway(run, id)) {
        publishLinks(run);
    }
}

template <Number Real>
void updateLinkFriends(Run<Real>& run) {
    for (MapLink& link : run.state.links) {
        link.friends = link.team ? run.state.alliances.friendsOf(*link.team) : TeamSet();
    }
    if (!std::ranges::equal(run.state.links, run.world.links())) {
        run.mapChange.linked = true;
        publishLinks(run);
    }
}

template void addLink(Run<float>&, LinkId, const LinkSpec&);
template void addLink(Run<Fixed>&, LinkId, const LinkSpec&);
template void removeLink(Run<float>&, LinkId);
template void removeLink(Run<Fixed>&, LinkId);
template void updateLinkFriends(Run<float>&);
template void updateLinkFriends(Run<Fixed>&);

} // namespace muster
