#include "editor_ui/document/ground_samplers.h"

#include "core/agents/nav_profile.h"
#include "core/world/world.h"

#include <QtMath>

#include <map>

namespace muster::editor {
namespace {

bool followsField(const Frame& frame, const AgentPose* agent) {
    return agent != nullptr && agent->goal &&
           frame.archetypeOf(*agent).navigation.mode == NavigationMode::FlowField;
}

std::optional<AgentId> followerOfBusiestField(const Frame& frame) {
    std::map<std::tuple<double, double, ArchetypeId>, int> followers;
    std::optional<AgentId> follower;
    int most = 0;
    for (const AgentPose& agent : frame.agents) {
        if (agent.goal && followsField(frame, &agent) &&
            ++followers[{agent.goal->x, agent.goal->y, agent.variant}] > most) {
            ++most;
            follower = agent.id;
        }
    }
    return follower;
}

} // namespace

std::shared_ptr<const FlowPicture> FlowSampler::sample(const Simulation& simulation, const Frame& frame,
                                                       const GroundWindow& window) {
    const AgentPose* agent = frame.selectedAgent();
    if (agent == nullptr) {
        if (!typical_ || !followsField(frame, frame.find(*typical_))) {
            typical_ = followerOfBusiestField(frame);
        }
        agent = typical_ ? frame.find(*typical_) : nullptr;
    }
    if (!followsField(frame, agent) || !agent->goal) {
        return nullptr;
    }
    const std::pair key{GroundSampleKey{frame.archetypes.tuned, agent->variant, agent->scale,
                                        frame.world->sharedFootprints(), window},
                        std::tuple(agent->id, agent->team, *agent->goal)};
    if (!picture_ || key != key_) {
        key_ = key;
        picture_ = std::make_shared<FlowPicture>(FlowPicture{
            agent->id, window.spacing, simulation.flowOf(agent->id, window.area, window.spacing)});
    }
    return picture_;
}

std::shared_ptr<const CellPicture> CellSampler::sample(const Frame& frame, ArchetypeId archetype,
                                                       const GroundWindow& window) {
    const AgentPose* agent = frame.selectedAgent();
    const GroundSampleKey key{frame.archetypes.tuned, agent != nullptr ? agent->variant : archetype,
                              agent != nullptr ? agent->scale : 1, frame.world->sharedFootprints(), window};
    if (picture_ && key == key_) {
        return picture_;
    }
    const World& world = *frame.world;
    const std::vector<Archetype>& archetypes = key.tuned->archetypes;
    // A structure walks nowhere, so a plain walker stands in for it.
    const bool walks =
        indexOf(key.variant) < archetypes.size() && !archetypes[indexOf(key.variant)].structure;
    const Archetype walker = walks ? archetypes[indexOf(key.variant)] : Archetype{};
    const double scale = walks ? key.scale : 1;
    const Body body = bodyOf(walker, scale);
    std::vector<Fixed> costs = navProfileOf(*key.tuned, world, walker, scale).areaCosts;
    for (const AreaKind& area : std::span(world.data().areas).subspan(costs.size())) {
        costs.push_back(area.cost);
    }
    const Lattice& lattice = world.data().lattice;
    const int stride = std::max(1, static_cast<int>(window.spacing / as<double>(lattice.cellSize())));
    const Column low = lattice.columnAt(world.toLocal(window.area.min));
    const Column high = lattice.columnAt(world.toLocal(window.area.max));

    CellPicture picture{walker.name.empty() ? "a plain walker" : walker.name,
                        walker.collider.radius * scale,
                        as<double>(std::ranges::max(costs)),
                        stride * as<double>(lattice.cellSize()),
                        {}};
    for (int y = low.y / stride * stride + stride / 2; y <= high.y; y += stride) {
        for (int x = low.x / stride * stride + stride / 2; x <= high.x; x += stride) {
            const Vec2x centre = lattice.centreOf({x, y});
            for (const CellView& cell : world.cellsIn({centre, centre}, body)) {
                picture.cells.push_back({world.origin() + as<double>(cell.centre), as<double>(cell.gradient),
                                         qRadiansToDegrees(std::atan(as<double>(cell.slope))),
                                         as<double>(cell.clearance),
                                         as<double>(costs.at(indexOf(cell.area)))});
            }
        }
    }
    key_ = key;
    picture_ = std::make_shared<CellPicture>(std::move(picture));
    return picture_;
}

} // namespace muster::editor
