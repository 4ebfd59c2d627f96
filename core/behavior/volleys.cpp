#include "core/behavior/volleys.h"

#include "core/ecs/query.h"

namespace muster {

void Volleys::count(const Rules& rules, const ecs::Registry& registry, const AgentIndex& index,
                    std::span<const Blow> projectiles) {
    marks_.assign(rules.hasShooters ? index.living().size() : 0, {});
    if (marks_.empty()) {
        return;
    }
    // Returns whether the shot is needed.
    const auto addShot = [&](const Weapon& weapon, ecs::Entity entity) {
        const AgentView* target = index.find(entity);
        if (target == nullptr) {
            return true;
        }
        Mark& mark = marks_[index.rowOf(*target)];
        if (mark.doomed) {
            return false;
        }
        // A shot that can stray counts as a half.
        mark.incoming += rules.of(target->archetype).toughness.damageFrom(weapon.damage) /
                         (weapon.spread > 0 && !weapon.homing ? 2 : 1);
        mark.doomed = mark.incoming >= registry.view(entity).get<Vitals>().health;
        return true;
    };
    for (const Blow& shot : projectiles) {
        addShot(*rules.of(shot.archetype).weapon, shot.target);
    }
    for (const auto chunk : ecs::Query<const Brain, const Identity, ecs::None<Dead>>(registry)) {
        for (std::size_t row = 0; const Brain& brain : chunk.get<Brain>()) {
            const std::optional<Weapon>& weapon = rules.of(chunk.get<Identity>()[row].archetype).weapon;
            if (weapon && weapon->shoots() &&
                (brain.phase == AttackPhase::WindUp || brain.phase == AttackPhase::Swing)) {
                marks_[index.rowOf(*index.find(chunk.entities()[row]))].surplus =
                    !addShot(*weapon, brain.target);
            }
            ++row;
        }
    }
}

} // namespace muster
