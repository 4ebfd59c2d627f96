// A finished tick as a game reads it. Each part is copied from the simulation when it is first wanted.
#pragma once

#include "core/api/body_index.h"
#include "core/sim/map_queries.h"
#include "core/sim/simulation.h"

namespace muster::api {

struct TickReport {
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
    std::span<const AgentTransform> transforms();
    /// Empty if they were not kept. One that has since been teleported is where it is now.
    std::span<const AgentTransform> transformsBefore() const { return before_; }
    void readVariable(VariableId variable, std::vector<double>& values) const;
    std::size_t agentCount() const { return frozen_ ? poses_.size() : simulation_.agentCount(); }
    /// It takes the name of a tag too.
    std::optional<AgentPose> pose(AgentId agent) const;
    std::optional<Outcome> outcome() const { return report_ ? report_->outcome : simulation_.outcome(); }
    const TickReport& report();
    const BodyIndex& bodies();
    const World& world() const { return frozen_ ? frozen_->world : simulation_.world(); }
    const Alliances& alliances() const { return frozen_ ? frozen_->alliances : simulation_.alliances(); }
    LiveArchetypes archetypes() const { return frozen_ ? frozen_->archetypes : simulation_.archetypes(); }
    const MapQueries& map();

    /// Copies all, so that the tick can be read while the simulation is part of the way through the next.
    void freeze();
    /// The simulation has finished the next tick. `keepTransforms` needs `transforms` to have been called
    /// before it.
    void advance(bool keepTransforms);
    /// The simulation has been restored.
    void jump();

private:
    struct Frozen {
        World world;
        Alliances alliances;
        LiveArchetypes archetypes;
        TagTable tags;
    };

    const Simulation& simulation_;
    bool hasPoses_ = false;
    bool hasTransforms_ = false;
    bool jumped_ = false;
    std::vector<AgentPose> poses_;
    std::vector<AgentTransform> transforms_;
    std::vector<AgentTransform> before_;
    std::optional<TickReport> report_;
    std::optional<BodyIndex> bodies_;
    std::optional<Frozen> frozen_;
    /// Kept from tick to tick, since it patches what it knows.
    std::optional<MapQueries> map_;
};

} // namespace muster::api
