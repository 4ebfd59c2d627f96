// The graphs and fields of one run, and the questions that they answer. All that it holds follows from the
// world's footprints and links and a `RouteStore`, so a warm navigator and a cold one give the same run.
//
// Its const functions are safe from any thread. The others are for one thread, while none of those runs.
#pragma once

#include "core/navigation/flow_field.h"
#include "core/navigation/graph_cache.h"
#include "core/navigation/route.h"

#include <atomic>
#include <deque>

namespace muster {

/// An archetype at one scale, as far as routes care.
struct NavProfile {
    Body body;
    Tick cooldown = 30; ///< Between two searches for a goal that moves.
    /// The cost of a metre of each `AreaId`; 0 keeps out. Areas past the end have the map's cost.
    std::vector<Fixed> areaCosts{};
    /// As in `Party`, for an agent that breaches.
    MilliPoints damage = 0;
    Fixed metresPerBlow{};
    /// Empty if it takes no links.
    std::optional<LinkUser> linkUser = std::nullopt;
};

/// The part of a path that is on a link.
struct PlannedCrossing {
    LinkId link{};
    LinkKind kind{};
    /// The places of its ends among the path's points.
    std::size_t first = 0;
    std::size_t last = 0;
};

struct PlannedPath {
    bool reached = false;
    /// From the start to the end, or to the first breach. Empty if there is no ground to start from.
    std::vector<Vec3x> points;
    Breach breach{};
    std::vector<PlannedCrossing> crossings{};

    /// A teleporter adds nothing to it.
    Fixed length() const;
};

struct FlowSample {
    Vec3x position;
    Vec2x direction;
    Fixed distance;
};

struct NavigatorOptions {
    int tickRate = 30;
    /// May be null.
    std::shared_ptr<GraphCache> cache = nullptr;
};

class Navigator {
public:
    /// Each graph is built when it is first used, or prepared.
    Navigator(World world, std::vector<NavProfile> profiles, NavigatorOptions options = {});

    NavProfileId addProfile(NavProfile profile);
    /// For its costs of ground. It needs no graph, and its footprints may be those of an earlier tick.
    const Mobility& mobility(NavProfileId id) const { return slots_[slotOf_[indexOf(id)]].mobility; }
    /// Graphs and fields that are the same under the new list are kept. Call `updateFields` before a field is
    /// used.
    void setProfiles(std::vector<NavProfile> profiles);
    /// Takes up the same map under other footprints and links. Each graph is patched when it is next used.
    /// Call `updateFields` before a field is.
    void setWorld(const World& world);
    /// Drops the fields that the store has not, and builds or repairs those that it has ready.
    void updateFields(const RouteStore& store);
    /// Brings one graph up to date now, on the threads of the caller's arena.
    void prepare(NavProfileId id) const { graphOf(id, Threads::All); }
    /// Works on a field that is not ready yet, so that the tick which makes it so has less to do.
    void buildField(const FieldKey& key, Work work);

    const World& world() const { return world_; }
    int tickRate() const { return options_.tickRate; }
    const NavProfile& profile(NavProfileId id) const { return profiles_[indexOf(id)]; }
    const NavGraph& graph(NavProfileId id) const { return *graphOf(id, Threads::ThisOne); }
    Party partyOf(NavAgent agent) const;
    /// Those that it may take. The reference lasts until the world or the profiles change.
    const LinkGraph& links(NavAgent agent) const { return *sharedLinks(agent); }
    FieldKey fieldKeyOf(NavAgent agent, Vec3x goal) const;
    /// Null unless it is built.
    const FlowField* field(const FieldKey& key) const;

    /// The cell that a route from `feet` starts on. An agent may stray some way from open ground, and is led
    /// back.
    CellId startCell(NavAgent agent, Vec3x feet) const;
    /// Whether the straight line is open, and is the cheapest way there could be.
    bool isInPlainSight(NavAgent agent, Vec3x feet, Vec3x goal) const;

    /// False if no route that takes a link could be cheaper than the straight line.
    bool linkMayBeQuicker(NavAgent agent, Vec3x feet, Vec3x goal) const;
    /// The way that the agent would go from `feet`, if there were no queues.
    PlannedPath path(NavAgent agent, Vec3x feet, Vec3x goal) const;
    /// Whether any route leads there. It takes no search.
    bool connects(NavAgent agent, Vec3x feet, Vec3x goal) const;
    /// The same, if the footprints were those of another world. It costs what a change to them does.
    bool connectsIn(const World& other, NavAgent agent, Vec3x feet, Vec3x goal) const;
    /// The first footprint that would have to go for the agent to get there. None if it can, or if none would
    /// help.
    Breach blockerBetween(NavAgent agent, Vec3x feet, Vec3x goal) const;
    /// Empty unless the agent could start a route from that very place. Links join no two of these.
    std::optional<ComponentId> componentAt(NavAgent agent, Vec3x feet) const;
    /// The field that leads an agent at `feet` to `goal`, sampled about `spacing` apart on every storey.
    std::vector<FlowSample> flow(NavAgent agent, Vec3x feet, Vec3x goal, const Box2x& area,
                                 Fixed spacing) const;

private:
    /// Profiles that move alike share one.
    struct GraphSlot {
        explicit GraphSlot(Mobility shared) : mobility(std::move(shared)) {}

        Mobility mobility;
        std::shared_ptr<const NavGraph> graph;
        std::atomic<bool> upToDate = false;
        std::mutex building;
        /// By first profile, team, and whether it breaches.
        std::map<NavAgent, std::shared_ptr<const LinkGraph>> links;
        std::mutex linking;
    };

    const std::shared_ptr<const NavGraph>& graphOf(NavProfileId id, Threads threads) const;
    const std::shared_ptr<const LinkGraph>& sharedLinks(NavAgent agent) const;
    LinkGraph linksOver(const NavGraph& graph, NavAgent agent) const;
    void findFirstAlike(NavProfileId id);
    /// Adds the way on foot from `feet`, and returns the link that it ends at, if any.
    const LinkEdge* walkOn(PlannedPath& planned, NavAgent agent, Vec3x feet, Vec3x goal) const;
    FlowField& fieldFor(const FieldKey& key);
    Fixed strayLimit(NavProfileId id) const;
    bool connectsOn(const NavGraph& graph, const LinkGraph& links, NavAgent agent, Vec3x feet,
                    Vec3x goal) const;

    World world_;
    std::vector<NavProfile> profiles_;
    NavigatorOptions options_;
    /// By profile.
    std::vector<std::size_t> slotOf_;
    mutable std::deque<GraphSlot> slots_;
    /// By profile: the first that has its graph, and suits the same links.
    std::vector<NavProfileId> firstAlike_;
    std::map<std::pair<std::size_t, std::vector<bool>>, NavProfileId> firstBySlotAndLinks_;
    bool hasTeamLinks_ = false;
    std::map<FieldKey, FlowField> fields_;
};

} // namespace muster
