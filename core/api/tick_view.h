// A finished tick as a game reads it. Each part is copied from the simulation when it is first wanted.
#pragma once

#include "core/api/body_index.h"
#include "core/sim/map_queries.h"
#include "core/sim/simulation.h"

namespace muster::api {

struct TickNews {
    BattleReport battle;
    std::vector<MoveEvent> moves;
    HostReport host;
    GateSet openGates;
    std::optional<Outcome> outcome;
};

class TickView {
public:
    /// Keeps the reference.
    explicit TickView(const Simulation& simulation) : simulation_(simulation) {}

    /// The living and the dying, in id order.
    std::span<const AgentPose> poses();
    /// Empty if they were not kept.
    std::span<const AgentPose> posesBefore() const { return before_; }
    std::optional<AgentPose> pose(AgentId agent) const;
    std::optional<Outcome> outcome() const { return news_ ? news_->outcome : simulation_.outcome(); }
    const TickNews& news();
    const BodyIndex& bodies();
    const World& world() const { return frozenMap_ ? frozenMap_->first : simulation_.world(); }
    const Alliances& alliances() const { return frozenMap_ ? frozenMap_->second : simulation_.alliances(); }
    const MapQueries& map();

    /// Copies all, so that the tick can be read while the simulation is part of the way through the next.
    void freeze();
    /// The simulation has finished the next tick. `keepPoses` needs `poses` to have been called before it.
    void advance(bool keepPoses);
    /// The simulation has been restored.
    void jump();

private:
    const Simulation& simulation_;
    bool hasPoses_ = false;
    bool jumped_ = false;
    std::vector<AgentPose> poses_;
    std::vector<AgentPose> before_;
    std::optional<TickNews> news_;
    std::optional<BodyIndex> bodies_;
    std::optional<std::pair<World, Alliances>> frozenMap_;
    /// Kept from tick to tick, since it patches what it knows.
    std::optional<MapQueries> map_;
};

} // namespace muster::api
