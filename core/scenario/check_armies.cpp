#include "core/scenario/check_armies.h"

#include "core/base/place.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace muster {
namespace {

bool anyWeight(const auto& shares) {
    return std::ranges::any_of(shares, [](const auto& share) { return share.weight > 0; });
}

void checkSpawner(const Scenario& scenario, std::size_t index, Problems& problems) {
    const Spawner& spawner = scenario.spawners[index];
    const auto report = [&](std::string_view field, std::string cause) {
        problems.push_back({{}, fmt::format("spawners[{}].{}", index, field), std::move(cause)});
    };
    if (!anyWeight(spawner.archetypes)) {
        report("archetypes", "needs one with a weight above 0");
    }
    if (!anyWeight(spawner.generators)) {
        report("generators", "needs one with a weight above 0");
    }
    if (std::ranges::any_of(spawner.archetypes, [&](const SpawnedArchetype& share) {
            return indexOf(share.archetype) >= scenario.archetypes.size();
        })) {
        report("archetypes", "has one that is not among the scenario's archetypes");
    }
}

/// Each spawner adds its highest rate of agents a second, from its first wave until a second after its last.
void checkSpawnRate(const Scenario& scenario, Problems& problems) {
    std::map<double, double> changes;
    for (const Spawner& spawner : scenario.spawners) {
        const double interval = std::max(spawner.interval, 1.0 / scenario.sim.tickRate);
        const double rate = spawner.count * std::min<double>(spawner.waves, std::ceil(1 / interval));
        changes[spawner.start] += rate;
        changes[spawner.start + ((spawner.waves - 1) * interval) + 1] -= rate;
    }
    double rate = 0;
    for (const auto& [time, change] : changes) {
        if (rate += change; rate > limits::agents) {
            problems.push_back(
                {{},
                 "spawners",
                 fmt::format("from {} s they make {} agents a second, more than the limit of {}", time, rate,
                             limits::agents)});
            return;
        }
    }
}

void checkRenderLevels(const Archetype& archetype, Problems& problems) {
    const Lod& lod = archetype.lod;
    const std::array sizes{lod.level0.screenSize, lod.level1.screenSize, lod.level2.screenSize,
                           lod.level3.screenSize, lod.level4.screenSize};
    const auto inOrder = std::ranges::is_sorted_until(sizes, std::greater()) - sizes.begin();
    if (inOrder < std::ssize(sizes)) {
        const Place top;
        problems.push_back({{},
                            fmt::format("{}.lod.level{}.screenSize",
                                        Place(Place(top, "archetypes"), archetype.name).text(), inOrder),
                            "is larger than the level before it, so this level is never drawn",
                            Severity::Warning});
    }
}

} // namespace

void checkCombat(const Scenario& scenario, Problems& problems) {
    for (const Archetype& archetype : scenario.archetypes) {
        const auto report = [&](std::string_view field, std::string cause) {
            const Place top;
            problems.push_back(
                {{},
                 fmt::format("{}.{}", Place(Place(top, "archetypes"), archetype.name).text(), field),
                 std::move(cause),
                 Severity::Warning});
        };
        for (const auto& [name, attack] :
             {std::pair{"attack", &archetype.attack}, {"secondAttack", &archetype.secondAttack}}) {
            if (*attack && (*attack)->minimumRange > 0 && (*attack)->minimumRange >= (*attack)->range) {
                report(fmt::format("{}.minimumRange", name),
                       "is not less than its range, so the attack is never used");
            }
        }
        if (!archetype.attack && (archetype.secondAttack || archetype.charge)) {
            report(archetype.charge ? "charge" : "secondAttack", R"(has no effect without an "attack")");
        }
        if (archetype.charge &&
            archetype.charge->minimumSpeed >= archetype.move.speed * archetype.chase.speedMultiplier) {
            report("charge.minimumSpeed", "is not less than its speed in a chase, so it never charges");
        }
    }
}

void checkSpawners(const Scenario& scenario, Problems& problems) {
    std::size_t atStart = scenario.agents.size();
    for (std::size_t index = 0; index < scenario.spawners.size(); ++index) {
        checkSpawner(scenario, index, problems);
        const Spawner& spawner = scenario.spawners[index];
        atStart += !spawner.when && spawner.start == 0 && spawner.waves > 0 ? spawner.count : 0;
    }
    if (atStart > limits::agents) {
        problems.push_back({{},
                            "spawners",
                            fmt::format("the run would start with {} agents, more than the limit of {}",
                                        atStart, limits::agents)});
    } else {
        checkSpawnRate(scenario, problems);
    }
}

void checkLevelsOfDetail(const Scenario& scenario, Problems& problems) {
    for (const Archetype& archetype : scenario.archetypes) {
        checkRenderLevels(archetype, problems);
    }
    if (!scenario.logicLod) {
        return;
    }
    const std::vector<LogicLevel>& levels = scenario.logicLod->levels;
    const auto seen = [](const LogicLevel& level) { return level.visibleDistance.value_or(level.distance); };
    for (std::size_t index = 0; index < levels.size(); ++index) {
        const std::string place = fmt::format("logicLod.levels[{}]", index);
        const LogicLevel& level = levels[index];
        if (seen(level) < level.distance) {
            problems.push_back({{}, place + ".visibleDistance", "is less than the level's distance"});
        } else if (index > 0 &&
                   (level.distance < levels[index - 1].distance || seen(level) < seen(levels[index - 1]))) {
            problems.push_back({{}, place, "reaches less far than the level before it"});
        }
    }
}

} // namespace muster
