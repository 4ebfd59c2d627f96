// Looking at a run, in world coordinates. Nothing here changes it.
#pragma once

#include "core/behavior/observing.h"
#include "core/sim/agent_sample.h"
#include "core/sim/run.h"

namespace muster {

template <Number Real>
class RunView {
public:
    explicit RunView(const Run<Real>& run) : run_(run) {}

    void readPoses(std::vector<AgentPose>& poses) const;
    void visitPlaces(const PlaceVisitor& visit) const;
    void readSamples(std::vector<AgentSample>& samples) const;
    void readDying(std::vector<AgentPose>& poses) const;
    void readTransforms(std::vector<AgentTransform>& transforms) const;
    void readVariable(VariableId variable, std::vector<double>& values) const;
    BehaviorRecord behaviorOf(ecs::Entity entity) const;
    std::optional<AgentPose> pose(AgentId id) const;
    std::vector<Vec3d> path(AgentId id) const;
    std::vector<FlowArrow> flow(AgentId id, Bounds area, double spacing) const;
    std::vector<TableSummary> tables() const;
    BattleReport results() const;
    /// By a handle's index: its agent's place among the living and the dying, in id order.
    std::vector<std::uint32_t> placesById() const;

    BattleObserver battle() const {
        return {run_.rules(), run_.world, run_.state.registry, run_.state.battle, run_.state.tick};
    }

private:
    std::optional<Agent<Real>> find(AgentId id) const;
    /// What a pose needs besides an `Agent`.
    struct OtherParts {
        ecs::PartPointer<const Vitals> vitals;
        ecs::PartPointer<const Label> label;
        ecs::PartPointer<ecs::Optional<const Brain>> brain;
        ecs::PartPointer<ecs::Optional<const Structure>> structure;
        ecs::PartPointer<ecs::Optional<const MoraleState>> morale;
    };

    /// It has no variables yet.
    AgentPose poseOf(const BehavingAgent<Real>& agent, const OtherParts& parts) const;
    /// Visits the pose of each agent that passes the query term.
    template <typename Filter>
    void forEachPose(const auto& visit) const;
    Vec3d inWorld(Vec3x local) const { return as<double>(local) + run_.world.origin(); }

    /// An Agent can write; this class only reads through it.
    Run<Real>& writable() const { return const_cast<Run<Real>&>(run_); }

    const Run<Real>& run_;
};

} // namespace muster
