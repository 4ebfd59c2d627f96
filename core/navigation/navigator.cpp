#include "core/navigation/navigator.h"

#include "core/jobs/jobs.h"
#include "core/navigation/steering.h"

namespace muster {

Fixed PlannedPath::length() const {
    Fixed sum;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const auto over = std::ranges::lower_bound(crossings, i, {}, &PlannedCrossing::last);
        if (over == crossings.end() || over->last != i || over->kind != LinkKind::Teleporter) {
            sum = addLengths(sum, muster::length(points[i] - points[i - 1]));
        }
    }
    return sum;
}

namespace {

bool anyIsForTeam(std::span<const MapLink> links) {
    return std::ranges::any_of(links, [](const MapLink& link) { return link.team.has_value(); });
}

} // namespace

Navigator::Navigator(World world, std::vector<NavProfile> profiles, NavigatorOptions options)
    : world_(std::move(world)), options_(std::move(options)), hasTeamLinks_(anyIsForTeam(world_.links())) {
    setProfiles(std::move(profiles));
}

NavProfileId Navigator::addProfile(NavProfile profile) {
    const auto id = static_cast<NavProfileId>(profiles_.size());
    const Mobility mobility(world_, profile.body, profile.areaCosts);
    profiles_.push_back(std::move(profile));
    slotOf_.push_back(std::ranges::find(slots_, mobility, &GraphSlot::mobility) - slots_.begin());
    if (slotOf_.back() == slots_.size()) {
        slots_.emplace_back(mobility);
    }
    findFirstAlike(id);
    return id;
}

/// Call it for the profiles in order.
void Navigator::findFirstAlike(NavProfileId id) {
    const std::optional<LinkUser>& user = profile(id).linkUser;
    std::vector<bool> suits;
    for (const MapLink& link : world_.links()) {
        suits.push_back(user && link.suits(*user));
    }
    firstAlike_.push_back(firstBySlotAndLinks_.try_emplace({slotOf_[indexOf(id)], suits}, id).first->second);
}

void Navigator::setProfiles(std::vector<NavProfile> profiles) {
    const std::deque<GraphSlot> before = std::exchange(slots_, {});
    profiles_.clear();
    slotOf_.clear();
    firstAlike_.clear();
    firstBySlotAndLinks_.clear();
    for (NavProfile& each : profiles) {
        addProfile(std::move(each));
    }
    for (GraphSlot& slot : slots_) {
        if (const auto same = std::ranges::find(before, slot.mobility, &GraphSlot::mobility);
            same != before.end()) {
            slot.graph = same->graph;
            slot.upToDate = same->upToDate.load();
        }
    }
    std::erase_if(fields_, [this](const auto& entry) {
        const auto& [key, field] = entry;
        return indexOf(key.agent.profile) >= profiles_.size() || field.party() != partyOf(key.agent) ||
               field.graph().mobility() != slots_[slotOf_[indexOf(key.agent.profile)]].mobility;
    });
}

const std::shared_ptr<const NavGraph>& Navigator::graphOf(NavProfileId id, Threads threads) const {
    GraphSlot& slot = slots_[slotOf_[indexOf(id)]];
    if (!slot.upToDate.load(std::memory_order_acquire)) {
        const std::scoped_lock lock(slot.building);
        if (!slot.upToDate) {
            const Mobility mobility = slot.mobility.in(world_);
            slot.graph = !slot.graph && options_.cache
                             ? options_.cache->graphFor(mobility, threads)
                             : std::make_shared<const NavGraph>(mobility, slot.graph.get(), threads);
            slot.upToDate.store(true, std::memory_order_release);
        }
    }
    return slot.graph;
}

LinkGraph Navigator::linksOver(const NavGraph& graph, NavAgent agent) const {
    const std::optional<LinkUser>& user = profile(agent.profile).linkUser;
    std::vector<const MapLink*> open;
    for (const MapLink& link : world_.links()) {
        if (user && link.suits(*user) && link.admits(agent.team)) {
            open.push_back(&link);
        }
    }
    return {graph, partyOf(agent), open};
}

const std::shared_ptr<const LinkGraph>& Navigator::sharedLinks(NavAgent agent) const {
    if (!world_.sharedLinks()) {
        return LinkGraph::none();
    }
    const NavGraph& own = graph(agent.profile);
    GraphSlot& slot = slots_[slotOf_[indexOf(agent.profile)]];
    const std::scoped_lock lock(slot.linking);
    std::shared_ptr<const LinkGraph>& known =
        slot.links[{firstAlike_[indexOf(agent.profile)], agent.team, partyOf(agent).damage > 0}];
    if (!known) {
        known = std::make_shared<const LinkGraph>(linksOver(own, agent));
    }
    return known;
}

