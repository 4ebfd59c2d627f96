// DetourCrowd, set up to do as little as it can while still avoiding.
#pragma once

#include "core/scenario/scenario.h"

#include <memory>

class dtCrowd;
class dtNavMesh;

namespace muster::bench {

class DetourCrowd {
public:
    /// Its proximity grid has four 16-bit entries for each agent, and past this it loses neighbours.
    static constexpr int maxAgents = 0xffff / 4;

    /// The map must be bounds and upright rectangles, and every agent must have a goal.
    explicit DetourCrowd(const Scenario& scenario);

    void step();
    std::vector<Vec2d> positions() const;

private:
    void addAgent(const Placement& agent, const Archetype& archetype);

    float timeStep_;
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh_;
    std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_;
};

} // namespace muster::bench
