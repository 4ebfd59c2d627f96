#include "core/navigation/planner.h"

#include "core/jobs/jobs.h"
#include "core/math/random.h"
#include "core/navigation/steering.h"

namespace muster {
namespace {

/// About a tenth of a core. More makes the ticks in which a crowd sets off stand out; less makes it head
/// straight for longer.
constexpr Work workPerSecond = 900'000;
constexpr Work workPerSecondForEachAgent = 45;
/// A test of sight to the goal, and a look along a field.
constexpr Work workOfStart = 40;
/// However the budget stands, this many can start, so a player's order never waits for earlier searches.
constexpr std::size_t leastStarts = 256;
constexpr Work shortSearchLimit = 300;
/// Setting up a search, and pulling each hop of its result taut.
constexpr Work workOfSearch = 50;
constexpr Work workOfHop = 4;
/// While there are fewer fields than this, even one agent gets the field that its archetype asks for.
constexpr std::size_t fewFields = 8;
/// Of all fields together, at 12 bytes each. Past it, new goals get paths too.
constexpr std::size_t mostFieldNodes = 20'000'000;

using Queue = std::vector<RouteRequest*>;

class Planner {
public:
    Planner(Navigator& navigator, RouteStore& store, std::span<RouteRequest> requests,
            const LinkQueues& queues, Tick now, Work budget)
        : navigator_(navigator),
          store_(store),
          requests_(requests),
          queues_(queues),
          now_(now),
          left_(budget - store.debt) {}

    void run() {
        const auto waitsFor = [&](RouteNeed need) {
            return std::ranges::any_of(requests_,
                                       [&](const RouteRequest& each) { return each.need == need; });
        };
        const auto searchesWait = [&] {
            return waitsFor(RouteNeed::ShortSearch) || waitsFor(RouteNeed::LongSearch);
        };
        const auto share = [&](bool othersWait) { return othersWait ? left_ / 2 : left_; };

        start(share(fieldsWait() || searchesWait()), RouteNeed::Plan);
        buildFields(share(searchesWait()));
        start(share(searchesWait()), RouteNeed::Field);
        search(share(waitsFor(RouteNeed::LongSearch)), RouteNeed::ShortSearch);
        search(left_, RouteNeed::LongSearch);
        store_.debt = std::max<Work>(-left_, 0);
    }

private:
    /// The first `most` of those that `wanted` accepts, in the order in which they are served.
    Queue queueOf(std::size_t most, const auto& wanted) const {
        std::map<std::optional<TeamId>, Queue> byTeam;
        const auto sift = [&](std::size_t index, Queue& found) {
            if (wanted(requests_[index])) {
                found.push_back(&requests_[index]);
            }
        };
        for (RouteRequest* request : parallelCollect<RouteRequest*>(requests_.size(), rowsPerTask, sift)) {
            byTeam[request->agent.team].push_back(request);
        }
        const auto priority = [](const RouteRequest* request) {
            return std::tuple(request->askedAt, request->lot, request->id);
        };
        std::vector<Queue*> teams;
        std::ranges::transform(byTeam, std::back_inserter(teams), [](auto& entry) { return &entry.second; });
        parallelFor(teams.size(), [&](std::size_t index) {
            Queue& own = *teams[index];
            const auto last = own.begin() + static_cast<std::ptrdiff_t>(std::min(most, own.size()));
            std::ranges::nth_element(own, last, {}, priority);
            own.erase(last, own.end());
            std::ranges::sort(own, {}, priority);
        });
        // The teams take turns.
        Queue queue;
        for (std::size_t turn = 0; queue.size() < most && !teams.empty();) {
            const std::size_t before = queue.size();
            std::ranges::transform(teams, std::back_inserter(queue),
                                   [turn](const Queue* own) { return (*own)[turn]; });
            std::ranges::sort(std::span(queue).subspan(before), {}, priority);
            ++turn;
            std::erase_if(teams, [turn](const Queue* own) { return own->size() == turn; });
        }
        queue.resize(std::min(most, queue.size()));
        for (const RouteRequest* request : queue) {
            navigator_.prepare(request->agent.profile);
        }
        return queue;
    }

