#include "core/behavior/volleys.h"

#include "core/behavior/damage.h"
#include "core/jobs/jobs.h"

namespace muster {
namespace {

/// Targets lie far apart, so each loop starts to load what the next will read.
MUSTER_FLATTEN void listInFlight(const Rules& rules, const AgentIndex& index,
                                 std::span<const Blow> projectiles, std::vector<Shot>& shots) {
    const AgentIndex::Finder agents = index.finder();
    for (const Blow& blow : projectiles) {
        prefetchRow(projectiles.size(), std::tuple(&blow));
        agents.prefetchListing(blow.target);
    }
    for (const Blow& blow : projectiles) {
        if (const AgentView* target = agents.find(blow.target)) {
            prefetchLine(&target->archetype);
            index.prefetchHealth(index.rowOf(*target));
        }
    }
    for (const Blow& blow : projectiles) {
        if (agents.has(blow.target)) {
            addShot(shots, rules, index, rules.of(blow.archetype).weaponIn(blow.weapon),
                    agents.rowOf(blow.target), std::nullopt);
        }
    }
}

} // namespace

void addShot(std::vector<Shot>& shots, const Rules& rules, const AgentIndex& index, const Weapon& weapon,
             std::uint32_t target, std::optional<std::uint32_t> shooter) {
    const ArchetypeRules& victim = rules.of(index.living()[target].archetype);
    // Filled in place: to copy one that has just been written stalls the CPU.
    Shot& shot = shots.emplace_back();
    shot.target = target;
    shot.shooter = shooter;
    // A shot that can stray counts as a half.
    shot.damage = victim.toughness.damageFrom(scaled(weapon.damage, weapon.bonusAgainst(victim.tags))) /
                  (weapon.spread > 0 && !weapon.homing ? 2 : 1);
    shot.targetHealth = index.healthOf(target);
}

std::vector<Shot> shotsInFlight(const Rules& rules, const AgentIndex& index,
                                std::span<const Blow> projectiles) {
    // Few enough for what they prefetch to stay in the nearest cache.
    constexpr std::size_t batchSize = 128;
    constexpr std::size_t batchesPerTask = rowsPerTask / batchSize;
    return parallelCollect<Shot>((projectiles.size() + batchSize - 1) / batchSize, batchesPerTask,
                                 [&](std::size_t batch, std::vector<Shot>& shots) {
                                     const std::span rest = projectiles.subspan(batch * batchSize);
                                     shots.reserve(rowsPerTask);
                                     listInFlight(rules, index, rest.first(std::min(rest.size(), batchSize)),
                                                  shots);
                                 });
}

void Volleys::reset(std::size_t agents) {
    marks_.assign(agents, {});
    incoming_.resize(agents);
}

std::vector<std::uint32_t> Volleys::count(std::span<const Shot> shots) {
    for (const Shot& shot : shots) {
        prefetchWhole(incoming_[shot.target], marks_[shot.target]);
    }
    std::vector<std::uint32_t> wasteful;
    for (const Shot& shot : shots) {
        Mark& mark = marks_[shot.target];
        if (shot.shooter && mark.doomed) {
            wasteful.push_back(*shot.shooter);
        }
        MilliPoints& incoming = incoming_[shot.target];
        incoming = (std::exchange(mark.shotAt, true) ? incoming : 0) + (mark.doomed ? 0 : shot.damage);
        mark.doomed = incoming >= shot.targetHealth;
    }
    return wasteful;
}

} // namespace muster
