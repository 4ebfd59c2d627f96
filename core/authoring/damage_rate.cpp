#include "core/authoring/damage_rate.h"

#include "core/behavior/rules.h"

#include <algorithm>

namespace muster {
namespace {

double tagBonusOf(const Attack& attack, const Archetype& target) {
    double factor = 1;
    for (const auto& [tag, bonus] : attack.bonus) {
        factor *= std::ranges::count(target.tags, tag) > 0 ? bonus : 1;
    }
    return factor;
}

} // namespace

std::optional<DamageRate> damageRateOf(const Archetype& attacker, const Archetype& target) {
    if (!attacker.attack) {
        return std::nullopt;
    }
    const Attack& attack = *attacker.attack;
    const Health health = target.health.value_or(Health{});
    // In a run's own units, so that the count of blows rounds as it does there.
    const Toughness toughness{toMilliPoints(health.maximum), toMilliPoints(health.armor)};
    constexpr double mostDamage = 1e12;
    const MilliPoints blow =
        toughness.damageFrom(toMilliPoints(min(attack.damage * tagBonusOf(attack, target), mostDamage)));
    if (blow <= 0 || attack.accuracy == 0) {
        return DamageRate{};
    }
    const double cooldown = max(attack.cooldown, Attack::shortestCooldown);
    // The wind-up and the swing shrink to fit in the cooldown.
    const double haste = cooldown / max(attack.windUp + attack.swing, cooldown);
    const double failedAims = (1 - attack.accuracy) / attack.accuracy;
    const double lostToAiming =
        failedAims * (attack.windUp * haste + max(attack.failedAimCooldown, Attack::shortestCooldown));
    const MilliPoints blows = (toughness.maximum + blow - 1) / blow;
    const double untilItLands = lostToAiming + (attack.windUp + attack.swing * attack.hitTime) * haste;
    const double period = cooldown + lostToAiming;
    return DamageRate{static_cast<double>(blow) / static_cast<double>(toMilliPoints(1.0)) / period,
                      untilItLands + static_cast<double>(blows - 1) * period};
}

} // namespace muster
