#include "core/sim/link_traffic.h"

#include "core/agents/intent.h"
#include "core/jobs/jobs.h"

#include <ranges>

namespace muster {
namespace {

/// Metres beyond the front of a queue from which an agent may get on, at most. See `reachOf`.
constexpr Fixed longestBoardingReach = 2.5;

template <Number Real>
struct Queuer {
    QueuePlace place;
    const LinkEdge* edge = nullptr;
    const Agent<Real>* firstOfChunk = nullptr;
    std::size_t row = 0;

    Agent<Real> agent() const { return *firstOfChunk + row; }
    /// Metres from one in the queue to the next, and from its front to the entrance.
    Fixed spacing() const { return as<Fixed>(firstOfChunk->collider[row].radius) * 2 + 0.2; }
    bool isNear() const { return place.distance < spacing() + longestBoardingReach; }
};

template <Number Real>
bool followsItsRoute(const Agent<Real>& agent) {
    return agent.intent->hasGoal() && !agent.intent->straight && !agent.intent->stands && !agent.launched &&
           !agent.isStunned() && agent.motion->support == Support::Grounded &&
           agent.motion->state != MoveState::Arrived;
}

/// It also drops the routes whose link has gone, or is shut to them now.
template <Number Real>
void listQueuers(const Navigator& navigator, const Agent<Real>& first, std::size_t count,
                 std::vector<Queuer<Real>>& queuers) {
    NavAgent last;
    const LinkGraph* links = nullptr;
    for (std::size_t row = 0; row < count; ++row) {
        Route& route = first.nav[row].route;
        if (route.link == LinkWay::None) {
            continue;
        }
        const Agent<Real> agent = first + row;
        if (std::exchange(last, agent.navAgent()) != agent.navAgent() || links == nullptr) {
            links = &navigator.links(last);
        }
        if (const LinkEdge* edge = links->find(route.link); edge == nullptr) {
            route = {};
            wake(agent);
            endCoast(agent);
        } else if (followsItsRoute(agent)) {
            const Vec3x feet = agent.feet();
            const Vec3x corner = route.cornerIsLast ? feet : withHeight(route.corner, feet.z);
            const Fixed distance =
                addLengths(distanceBetween(feet, corner), length(edge->course.from - corner));
            queuers.push_back({{route.link, distance, agent.identity->id}, edge, &first, row});
        } else {
            route.waitsTurn = false;
        }
    }
}

template <Number Real>
class LinkTraffic {
public:
    explicit LinkTraffic(Run<Real>& run) : run_(run), turns_(run.state.linkTurns), now_(run.now()) {}

    void direct() {
        formQueues();
        spaceThoseOnLinks();
        std::erase_if(turns_, [&](const auto& entry) { return queueFor(entry.first).empty(); });
        std::vector<Queue> queues;
        for (Queue rest = queuers_; !rest.empty(); rest = rest.subspan(queues.back().size())) {
            queues.push_back(queueFor(rest.front().place.way));
            serve(queues.back());
        }
        if (constexpr double reviewSeconds = 0.5; now_ % toTicks(reviewSeconds, run_.tickRate) == 0) {
            spreadQueues(queues);
        }
        // Last, since it moves agents to other tables.
        for (const auto& [id, crossing] : boarding_) {
            board(id, crossing);
        }
    }

private:
    using Queue = std::span<const Queuer<Real>>;

    /// Those who are on a link in one direction.
    struct Load {
        int count = 0;
        /// The ticks of its course that the last of them has done.
        Tick rearmost = 0;
    };

    void formQueues() {
        for (const auto chunk : RoutedQuery(run_.state.registry)) {
            if (!chunk.template get<ecs::PerChunk<ChunkRest>>().atRest || !run_.mapChange.empty()) {
                chunks_.emplace_back(agentOf<Real>(chunk.front()), chunk.size());
            }
        }
        queuers_ = parallelCollect<Queuer<Real>>(
            chunks_.size(), chunksPerTask, [&](std::size_t index, std::vector<Queuer<Real>>& found) {
                listQueuers(run_.navigator, chunks_[index].first, chunks_[index].second, found);
            });
        parallelSort(std::span(queuers_), [](const Queuer<Real>& each) { return each.place; });
        std::vector<QueuePlace> places(queuers_.size());
        std::ranges::transform(queuers_, places.begin(), &Queuer<Real>::place);
        run_.linkQueues = LinkQueues(std::move(places));
    }

