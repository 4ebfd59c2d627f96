#include "core/sim/link_processors.h"

#include "core/agents/intent.h"
#include "core/movement/scalar/crossing.h"
#include "core/sim/link_traffic.h"

namespace muster {
namespace {

/// One whose link has gone carries on if it is in a jump, or already over the top of its ladder.
bool hasLostFooting(const Crossing& crossing) {
    return crossing.way == LinkWay::None &&
           (crossing.done == 0 || crossing.course.kind == LinkKind::Teleporter ||
            crossing.course.isOnRungs(crossing.share()));
}

/// Those who have landed, and those who fall off. Each then plans from where it is.
template <Number Real>
void letOffLinks(Run<Real>& run) {
    ecs::Registry& registry = run.state.registry;
    std::vector<ecs::Entity> leaving;
    for (const auto chunk : ecs::Query<Crossing>(registry)) {
        const Agent<Real> first = agentOf<Real>(chunk.front());
        const bool areOut = chunk.template has<Dead>() || first.launched || first.pinned;
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            if (areOut || first.motion[row].support != Support::OnLink ||
                hasLostFooting(first.crossing[row])) {
                leaving.push_back(chunk.entities()[row]);
            }
        }
    }
    for (const ecs::Entity entity : leaving) {
        registry.remove<Crossing>(entity);
        const Agent<Real> agent = agentOf<Real>(registry.view(entity));
        Motion<Real>& motion = *agent.motion;
        motion.support = motion.support == Support::OnLink ? Support::Falling : motion.support;
        motion.rank = agent.pinned ? Rank::Unyielding : Rank::Moving;
        if (agent.nav) {
            agent.nav->forgetRoute();
        }
        wake(agent);
        endCoast(agent);
    }
}

template <Number Real>
void workLinks(Run<Real>& run) {
    letOffLinks(run);
    run.linkQueues = {};
    // The tick that takes the last link away still has routes to it.
    if (run.world.sharedLinks() || run.linksChanged) {
        directLinkTraffic(run);
    }
    run.linksChanged = false;
}

template <Number Real>
void crossLinks(Run<Real>& run) {
    for (const auto chunk : ecs::Query<Crossing>(run.state.registry)) {
        const Agent<Real> first = agentOf<Real>(chunk.front());
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            const Agent<Real> agent = first + row;
            crossOn(agent, run.snapshot, run.moveContext());
            if (agent.crossing->course.kind == LinkKind::Teleporter &&
                agent.motion->support != Support::OnLink) {
                run.report.teleported.push_back(agent.identity->id);
            }
        }
    }
}

} // namespace

template <Number Real>
void addLinkProcessors(TickProcessors<Real>& processors) {
    using enum TickData;
    processors.push_back({.name = "links",
                          .phase = TickPhase::Prepare,
                          .run = workLinks<Real>,
                          .reads = {Footprints},
                          .writes = {Entities, Bodies, Intents, Routes, UpdateRates},
                          .after = {"modifiers"}});
    processors.push_back({.name = "cross",
                          .phase = TickPhase::MoveRest,
                          .run = crossLinks<Real>,
                          .reads = {Entities, Snapshot, Footprints},
                          .writes = {Bodies, Report},
                          .after = {"coast"}});
}

template <Number Real>
std::optional<LinkRecord> linkRecordOf(const Run<Real>& run, const Agent<Real>& agent) {
    if (const Crossing* crossing = agent.crossing) {
        return LinkRecord{.stage = LinkRecord::Stage::Crosses,
                          .link = crossing->way != LinkWay::None ? std::optional(linkOf(crossing->way))
                                                                 : std::nullopt,
                          .kind = crossing->course.kind,
                          .descends = crossing->course.descends(),
                          .share = crossing->share().toDouble()};
    }
    const LinkWay way = agent.nav && !agent.intent->straight ? agent.nav->route.link : LinkWay::None;
    const LinkEdge* edge = way != LinkWay::None ? run.navigator.links(agent.navAgent()).find(way) : nullptr;
    if (edge == nullptr) {
        return std::nullopt;
    }
    // One that has only just chosen the link is last.
    const std::span<const QueuePlace> queue = run.linkQueues.of(way);
    const auto place = std::ranges::find(queue, agent.identity->id, &QueuePlace::agent);
    return LinkRecord{.stage = agent.nav->route.waitsTurn ? LinkRecord::Stage::Queues
                                                          : LinkRecord::Stage::Approaches,
                      .link = linkOf(way),
                      .kind = edge->course.kind,
                      .descends = edge->course.descends(),
                      .ahead = static_cast<std::size_t>(place - queue.begin())};
}

template void addLinkProcessors(TickProcessors<float>&);
template void addLinkProcessors(TickProcessors<Fixed>&);
template std::optional<LinkRecord> linkRecordOf(const Run<float>&, const Agent<float>&);
template std::optional<LinkRecord> linkRecordOf(const Run<Fixed>&, const Agent<Fixed>&);

} // namespace muster