    FieldKey keyOf(const RouteRequest& request) const {
        return navigator_.fieldKeyOf(request.agent, request.route->goal);
    }

    bool isReady(const FieldKey& key) const {
        const auto found = store_.fields.find(key);
        return found != store_.fields.end() && found->second.workLeft == 0;
    }

    bool fieldsWait() const {
        return std::ranges::any_of(store_.fields,
                                   [](const auto& entry) { return entry.second.workLeft > 0; });
    }

    void start(Work budget, RouteNeed need) {
        const std::size_t most =
            std::max(static_cast<std::size_t>(std::max<Work>(budget, 0) / workOfStart), leastStarts);
        const Queue queue = queueOf(most, [&](const RouteRequest& request) {
            // A field can be missing only from a damaged save, and then the agent starts again.
            return request.need == need && (need == RouteNeed::Plan || isReady(keyOf(request)) ||
                                            !store_.fields.contains(keyOf(request)));
        });
        constexpr std::size_t startsPerTask = 64;
        parallelRanges(queue.size(), startsPerTask, [&](std::size_t begin, std::size_t end) {
            for (const RouteRequest* request : std::span(queue).subspan(begin, end - begin)) {
                startOne(*request);
            }
        });
        left_ -= std::min(std::ssize(queue) * workOfStart, std::max<Work>(budget, 0));
        joinFields(queue);
        for (RouteRequest* request : queue) {
            request->need = request->route->need;
        }
    }

    void served(Route& route, RouteKind kind) const {
        route.kind = kind;
        route.need = RouteNeed::None;
        route.plannedAt = now_;
        route.avoidsJam = false;
    }

    void startOne(const RouteRequest& request) const {
        Route& route = *request.route;
        const bool isNewPlan = route.need == RouteNeed::Plan;
        // A route to an earlier goal cannot be looked along once its goal is replaced, but its corner still
        // serves.
        route.goal = isNewPlan ? request.goal : route.goal;
        route.need = RouteNeed::ShortSearch;
        if (isNewPlan && navigator_.isInPlainSight(request.agent, request.feet, route.goal)) {
            headFor(route, request.feet.xy(), route.goal.xy(), route.goal.xy(), 0);
            route.end = route.goal;
            route.breach = {};
            route.link = LinkWay::None;
            route.unreachable = false;
            route.cornerIsLast = true;
            served(route, RouteKind::Straight);
        } else if (const CellId cell = navigator_.startCell(request.agent, request.feet);
                   cell == CellId::None) {
            route.link = LinkWay::None;
            served(route, RouteKind::Stranded);
            route.askFrom(now_ + std::max(navigator_.profile(request.agent.profile).cooldown, 1));
        } else if (request.mode == RouteMode::FlowField) {
            route.goal = request.goalMoves && isNewPlan ? goalOfNearField(request) : route.goal;
            if (isReady(keyOf(request)) && lookAlongField(route, *navigator_.field(keyOf(request)),
                                                          request.agent.team, cell, request.feet)) {
                served(route, RouteKind::Field);
            }
        }
    }

    /// Those who chase one target ask in different ticks, and must not each start a field for where it is
    /// then.
    Vec3x goalOfNearField(const RouteRequest& request) const {
        const NavAgent agent = keyOf(request).agent;
        for (const auto& [key, progress] : store_.fields) {
            if (key.agent == agent && Route::isCloseEnough(key.goal, request.goal, request.feet.xy())) {
                return key.goal;
            }
        }
        return request.goal;
    }