    Queue queueFor(LinkWay way) const {
        return std::ranges::equal_range(queuers_, way, {},
                                        [](const Queuer<Real>& each) { return each.place.way; });
    }

    const MapLink& linkAt(LinkWay way) const {
        const MapLink* link = findLink(run_.state.links, linkOf(way));
        MUSTER_ASSERT(link != nullptr);
        return *link;
    }

    Tick ticksIn(Fixed seconds) const { return toTicks(seconds.toDouble(), run_.tickRate); }

    /// A climber keeps behind the one above it. Nobody can stop in a jump, and a teleporter has no order.
    void spaceThoseOnLinks() {
        std::vector<std::tuple<LinkWay, Tick, AgentId, Crossing*>> crossers;
        for (const auto chunk : ecs::Query<Crossing, const Identity>(run_.state.registry)) {
            for (std::size_t row = 0; Crossing & crossing : chunk.template get<Crossing>()) {
                crossing.allowed = crossing.ticks;
                const AgentId id = chunk.template get<Identity>()[row++].id;
                if (crossing.way != LinkWay::None) {
                    crossers.emplace_back(crossing.way, crossing.done, id, &crossing);
                }
            }
        }
        std::ranges::sort(crossers, std::greater());
        for (const auto& [way, done, id, crossing] : crossers) {
            Load& load = loads_[way];
            if (load.count > 0 && crossing->course.kind == LinkKind::Ladder) {
                crossing->allowed =
                    std::clamp(load.rearmost - ticksIn(linkAt(way).headway) + 1, 0, crossing->ticks);
            }
            load = {load.count + 1, done};
        }
    }

    /// A link is used in one direction at a time. When both ends have a queue, they take turns.
    bool hasRoom(LinkWay way) {
        // Seconds of a turn, and for which one end is kept waiting for a front that does not get on.
        constexpr double turnSeconds = 8;
        const Tick turnTicks = toTicks(turnSeconds, run_.tickRate);
        const MapLink& link = linkAt(way);
        const Load load = loads_[way];
        const Queue opposite = queueFor(oppositeOf(way));
        if (const Tick began = turns_[way].beganAt;
            began > 0 && now_ - began > turnTicks && !opposite.empty() && opposite.front().isNear()) {
            const Tick called = turns_[oppositeOf(way)].calledAt;
            if (called == 0 || now_ - called < turnTicks) {
                return false;
            }
        }
        return loads_[oppositeOf(way)].count == 0 && load.count < link.capacity &&
               (load.count == 0 || load.rearmost >= ticksIn(link.headway));
    }

    /// The longer a link stands idle, the further off one may get on. So whoever stands on its entrance, and
    /// will not move, cannot shut it.
    Fixed reachOf(const Queuer<Real>& queuer, Tick calledAt) const {
        // Metres past its place at the front, and the metres a second by which that grows after a second.
        constexpr Fixed slack = 0.15;
        constexpr Fixed growth = 1;
        const Fixed idle =
            Fixed::fromInt(std::max(now_ - calledAt - run_.tickRate, 0)) / Fixed::fromInt(run_.tickRate);
        return queuer.spacing() + min(slack + idle * growth, longestBoardingReach);
    }

    /// Returns who gets on, if anyone does.
    const Queuer<Real>* admitFrom(Queue queue, Tick calledAt) {
        // The front may be behind a thin wall, so a few more are tried.
        constexpr std::size_t mostTried = 4;
        for (const Queuer<Real>& queuer : queue.first(std::min(queue.size(), mostTried))) {
            const Agent<Real> agent = queuer.agent();
            const LinkCourse& course = queuer.edge->course;
            Body line = agent.body();
            line.radius = 0;
            if (queuer.place.distance <= reachOf(queuer, calledAt) &&
                run_.world.inSight(agent.feet(), course.from, line)) {
                const LinkWay way = queuer.place.way;
                const Tick ticks = std::max(ticksIn(linkAt(way).duration), 1);
                // It has yet to be spaced from the one ahead, and so only steps on in this tick.
                boarding_.emplace_back(queuer.place.agent, Crossing{.course = course,
                                                                    .offset = agent.feet() - course.from,
                                                                    .landing = {},
                                                                    .ticks = ticks,
                                                                    .way = way});
                loads_[way] = {loads_[way].count + 1, 0};
                turns_[way] = {0, turns_[way].beganAt > 0 ? turns_[way].beganAt : now_};
                turns_[oppositeOf(way)].beganAt = 0;
                return &queuer;
            }
        }
        return nullptr;
    }

