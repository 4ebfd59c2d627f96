#include "app/cli/spawned_goals.h"

#include "app/cli/progress_bar.h"
#include "core/sim/placed_agents.h"

#include <fmt/format.h>

namespace muster::cli {
namespace {

/// Waves may go on for days, so later ones are waited for only if the user asks.
constexpr double latestWaveSeconds = 600;
/// How long agents that find no room are waited for.
constexpr double waitForRoomSeconds = 60;

/// How many agents each spawner is to send to a goal.
std::vector<std::size_t> agentsExpected(const Scenario& scenario) {
    std::vector<std::size_t> counts;
    std::ranges::transform(scenario.spawners, std::back_inserter(counts), [](const Spawner& spawner) {
        return spawner.goal ? static_cast<std::size_t>(spawner.count) * spawner.waves : 0;
    });
    return counts;
}

Tick usualLastTick(const Scenario& scenario) {
    double seconds = 0;
    for (const Spawner& spawner : scenario.spawners) {
        if (spawner.goal && spawner.waves > 0 && spawner.start <= latestWaveSeconds) {
            const double earliest = spawner.when ? spawner.when->time + spawner.when->delay : 0;
            const double lastWave = earliest + spawner.start + ((spawner.waves - 1) * spawner.interval);
            seconds = std::max(seconds, std::min(lastWave, latestWaveSeconds) + waitForRoomSeconds);
        }
    }
    return static_cast<Tick>(seconds * scenario.sim.tickRate);
}

} // namespace

SpawnedGoals findSpawnedGoals(const OpenedBattle& opened, std::optional<Tick> last) {
    const Scenario& scenario = opened.battle.scenario;
    std::vector<std::size_t> toCome = agentsExpected(scenario);
    const auto allHaveCome = [&] { return std::ranges::count(toCome, 0U) == std::ssize(toCome); };
    SpawnedGoals found;
    if (allHaveCome()) {
        return found;
    }
    const Tick lastTick = last.value_or(usualLastTick(scenario));
    const auto simulation = Simulation::create(std::make_shared<Battle>(opened.battle));
    const CommandLog commands = opened.commandsFromStart();
    ProgressBar progress("Spawning");
    for (std::size_t next = scenario.agents.size();; simulation->step(commands.at(simulation->tick() + 1))) {
        for (; next < simulation->agentsMade(); ++next) {
            const auto id = static_cast<AgentId>(next);
            const std::optional<AgentPose> pose = simulation->pose(id);
            const std::optional<SpawnerId> spawner = spawnerOf(*simulation, id);
            if (pose && spawner && scenario.spawners[indexOf(*spawner)].goal) {
                found.agents.emplace_back(id, placementAt(*pose)).second.goal =
                    scenario.spawners[indexOf(*spawner)].goal;
                // A recording's commands may add waves.
                toCome[indexOf(*spawner)] -= std::min<std::size_t>(toCome[indexOf(*spawner)], 1);
            }
        }
        if (allHaveCome() || simulation->tick() >= lastTick || found.agents.size() >= limits::agents) {
            break;
        }
        progress.update(static_cast<double>(simulation->tick()) / lastTick);
    }
    for (std::size_t spawner = 0; spawner < toCome.size(); ++spawner) {
        if (toCome[spawner] > 0) {
            found.warnings.push_back(
                {{},
                 fmt::format("spawners[{}]", spawner),
                 fmt::format("no path for {} that had not come by tick {}; --ticks waits longer",
                             counted(toCome[spawner], "agent"), simulation->tick()),
                 Severity::Warning});
        }
    }
    return found;
}

} // namespace muster::cli