void Navigator::setWorld(const World& world) {
    const bool sameFootprints = world.sharedFootprints() == world_.sharedFootprints();
    const bool sameLinks = world.sharedLinks() == world_.sharedLinks();
    if (sameFootprints && sameLinks) {
        return;
    }
    world_ = world;
    for (GraphSlot& slot : slots_) {
        slot.upToDate = slot.upToDate && sameFootprints;
        slot.links.clear();
    }
    if (!sameLinks) {
        hasTeamLinks_ = anyIsForTeam(world_.links());
        firstAlike_.clear();
        firstBySlotAndLinks_.clear();
        for (std::size_t id = 0; id < profiles_.size(); ++id) {
            findFirstAlike(static_cast<NavProfileId>(id));
        }
    }
}

void Navigator::updateFields(const RouteStore& store) {
    std::erase_if(fields_, [&](const auto& entry) { return !store.fields.contains(entry.first); });
    std::vector<std::tuple<FlowField*, NavAgent, bool>> outdated;
    for (const auto& [key, progress] : store.fields) {
        // One that waits is made when its turn comes, or many new goals would all cost the same tick.
        if (progress.workLeft > 0 && !fields_.contains(key)) {
            continue;
        }
        FlowField& field = fieldFor(key);
        const std::shared_ptr<const NavGraph>& graph = graphOf(key.agent.profile, Threads::All);
        if (&field.graph() != graph.get() || &field.links() != &links(key.agent) ||
            (progress.workLeft == 0 && !field.isBuilt())) {
            outdated.emplace_back(&field, key.agent, progress.workLeft == 0);
        }
    }
    parallelFor(outdated.size(), [&](std::size_t index) {
        const auto& [field, agent, isReady] = outdated[index];
        field->moveTo(graphOf(agent.profile, Threads::ThisOne), sharedLinks(agent));
        field->build(isReady ? unlimitedWork : 0);
    });
}

FlowField& Navigator::fieldFor(const FieldKey& key) {
    const std::shared_ptr<const NavGraph>& graph = graphOf(key.agent.profile, Threads::All);
    return fields_.try_emplace(key, graph, partyOf(key.agent), key.goal, sharedLinks(key.agent))
        .first->second;
}

void Navigator::buildField(const FieldKey& key, Work work) {
    fieldFor(key).build(work);
}

const FlowField* Navigator::field(const FieldKey& key) const {
    const auto found = fields_.find(key);
    return found != fields_.end() && found->second.isBuilt() ? &found->second : nullptr;
}

Party Navigator::partyOf(NavAgent agent) const {
    const NavProfile& own = profile(agent.profile);
    return agent.breaches ? Party{agent.team, own.damage, own.metresPerBlow} : Party{agent.team};
}

FieldKey Navigator::fieldKeyOf(NavAgent agent, Vec3x goal) const {
    if (agent.breaches && profile(agent.profile).damage > 0) {
        return {agent, goal};
    }
    // Its team can matter only at a gate, or at a link that is for one team.
    return {{firstAlike_[indexOf(agent.profile)],
             world_.data().gates.empty() && !hasTeamLinks_ ? std::nullopt : agent.team},
            goal};
}

Fixed Navigator::strayLimit(NavProfileId id) const {
    // Metres. A flyer that is off the routes of the ground goes straight instead.
    constexpr Fixed walkerReach = 12;
    constexpr Fixed flyerReach = 1;
    const Body& body = profile(id).body;
    return body.radius + (body.stance == Stance::Airborne ? flyerReach : walkerReach);
}

CellId Navigator::startCell(NavAgent agent, Vec3x feet) const {
    return graph(agent.profile).locate(feet, strayLimit(agent.profile), agent.team);
}

bool Navigator::isInPlainSight(NavAgent agent, Vec3x feet, Vec3x goal) const {
    const NavGraph& own = graph(agent.profile);
    const Mobility& mobility = own.mobility();
    const Vec3x from = mobility.grounded(feet);
    const Vec3x to = mobility.grounded(goal);
    if (!mobility.sight(mobility.body().radius, Mobility::cornerMargin, agent.team).reaches(from, to) ||
        mobility.lineCost(from, to) > costOf(distanceBetween(from, to), mobility.leastWeight()) + 1 ||
        linkMayBeQuicker(agent, feet, goal)) {
        return false;
    }
    const RouteEnd end = resolveGoal(own, Party{agent.team}, goal);
    return end.face != FaceId::None && end.at == goal;
}

bool Navigator::linkMayBeQuicker(NavAgent agent, Vec3x feet, Vec3x goal) const {
    return world_.sharedLinks() &&
           links(agent).leastByShortcut(feet.xy(), goal.xy()) <
               costOf(distanceBetween(feet, goal), mobility(agent.profile).leastWeight());
}

