#include "core/navigation/planner.h"

#include "core/jobs/jobs.h"
#include "core/navigation/field_builder.h"
#include "core/navigation/keyed_cache.h"
#include "core/navigation/string_pulling.h"

namespace muster {
namespace {

struct CacheKey {
    RouteKey route;
    std::uint32_t graph = 0;
    RegionId region{};

    friend bool operator==(const CacheKey&, const CacheKey&) = default;
};

struct CacheKeyHasher {
    std::size_t operator()(const CacheKey& key) const {
        return hashOf(key.route, std::uint64_t{key.graph} << 32U | indexOf(key.region));
    }
};

bool fallsShort(const GoalSearch& search, CellId goal) {
    return search.routeEnds().front().cell != goal;
}

Path findPath(const std::shared_ptr<const RegionGraph>& graph, const RouteKey& key) {
    if (!graph->isOpen(key.from)) {
        return {};
    }
    GoalSearch search(graph, key.to, graph->componentOf(key.from));
    std::vector<Vec3x> points = pullString(graph->mobility(), search.routeFrom(key.from));
    const Vec3x end = points.back();
    // A path with more bends than a Route can count is followed that far, and then planned again.
    const bool whole = points.size() < FieldTile::none;
    points.resize(std::min<std::size_t>(points.size(), FieldTile::none));

    Path path{std::vector<Bend>(points.size()), fallsShort(search, key.to)};
    path.bends.back() = {points.back(), distanceBetween(points.back(), end), end,
                         static_cast<BendIndex>(points.size() - 1), whole};
    for (std::size_t i = points.size() - 1; i > 0; --i) {
        const Fixed left = addLengths(path.bends[i].distanceLeft, distanceBetween(points[i - 1], points[i]));
        path.bends[i - 1] = {points[i - 1], left, end, static_cast<BendIndex>(i)};
    }
    return path;
}

} // namespace

std::uint64_t hashOf(const RouteKey& key, std::uint64_t extra) {
    const auto mix = [](std::uint64_t hash, std::uint64_t value) {
        hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
        return hash ^ hash >> 32U;
    };
    return mix(mix(mix(0, std::uint64_t{indexOf(key.from)} << 32U | indexOf(key.to)), key.gates.bits), extra);
}

struct Planner::Caches {
    CacheUsage usage;
    KeyedCache<CacheKey, const RegionGraph, CacheKeyHasher> graphs{usage};
    KeyedCache<CacheKey, GoalSearch, CacheKeyHasher> searches{usage};
    KeyedCache<CacheKey, Path, CacheKeyHasher> paths{usage};
    KeyedCache<CacheKey, FieldTile, CacheKeyHasher> fields{usage};

    void forEach(const auto& visit) {
        visit(graphs);
        visit(searches);
        visit(paths);
        visit(fields);
    }
};

Planner::Planner(const World& world, std::vector<NavProfile> navProfiles, NavigatorOptions options)
    : options_(options),
      navProfiles_(std::move(navProfiles)),
      graphs_(navProfiles_.size()),
      caches_(std::make_unique<Caches>()) {
    for (const NavProfile& each : navProfiles_) {
        const Mobility mobility(world, each.body, each.areaCosts, world.initialGates());
        const auto same = std::ranges::find(mobilities_, mobility);
        graphOf_.push_back(static_cast<std::uint32_t>(same - mobilities_.begin()));
        if (same == mobilities_.end()) {
            mobilities_.push_back(mobility);
        }
        if (graphOf_.size() <= options.preparedProfiles) {
            graph(static_cast<NavProfileId>(graphOf_.size() - 1), world.initialGates());
        }
    }
}

Planner::~Planner() = default;

Fixed Planner::strayLimit(NavProfileId id) const {
    const Body& body = navProfile(id).body;
    return body.radius + (body.stance == Stance::Airborne ? Fixed(1) : Fixed(12));
}

const std::shared_ptr<const RegionGraph>& Planner::sharedGraph(NavProfileId id, GateSet open) {
    const std::shared_ptr<const RegionGraph>& base = graphs_.get(graphOf_[indexOf(id)], [&] {
        return std::make_unique<std::shared_ptr<const RegionGraph>>(
            std::make_shared<RegionGraph>(mobilities_[graphOf_[indexOf(id)]]));
    });
    if (open == base->mobility().open()) {
        return base;
    }
    return caches_->graphs.get({{open}, graphOf_[indexOf(id)]},
                               [&] { return std::make_shared<RegionGraph>(*base, open); });
}

const Path& Planner::path(NavProfileId id, const RouteKey& key) {
    return *caches_->paths.get({key, graphOf_[indexOf(id)]}, [&] {
        return std::make_shared<Path>(findPath(sharedGraph(id, key.gates), key));
    });
}

const FieldTile& Planner::field(NavProfileId id, const RouteKey& key, RegionId region) {
    return *caches_->fields.get({key, graphOf_[indexOf(id)], region}, [&] {
        const std::shared_ptr<const RegionGraph>& graph = sharedGraph(id, key.gates);
        const RegionId component = graph->region(region).component;
        if (!graph->isOpen(key.from) || graph->componentOf(key.from) != component) {
            return std::make_shared<FieldTile>();
        }
        // Only the search is shared between a field's tiles, so only this part waits for the others.
        const GoalSearch* search = nullptr;
        std::vector<std::pair<CellId, GoalSearch::OnwardRoute>> routesOut;
        caches_->searches.update(
            {key, graphOf_[indexOf(id)]},
            [&] { return std::make_shared<GoalSearch>(graph, key.to, component); },
            [&](GoalSearch& shared) {
                search = &shared;
                routesOut = shared.routesOutOf(region, fieldLookahead);
            });
        auto tile = std::make_shared<FieldTile>(
            buildFieldTile(*graph, region, search->routeEnds(), std::move(routesOut)));
        tile->unreachable = fallsShort(*search, key.to);
        return tile;
    });
}

void Planner::inBackground(std::function<void(Planner&)> job) {
    runIfThreadToSpare([weak = weak_from_this(), job = std::move(job)] {
        if (const std::shared_ptr<Planner> planner = weak.lock()) {
            const auto pinned = planner->pin();
            if (!planner->stopped_) {
                job(*planner);
            }
        }
    });
}

std::shared_lock<std::shared_mutex> Planner::pin() {
    const std::scoped_lock turn(turnstile_);
    return std::shared_lock(users_);
}

std::unique_lock<std::shared_mutex> Planner::exclude() {
    const std::scoped_lock turn(turnstile_);
    return std::unique_lock(users_);
}

void Planner::stop() {
    const auto alone = exclude();
    stopped_ = true;
}

std::size_t Planner::memoryUsed() const {
    return caches_->usage.bytes;
}

void Planner::trim() {
    const std::uint32_t lastTick = caches_->usage.epoch++;
    if (memoryUsed() <= options_.memoryBudget) {
        return;
    }
    const auto alone = exclude();
    std::vector<std::pair<std::uint32_t, std::size_t>> uses;
    caches_->forEach([&](const auto& cache) { cache.listUses(uses); });
    std::ranges::sort(uses);
    // Going well under the budget spaces trims out. What the last tick used stays, or it would be rebuilt at
    // once.
    std::size_t kept = memoryUsed();
    std::uint32_t oldestKept = 0;
    for (const auto& [epoch, bytes] : uses) {
        if (kept > options_.memoryBudget / 8 * 7) {
            kept -= bytes;
            oldestKept = std::min(epoch + 1, lastTick);
        }
    }
    caches_->forEach([&](auto& cache) { cache.dropUsedBefore(oldestKept); });
}

} // namespace muster
