// The graphs, paths and field tiles of a navigator, each built from its key when first wanted.
#pragma once

#include "core/navigation/bends.h"
#include "core/navigation/navigator.h"
#include "core/navigation/region_graph.h"
#include "core/world/lazy_table.h"

#include <functional>
#include <mutex>
#include <shared_mutex>

namespace muster {

/// What `graph`, `path` and `field` return lasts until the next `trim`.
class Planner : public std::enable_shared_from_this<Planner> {
public:
    Planner(const World& world, std::vector<NavProfile> navProfiles, NavigatorOptions options);
    ~Planner();
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    const NavigatorOptions& options() const { return options_; }
    const NavProfile& navProfile(NavProfileId id) const { return navProfiles_[indexOf(id)]; }

    /// How far from open ground an agent may stray and still be led back to it.
    Fixed strayLimit(NavProfileId id) const;

    const RegionGraph& graph(NavProfileId id, GateSet open) { return *sharedGraph(id, open); }
    /// Both are empty for a key that starts on closed ground, as one from a save may.
    const Path& path(NavProfileId id, const RouteKey& key);
    const FieldTile& field(NavProfileId id, const RouteKey& key, RegionId region);

    /// Runs `job` on another thread of the caller's arena, if it has one. A job only warms the cache.
    void inBackground(std::function<void(Planner&)> job);

    /// Holds off `trim`, for callers outside a tick.
    std::shared_lock<std::shared_mutex> pin();

    void trim();
    std::size_t memoryUsed() const;

    /// Waits for the jobs that are running, and drops the rest.
    void stop();

private:
    struct Caches;

    const std::shared_ptr<const RegionGraph>& sharedGraph(NavProfileId id, GateSet open);
    std::unique_lock<std::shared_mutex> exclude();

    NavigatorOptions options_;
    std::vector<NavProfile> navProfiles_;
    std::vector<std::uint32_t> graphOf_; ///< By profile: those that move alike share a graph, and so routes.
    std::vector<Mobility> mobilities_;   ///< By graph.
    LazyTable<std::shared_ptr<const RegionGraph>> graphs_; ///< With the gates as the map has them.
    std::unique_ptr<Caches> caches_;
    std::mutex turnstile_; ///< Keeps a stream of jobs from starving `trim`.
    std::shared_mutex users_;
    bool stopped_ = false;
};

/// A well-mixed hash of a route's key and one number more.
std::uint64_t hashOf(const RouteKey& key, std::uint64_t extra);

} // namespace muster
