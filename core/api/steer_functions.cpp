// muster.h: a game's own AI and data.
#include "core/api/arguments.h"
#include "core/api/objects.h"

using namespace muster;
using namespace muster::api;

namespace {

SetCommand setCommandOf(const GameRun& run, std::int32_t variable, AgentList agents, const double* values,
                        std::size_t count, bool adds) {
    checkValueCount(count, agents.size(), "value_count");
    return {std::move(agents), variableOf(run.battle().scenario, variable),
            valuesOf(values, count, "values", std::identity()), adds};
}

} // namespace

muster_result muster_steer_agents(muster_sim sim, const muster_steer_def* def) {
    return issue(sim, [&](GameRun& run) {
        const muster_steer_def steer = definitionIn(def, MUSTER_SIZE_THROUGH(muster_steer_def, yaws));
        refuseReserved(steer.reserved);
        const std::size_t count = steer.agent_count;
        return SteerCommand{.agents = listOf(run, steer.agents, count),
                            .velocities = optionalValuesOf(steer.velocities, count, "velocities",
                                                           [](muster_vec2 v) { return Vec2d{v.x, v.y}; }),
                            .goals = optionalValuesOf(steer.goals, count, "goals", pointOf),
                            .speeds = optionalValuesOf(steer.speeds, count, "speeds", std::identity()),
                            .yaws = optionalValuesOf(steer.yaws, count, "yaws", wrapped)};
    });
}

muster_result muster_set_targets(muster_sim sim, const muster_agent* agents, size_t count,
                                 const muster_agent* targets, size_t target_count) {
    return issue(sim, [&](GameRun& run) {
        checkValueCount(target_count, count, "target_count");
        return TargetCommand{listOf(run, agents, count),
                             valuesOf(targets, target_count, "targets",
                                      [&](muster_agent target) { return selectedOrNone(run, target); })};
    });
}

muster_result muster_set_variable(muster_sim sim, int32_t variable, const muster_agent* agents, size_t count,
                                  const double* values, size_t value_count) {
    return issue(sim, [&](GameRun& run) {
        return setCommandOf(run, variable, listOf(run, agents, count), values, value_count, /*adds=*/false);
    });
}

muster_result muster_add_to_variable(muster_sim sim, int32_t variable, const muster_agent* agents,
                                     size_t count, const double* values, size_t value_count) {
    return issue(sim, [&](GameRun& run) {
        return setCommandOf(run, variable, listOf(run, agents, count), values, value_count, /*adds=*/true);
    });
}
