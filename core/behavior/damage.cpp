#include "core/behavior/damage.h"

#include "core/agents/modifiers.h"

namespace muster {
namespace {

/// The cosines of 60 and 135 degrees.
constexpr Fixed flankCosine = 0.5;
constexpr Fixed rearCosine = -0.7071;

bool isBehindCover(const World& world, const AgentView& victim, Vec3x shooter) {
    // Metres. What lies further off hides it from a level shot, but not from one that falls.
    constexpr Fixed nearby = 3;
    constexpr Fixed hipHeight = 0.45;
    const Vec3x hip = withHeight(victim.position.xy(), victim.position.z + victim.height * hipHeight);
    const Vec3x line = shooter - hip;
    const Fixed distance = length(line);
    return distance > nearby && !world.isClear(hip, hip + line * Fraction::of(nearby.raw(), distance.raw()));
}

} // namespace

MilliPoints scaled(MilliPoints points, Fixed factor) {
    // A hundred times what any health can be. With it, and in two parts, no product passes 64 bits.
    constexpr MilliPoints most = 100'000'000'000'000;
    const MilliPoints fraction = points * (factor - Fixed::fromInt(factor.floor())).raw() / Fixed::one;
    return std::min(points * factor.floor() + fraction, most);
}

DamageSteps throughArmor(DamageSteps steps, const Toughness& toughness, MilliPoints moreArmor) {
    steps.beforeArmor = steps.base;
    for (const Fixed factor :
         {steps.power, steps.share, steps.momentum, steps.bonus, steps.flank, steps.rear, steps.cover}) {
        steps.beforeArmor = factor == 1 ? steps.beforeArmor : scaled(steps.beforeArmor, factor);
    }
    steps.armor = toughness.armorWith(moreArmor);
    steps.dealt = toughness.damageFrom(steps.beforeArmor, moreArmor);
    return steps;
}

DamageSteps throughArmor(const BattleContext& battle, const DamageSteps& steps, const AgentView& victim) {
    const Modifiers* modifiers = battle.registry.view(victim.entity).find<Modifiers>();
    return throughArmor(steps, battle.rules.of(victim.archetype).toughness,
                        modifiers != nullptr ? modifiers->armor : 0);
}

DamageSteps damageOf(const BattleContext& battle, const Weapon& weapon, Fixed power, Fixed share,
                     Vec3x origin, const AgentView& victim) {
    const ArchetypeRules& rules = battle.rules.of(victim.archetype);
    DamageSteps steps{
        .base = weapon.damage, .power = power, .share = share, .bonus = weapon.bonusAgainst(rules.tags)};
    if ((weapon.flankBonus != 1 || weapon.rearBonus != 1) && !victim.hasFootprint() &&
        origin.xy() != victim.position.xy()) {
        const Fixed cosine = dot(battle.headingOf(victim), unit(origin.xy() - victim.position.xy()));
        if (cosine < rearCosine) {
            steps.rear = weapon.rearBonus;
        } else if (cosine < flankCosine) {
            steps.flank = weapon.flankBonus;
        }
    }
    if (rules.cover > 0 && weapon.shoots() && weapon.blastRadius == 0 && !victim.hasFootprint() &&
        isBehindCover(battle.world, victim, origin)) {
        steps.cover = 1 - rules.cover;
    }
    return throughArmor(battle, steps, victim);
}

} // namespace muster