    /// Those who would rather follow a field than search wait for one, if it is worth building.
    void joinFields(const Queue& started) {
        std::map<FieldKey, Queue> byKey;
        for (RouteRequest* request : started) {
            if (request->route->need == RouteNeed::ShortSearch && request->mode == RouteMode::FlowField &&
                !isReady(keyOf(*request))) {
                byKey[keyOf(*request)].push_back(request);
            }
        }
        for (const auto& [key, sharers] : byKey) {
            const NavGraph& graph = navigator_.graph(key.agent.profile);
            const bool worthIt =
                sharers.size() > 1 || (store_.fields.size() < fewFields && !sharers.front()->goalMoves &&
                                       sharers.front()->route->kind == RouteKind::None);
            if (worthIt && store_.fields.size() < RouteStore::mostFields &&
                store_.fields.size() * graph.nodeCount() < mostFieldNodes) {
                store_.fields.try_emplace(key, FieldProgress{now_, now_, FlowField::workFor(graph) + 1});
            }
            for (const RouteRequest* request : store_.fields.contains(key) ? sharers : Queue()) {
                request->route->need = RouteNeed::Field;
            }
        }
    }

    void buildFields(Work budget) {
        std::vector<std::pair<const FieldKey, FieldProgress>*> waiting;
        for (auto& entry : store_.fields) {
            if (entry.second.workLeft > 0) {
                waiting.push_back(&entry);
            }
        }
        // The keys' own order would favour the goals in the west.
        std::ranges::stable_sort(waiting, {}, [&](const auto* entry) {
            const Vec3x goal = entry->first.goal;
            return std::pair(
                entry->second.askedAt,
                scramble(scramble(entry->second.askedAt + std::int64_t{goal.x.raw()}) + goal.y.raw()));
        });
        for (auto* entry : waiting) {
            const Work work = std::clamp<Work>(budget, 0, entry->second.workLeft);
            entry->second.workLeft -= work;
            budget -= work;
            left_ -= work;
            if (work > 0) {
                navigator_.buildField(entry->first, entry->second.workLeft == 0 ? unlimitedWork : work);
            }
        }
    }

    struct Searched {
        bool hasStart = false;
        FoundPath found;
        std::vector<Vec3x> points;
    };

    /// A search's work is known only afterwards, so they run in batches that could not overspend by much.
    void search(Work budget, RouteNeed need) {
        constexpr Work largestBatch = 64;
        const std::size_t most = static_cast<std::size_t>(std::max<Work>(budget, 0) / workOfSearch) + 1;
        const Queue queue = queueOf(most, [&](const RouteRequest& request) { return request.need == need; });
        const Work limit = need == RouteNeed::ShortSearch ? shortSearchLimit : unlimitedWork;
        // One short search is always made, for the same reason as the starts.
        budget = need == RouteNeed::ShortSearch ? std::max<Work>(budget, 1) : budget;
        for (std::span<RouteRequest* const> rest = queue; !rest.empty() && budget > 0;) {
            const Work worst =
                std::min(limit, FlowField::workFor(navigator_.graph(rest.front()->agent.profile))) +
                workOfSearch;
            const auto batch = rest.first(
                std::min<std::size_t>(rest.size(), std::clamp<Work>(budget / worst, 1, largestBatch)));
            std::vector<Searched> results(batch.size());
            parallelFor(batch.size(),
                        [&](std::size_t index) { results[index] = searchFor(*batch[index], limit); });
            for (std::size_t index = 0; index < batch.size(); ++index) {
                const Work work = workOfSearch + results[index].found.work +
                                  std::ssize(results[index].found.corridor.hops) * workOfHop;
                budget -= work;
                left_ -= work;
                adopt(*batch[index], results[index]);
                batch[index]->need = batch[index]->route->need;
            }
            rest = rest.subspan(batch.size());
        }
    }

    Searched searchFor(const RouteRequest& request, Work limit) const {
        const NavGraph& graph = navigator_.graph(request.agent.profile);
        const CellId cell = navigator_.startCell(request.agent, request.feet);
        if (cell == CellId::None) {
            return {};
        }
        const Vec3x start = startInFace(graph, cell, request.feet);
        const Route& route = *request.route;
        const Party party = navigator_.partyOf(request.agent);
        const LinkGraph& links = navigator_.links(request.agent);
        const std::vector<Cost> tolls =
            queues_.tolls(graph, party, links, request.feet, graph.faceAt(cell), route.goal, route.link);
        Searched searched{true,
                          findPath(graph, party, start, graph.faceAt(cell), route.goal,
                                   {.limit = limit, .links = &links, .linkTolls = tolls}),
                          {}};
        searched.points = straighten(graph, request.agent.team, start, searched.found.corridor);
        return searched;
    }

