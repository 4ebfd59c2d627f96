// Sample the ground in view for the overlays. Each keeps its last picture until what it depends on changes.
#pragma once

#include "core/world/footprint_layer.h"
#include "editor_ui/document/frame.h"

namespace muster::editor {

class FlowSampler {
public:
    /// The selected agent's field or, with no selection, the field that most agents follow. Null if there is
    /// none.
    std::shared_ptr<const FlowPicture> sample(const Simulation& simulation, const Frame& frame,
                                              const GroundWindow& window);

private:
    std::tuple<AgentId, Vec3d, std::shared_ptr<const FootprintLayer>, GroundWindow> key_;
    std::optional<AgentId> typical_;
    std::shared_ptr<const FlowPicture> picture_;
};

class CellSampler {
public:
    std::shared_ptr<const CellPicture> sample(const Frame& frame, ArchetypeId archetype,
                                              const GroundWindow& window);

private:
    std::tuple<ArchetypeId, std::shared_ptr<const FootprintLayer>, GroundWindow> key_;
    std::shared_ptr<const CellPicture> picture_;
};

} // namespace muster::editor
