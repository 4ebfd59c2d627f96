// The move of one agent with a recording probe, on a copy, so that looking changes nothing.
#include "core/movement/move.h"
#include "core/movement/probe.h"
#include "core/movement/scalar/coasting.h"
#include "core/movement/scalar/crossing.h"

namespace muster {
namespace {

/// Owns copies of the fragments that a move writes.
template <Number Real>
class AgentCopy {
public:
    explicit AgentCopy(const Agent<Real>& original)
        : agent_(ecs::mapRow(original, [this](auto part) { return this->detach(part); })) {}

    const Agent<Real>& agent() const { return agent_; }

private:
    template <typename Pointer>
    Pointer detach(Pointer part) {
        if constexpr (!std::is_const_v<typename Pointer::Value>) {
            if (part) {
                const auto copy = std::make_shared<typename Pointer::Value>(*part);
                copies_.push_back(copy);
                return {copy.get()};
            }
        }
        return part;
    }

    std::vector<std::shared_ptr<void>> copies_;
    Agent<Real> agent_;
};

void toWorldCoordinates(MoveRecord& record, Vec3d origin) {
    record.positionBefore += origin;
    record.position += origin;
    if (record.distance.goal) {
        *record.distance.goal += origin;
    }
    record.direction.steeringPoint += origin.xy();
    record.direction.routeEnd += origin;
    if (record.direction.sampledCell) {
        *record.direction.sampledCell += origin.xy();
    }
    for (EncounterRecord& encounter : record.avoidance.encounters) {
        encounter.position += origin.xy();
    }
    for (WallRecord& wall : record.avoidance.walls) {
        wall.point += origin.xy();
    }
    for (std::optional<double>* height : {&record.tilt.groundHeight, &record.tilt.obstacleTop}) {
        if (*height) {
            **height += origin.z;
        }
    }
}

} // namespace

template <Number Real>
MoveRecord probeMove(const Snapshot<Real>& snapshot, const Agent<Real>& original,
                     const MoveContext<Real>& context) {
    const AgentCopy<Real> copy(original);
    const Agent<Real>& agent = copy.agent();
    RecordingProbe probe;
    MoveRecord& record = probe.record;
    record.agent = agent.identity->id;
    record.archetype = agent.identity->archetype;
    record.model = agent.settings->model;
    record.control = agent.identity->control;
    record.moved = !agent.pinned && !agent.crossing;
    record.radius = recorded(agent.collider->radius);
    record.height = recorded(agent.collider->height);
    record.timeStep = recorded(context.physics.timeStep);
    record.positionBefore = recorded(agent.pose->position);
    record.velocityBefore = recorded(agent.motion->velocity);
    const UpdateRate before = agent.updateRate ? *agent.updateRate : UpdateRate{};
    if (agent.crossing) {
        crossOn(agent, snapshot, context);
        record.state.before = record.state.after = agent.motion->state;
    } else if (before.coasts) {
        coastOn(agent, context);
    } else if (record.moved) {
        moveAndRecord(snapshot, agent, snapshot.find(record.agent).value(), context, probe);
    }
    if (agent.updateRate) {
        record.updateRate = {.level = before.level,
                             .significance = recorded(before.significance),
                             .coasted = before.coasts,
                             .lastFullMove = context.tick - agent.updateRate->coasted,
                             .nextFullMove = agent.updateRate->nextMove};
    }
    record.position = recorded(agent.pose->position);
    record.velocityAfter = recorded(agent.motion->velocity);
    toWorldCoordinates(record, context.world.origin());
    return record;
}

template MoveRecord probeMove(const Snapshot<float>&, const Agent<float>&, const MoveContext<float>&);
template MoveRecord probeMove(const Snapshot<Fixed>&, const Agent<Fixed>&, const MoveContext<Fixed>&);

} // namespace muster