const LinkEdge* Navigator::walkOn(PlannedPath& planned, NavAgent agent, Vec3x feet, Vec3x goal) const {
    const NavGraph& own = graph(agent.profile);
    const CellId cell = startCell(agent, feet);
    if (cell == CellId::None) {
        return nullptr;
    }
    std::vector<Vec3x>& points = planned.points;
    if (isInPlainSight(agent, feet, goal)) {
        points.insert(points.end(), {feet, goal});
        planned.reached = true;
        return nullptr;
    }
    const Vec3x start = startInFace(own, cell, feet);
    const FoundPath found =
        findPath(own, partyOf(agent), start, own.faceAt(cell), goal, {.links = &links(agent)});
    if (start.xy() != feet.xy()) {
        points.push_back(feet);
    }
    points.push_back(start);
    std::ranges::copy(straighten(own, agent.team, start, found.corridor), std::back_inserter(points));
    planned.breach = found.corridor.breach;
    planned.reached = found.reachesGoal && !planned.breach && found.corridor.link == LinkWay::None;
    return links(agent).find(found.corridor.link);
}

PlannedPath Navigator::path(NavAgent agent, Vec3x feet, Vec3x goal) const {
    PlannedPath planned;
    const LinkEdge* edge = walkOn(planned, agent, feet, goal);
    while (edge != nullptr && planned.crossings.size() < links(agent).edges().size()) {
        // The walks on either side have its ends.
        const std::vector<Vec3x> over = edge->course.points();
        const std::size_t first = planned.points.size() - 1;
        planned.points.insert(planned.points.end(), over.begin() + 1, over.end() - 1);
        planned.crossings.push_back({linkOf(edge->way), edge->course.kind, first, planned.points.size()});
        edge = walkOn(planned, agent, over.back(), goal);
        if (planned.points.size() == planned.crossings.back().last) {
            planned.points.push_back(over.back());
        }
    }
    return planned;
}

bool Navigator::connectsOn(const NavGraph& graph, const LinkGraph& links, NavAgent agent, Vec3x feet,
                           Vec3x goal) const {
    const Party party = partyOf(agent);
    const CellId from = graph.locate(feet, strayLimit(agent.profile), agent.team);
    const FaceId to = resolveGoal(graph, party, goal).face;
    if (from == CellId::None || to == FaceId::None) {
        return false;
    }
    const Components& components = links.components(graph, party);
    return links.leads(components[indexOf(graph.faceAt(from))], components[indexOf(to)]);
}

bool Navigator::connects(NavAgent agent, Vec3x feet, Vec3x goal) const {
    return connectsOn(graph(agent.profile), links(agent), agent, feet, goal);
}

bool Navigator::connectsIn(const World& other, NavAgent agent, Vec3x feet, Vec3x goal) const {
    const NavGraph& present = graph(agent.profile);
    const NavGraph changed(present.mobility().in(other), &present, Threads::ThisOne);
    return connectsOn(changed, linksOver(changed, agent), agent, feet, goal);
}

Breach Navigator::blockerBetween(NavAgent agent, Vec3x feet, Vec3x goal) const {
    const NavGraph& own = graph(agent.profile);
    const CellId cell = startCell(agent, feet);
    if (cell == CellId::None || world_.footprints().empty()) {
        return {};
    }
    const FoundPath found = findPath(own, {.team = agent.team, .passesAll = true},
                                     startInFace(own, cell, feet), own.faceAt(cell), goal);
    return found.reachesGoal && !connects({agent.profile, agent.team}, feet, goal) ? found.corridor.breach
                                                                                   : Breach{};
}

std::optional<ComponentId> Navigator::componentAt(NavAgent agent, Vec3x feet) const {
    const NavGraph& own = graph(agent.profile);
    const CellId cell = own.locate(feet, agent.team);
    return cell == CellId::None ? std::nullopt
                                : std::optional(own.componentsFor(partyOf(agent))[indexOf(own.faceAt(cell))]);
}

std::vector<FlowSample> Navigator::flow(NavAgent agent, Vec3x feet, Vec3x goal, const Box2x& area,
                                        Fixed spacing) const {
    const NavGraph& own = graph(agent.profile);
    const CellId from = startCell(agent, feet);
    if (from == CellId::None) {
        return {};
    }
    const FieldKey key = fieldKeyOf(agent, goal);
    std::optional<FlowField> temporary;
    if (field(key) == nullptr) {
        temporary
            .emplace(graphOf(agent.profile, Threads::ThisOne), partyOf(key.agent), goal,
                     sharedLinks(key.agent))
            .build();
    }
    const Components& components = links({agent.profile, agent.team}).components(own, Party{agent.team});
    std::vector<FlowSample> samples;
    const auto sample = [&](CellId cell, const Cell& /*ground*/) {
        const FaceId face = own.faceAt(cell);
        const Vec3x centre = own.mobility().surfaces().centreOf(cell);
        Route route;
        if (face != FaceId::None && components[indexOf(face)] == components[indexOf(own.faceAt(from))] &&
            lookAlongField(route, temporary ? *temporary : *field(key), agent.team, cell, centre)) {
            samples.push_back(
                {centre, route.line, addLengths(length(route.corner - centre.xy()), route.beyond)});
        }
    };
    const int stride = std::max((spacing / own.lattice().cellSize()).floor(), 1);
    own.lattice().forColumns(area, [&](Column column) {
        if (column.x % stride == 0 && column.y % stride == 0) {
            own.mobility().surfaces().forCells(column, sample);
        }
    });
    return samples;
}

} // namespace muster