    void adopt(const RouteRequest& request, const Searched& searched) {
        Route& route = *request.route;
        if (!searched.hasStart) {
            route.need = RouteNeed::Plan;
            return;
        }
        const FoundPath& found = searched.found;
        const bool isCoarse = !found.complete && route.need == RouteNeed::ShortSearch;
        // The route that it has is a better guess than the start of a search.
        if (!isCoarse || route.kind == RouteKind::None || route.kind == RouteKind::Straight) {
            store_.paths[request.id] = pathThrough(searched.points, found.corridor.beyond);
            route.link = found.corridor.link;
            route.end = isCoarse || found.corridor.breach || route.link != LinkWay::None ? route.goal
                                                                                         : found.corridor.end;
            route.breach = isCoarse ? Breach{} : found.corridor.breach;
            route.unreachable = !found.reachesGoal;
            route.progress = 0;
            route.line = {};
            served(route, RouteKind::Path);
            // Still in need, so that a request made by the look keeps its place in the queue.
            route.need = RouteNeed::LongSearch;
            RouteFollower{navigator_, store_, route, request.id, request.agent, request.feet, now_}.look();
        }
        route.need = isCoarse ? RouteNeed::LongSearch : RouteNeed::None;
    }

    Navigator& navigator_;
    RouteStore& store_;
    std::span<RouteRequest> requests_;
    const LinkQueues& queues_;
    Tick now_;
    Work left_;
};

} // namespace

bool waitsForField(const Navigator& navigator, const RouteStore& store, NavAgent agent, const Route& route) {
    if (route.need != RouteNeed::Field) {
        return false;
    }
    const auto field = store.fields.find(navigator.fieldKeyOf(agent, route.goal));
    return field != store.fields.end() && field->second.workLeft > 0;
}

void noteRouteUse(const Navigator& navigator, AgentId id, NavAgent agent, const Route& route,
                  std::vector<RouteUse>& uses) {
    // Neighbours share a few fields, so looking back this far leaves out most repeats.
    constexpr std::size_t recent = 16;
    if (route.kind == RouteKind::Path) {
        uses.emplace_back(id);
    }
    if (route.kind == RouteKind::Field || route.need == RouteNeed::Field) {
        const RouteUse use = navigator.fieldKeyOf(agent, route.goal);
        if (const auto last = std::span(uses).last(std::min(uses.size(), recent));
            std::ranges::find(last, use) == last.end()) {
            uses.push_back(use);
        }
    }
}

void dropUnusedRoutes(const Navigator& navigator, RouteStore& store, Tick now,
                      std::span<const RouteUse> uses) {
    // Seconds for which a field is kept for the next wave, or the next lap of a patrol.
    constexpr int keptFor = 10;

    decltype(store.paths) used;
    for (const RouteUse& use : uses) {
        if (const AgentId* id = std::get_if<AgentId>(&use)) {
            used.insert(store.paths.extract(*id));
        } else if (const auto field = store.fields.find(std::get<FieldKey>(use));
                   field != store.fields.end()) {
            field->second.usedAt = now;
        }
    }
    store.paths = std::move(used);
    std::erase_if(store.fields, [&](const auto& entry) {
        return entry.second.usedAt < now - (entry.second.workLeft > 0 ? 0 : keptFor * navigator.tickRate());
    });
}

void planRoutes(Navigator& navigator, RouteStore& store, std::span<RouteRequest> requests, Tick now,
                std::size_t population, const LinkQueues& queues) {
    const Work budget =
        (workPerSecond + static_cast<Work>(population) * workPerSecondForEachAgent) / navigator.tickRate();
    Planner(navigator, store, requests, queues, now, budget).run();
}

} // namespace muster
