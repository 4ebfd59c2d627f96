// The arithmetic of a blow: its factors multiply, and then armour comes off.
#pragma once

#include "core/behavior/battle_context.h"

namespace muster {

MilliPoints scaled(MilliPoints points, Fixed factor);

/// Fills in what follows from the base and the factors.
DamageSteps throughArmor(DamageSteps steps, const Toughness& toughness, MilliPoints moreArmor = 0);
DamageSteps throughArmor(const BattleContext& battle, const DamageSteps& steps, const AgentView& victim);

/// For a hit that comes from `origin`, with that share of the weapon's force.
DamageSteps damageOf(const BattleContext& battle, const Weapon& weapon, Fixed power, Fixed share,
                     Vec3x origin, const AgentView& victim);

} // namespace muster
