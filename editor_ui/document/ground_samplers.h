// Sample the ground in view for the overlays. Each keeps its last picture until what it depends on changes.
#pragma once

#include "core/world/footprint_layer.h"
#include "editor_ui/document/frame.h"

namespace muster::editor {

/// All that a sample of the ground depends on.
struct GroundSampleKey {
    std::shared_ptr<const Scenario> tuned;
    ArchetypeId variant{};
    float scale = 1;
    std::shared_ptr<const FootprintLayer> footprints;
    GroundWindow window;

    bool operator==(const GroundSampleKey&) const = default;
};

class FlowSampler {
public:
    /// The selected agent's field or, with no selection, the field that most agents follow. Null if there is
    /// none.
    std::shared_ptr<const FlowPicture> sample(const Simulation& simulation, const Frame& frame,
                                              const GroundWindow& window);

private:
    std::pair<GroundSampleKey, std::tuple<AgentId, TeamId, Vec3d>> key_;
    std::optional<AgentId> typical_;
    std::shared_ptr<const FlowPicture> picture_;
};

class CellSampler {
public:
    /// For the selected agent or, with none, for `archetype`.
    std::shared_ptr<const CellPicture> sample(const Frame& frame, ArchetypeId archetype,
                                              const GroundWindow& window);

private:
    GroundSampleKey key_;
    std::shared_ptr<const CellPicture> picture_;
};

} // namespace muster::editor