    void serve(Queue queue) {
        const LinkWay way = queue.front().place.way;
        const bool isCalled = queue.front().isNear() && hasRoom(way);
        Tick& calledAt = turns_[way].calledAt;
        if (!isCalled || calledAt == 0) {
            calledAt = isCalled ? now_ : 0;
        }
        const Queuer<Real>* admitted = isCalled ? admitFrom(queue, calledAt) : nullptr;
        int ahead = 0;
        for (const Queuer<Real>& queuer : queue) {
            if (&queuer != admitted) {
                placeInQueue(queuer, ahead++, isCalled && admitted == nullptr);
            }
        }
    }

    /// It stands once it is as near as those ahead of it leave room for, in a half circle with gaps to pass
    /// through. In a narrower place, it waits behind them as in any jam.
    static void placeInQueue(const Queuer<Real>& queuer, int ahead, bool frontIsCalled) {
        // The squared radius, in spacings, that each adds; and as many as fit Fixed.
        constexpr Fixed perQueuer = 0.75;
        constexpr int mostCounted = 20'000;
        const Agent<Real> agent = queuer.agent();
        const Fixed radius =
            queuer.spacing() * sqrt(Fixed::fromInt(std::min(ahead, mostCounted)) * perQueuer + 1);
        const bool waits = queuer.place.distance <= radius && !(ahead == 0 && frontIsCalled);
        if (std::exchange(agent.nav->route.waitsTurn, waits) != waits) {
            endCoast(agent);
        }
        if (ahead == 0) {
            agent.crowd->blockedFor = 0;
        }
    }

    /// The rearmost of a long queue ask for another plan, which weighs every link's queue. Only a few do at a
    /// time, or all would leave for the same link.
    void spreadQueues(std::span<Queue> queues) const {
        constexpr int mostFromOne = 4;
        constexpr int mostInAll = 16;
        // Metres of waiting that are worth a search, and the seconds for which an agent keeps to its choice.
        constexpr Fixed shortestWait = 6;
        constexpr int keepsChoice = 2;
        std::ranges::sort(queues, {}, [&](Queue queue) {
            return scramble(scramble(static_cast<std::uint64_t>(now_)) + indexOf(queue.front().place.way));
        });
        int left = mostInAll;
        for (const Queue queue : queues) {
            const int until = std::max(left - mostFromOne, 0);
            for (const Queuer<Real>& queuer : queue | std::views::reverse) {
                if (left == until) {
                    break;
                }
                Route& route = queuer.agent().nav->route;
                if (route.need == RouteNeed::None && now_ - route.plannedAt >= keepsChoice * run_.tickRate &&
                    run_.linkQueues.waitAt(*queuer.edge, queuer.place.distance) > shortestWait) {
                    route.weighsQueues = true;
                    route.askFrom(now_);
                    wake(queuer.agent());
                    --left;
                }
            }
        }
    }

    void board(AgentId id, const Crossing& crossing) const {
        ecs::Registry& registry = run_.state.registry;
        const ecs::Entity entity = run_.state.agents.at(id);
        registry.add(entity, crossing);
        const Agent<Real> agent = agentOf<Real>(registry.view(entity));
        const Real distanceLeft = agent.crowd->distanceLeft;
        *agent.crowd = {};
        agent.crowd->distanceLeft = distanceLeft;
        agent.motion->support = Support::OnLink;
        agent.motion->grade = {};
        wake(agent);
        endCoast(agent);
    }

    Run<Real>& run_;
    std::map<LinkWay, LinkTurn>& turns_;
    Tick now_;
    /// The first agent of each chunk that is looked at, and its size.
    std::vector<std::pair<Agent<Real>, std::size_t>> chunks_;
    /// In order of place.
    std::vector<Queuer<Real>> queuers_;
    std::map<LinkWay, Load> loads_;
    std::vector<std::pair<AgentId, Crossing>> boarding_;
};

} // namespace

template <Number Real>
void directLinkTraffic(Run<Real>& run) {
    LinkTraffic<Real>(run).direct();
}

template void directLinkTraffic(Run<float>&);
template void directLinkTraffic(Run<Fixed>&);

} // namespace muster
