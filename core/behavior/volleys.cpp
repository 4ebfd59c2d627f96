#include "core/behavior/volleys.h"

#include "core/behavior/damage.h"
#include "core/ecs/query.h"
#include "core/jobs/jobs.h"

namespace muster {
namespace {

struct Shot {
    /// Rows of the agent index. A shot in flight has no shooter.
    std::uint32_t target = 0;
    std::optional<std::uint32_t> shooter;
    MilliPoints damage = 0;
    MilliPoints targetHealth = 0;
};

MUSTER_ALWAYS_INLINE inline void addShot(std::vector<Shot>& shots, const Rules& rules,
                                         const AgentIndex& index, const Weapon& weapon, ecs::Entity aimedAt,
                                         std::optional<std::uint32_t> shooter) {
    if (const AgentView* target = index.find(aimedAt)) {
        const std::uint32_t row = index.rowOf(*target);
        const ArchetypeRules& victim = rules.of(target->archetype);
        // Filled in place: to copy one that has just been written stalls the CPU.
        Shot& shot = shots.emplace_back();
        shot.target = row;
        shot.shooter = shooter;
        // A shot that can stray counts as a half.
        shot.damage = victim.toughness.damageFrom(scaled(weapon.damage, weapon.bonusAgainst(victim.tags))) /
                      (weapon.spread > 0 && !weapon.homing ? 2 : 1);
        shot.targetHealth = index.healthOf(row);
    }
}

std::vector<Shot> shotsBeingAimed(const Rules& rules, const ecs::Registry& registry,
                                  const AgentIndex& index) {
    using Brains = ecs::Query<const Brain, ecs::None<Dead>>;
    std::vector<Brains::Chunk> chunks;
    Brains(registry).list(chunks);
    return parallelCollect<Shot>(
        chunks.size(), chunksPerTask, [&](std::size_t number, std::vector<Shot>& shots) {
            // A chunk's agents are of one archetype, and the index lists them in a row.
            const AgentView& first = *index.find(chunks[number].entities().front());
            const ArchetypeRules& archetype = rules.of(first.archetype);
            if (!archetype.shoots()) {
                return;
            }
            for (std::uint32_t row = index.rowOf(first); const Brain& brain : chunks[number].get<Brain>()) {
                if (brain.hasBlowPending() && archetype.shootsWith(brain.weapon)) {
                    addShot(shots, rules, index, archetype.weaponIn(brain.weapon), brain.target, row);
                }
                ++row;
            }
        });
}

} // namespace

void Volleys::count(const Rules& rules, const ecs::Registry& registry, AgentIndex& index,
                    std::span<const Blow> projectiles) {
    marks_.assign(rules.hasShooters ? index.living().size() : 0, {});
    if (marks_.empty()) {
        return;
    }
    incoming_.resize(marks_.size());
    const std::vector<Shot> inFlight = parallelCollect<Shot>(
        projectiles.size(), rowsPerTask, [&](std::size_t nth, std::vector<Shot>& shots) {
            addShot(shots, rules, index,
                    rules.of(projectiles[nth].archetype).weaponIn(projectiles[nth].weapon),
                    projectiles[nth].target, std::nullopt);
        });
    const std::vector<Shot> aimed = shotsBeingAimed(rules, registry, index);
    for (const std::vector<Shot>* shots : {&inFlight, &aimed}) {
        for (const Shot& shot : *shots) {
            prefetchWhole(incoming_[shot.target]);
        }
        for (const Shot& shot : *shots) {
            Mark& mark = marks_[shot.target];
            if (shot.shooter && mark.doomed) {
                index.raise(*shot.shooter, AgentFlag::WastesShot);
            }
            MilliPoints& incoming = incoming_[shot.target];
            incoming = (std::exchange(mark.shotAt, true) ? incoming : 0) + (mark.doomed ? 0 : shot.damage);
            mark.doomed = incoming >= shot.targetHealth;
        }
    }
}

} // namespace muster
