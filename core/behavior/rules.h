// A scenario's combat and behaviour fields as a tick wants them: in integers, with times in ticks.
#pragma once

#include "core/base/enums.h"
#include "core/behavior/fragments.h"
#include "core/scenario/scenario.h"
#include "core/world/world.h"

namespace muster {

/// A tag's place among all that the archetypes have, in order of name.
enum class UnitTagId : std::uint32_t {};

struct TagBonus {
    UnitTagId tag{};
    Fixed factor;
};

struct Weapon {
    MilliPoints damage = 0;
    Fixed range;
    Fixed minimumRange;
    /// Metres of range for each metre above the target. Zero for a blow at arm's length.
    Fixed heightBonus;
    /// From the start of one attack to the start of the next. Its phases and the cooldown add up to it.
    FineTick period;
    EnumArray<AttackPhase, FineTick> phaseLengths;
    Fixed accuracy;
    Fixed aimTolerance;

    /// Metres a tick. Zero for a blow at arm's length.
    Fixed flightSpeed;
    /// The furthest that a shot strays for each metre that it flies.
    Fixed spread;
    bool homing = false;

    Fixed blastRadius;
    Fixed falloff;
    bool friendlyFire = false;

    Fixed knockback;
    Fixed lift;
    std::optional<Slow> slow;

    std::vector<TagBonus> bonuses;
    Fixed flankBonus = 1;
    Fixed rearBonus = 1;

    bool shoots() const { return flightSpeed > 0; }
    /// From that far above its target.
    Fixed rangeFrom(Fixed above) const {
        // Beyond this the product could overflow, and the cap has long been reached.
        constexpr Fixed highest = 2000;
        constexpr Fixed largestGain = Attack::largestHeightGain;
        return heightBonus == 0 ? range
                                : range + min(heightBonus * clamp(above, 0, highest), range * largestGain);
    }
    /// The product of its bonuses against those tags, which are sorted.
    Fixed bonusAgainst(std::span<const UnitTagId> tags) const;
    FineTick lengthOf(AttackPhase phase) const { return phaseLengths[phase]; }
};

struct Senses {
    Fixed radius;
    /// Of half the field of view.
    Fixed viewCosine;
    bool needsSight = true;
    bool picksTargets = true;
    Tick interval = 1;
    Fixed spreadOut;
    Fixed reinforceRadius;
    Fixed leash;
};

struct Wandering {
    Fixed nearest;
    Fixed furthest;
    Tick wait = 0;
};

struct Sleeping {
    Fixed wakeRadius;
    Tick after = 0;
};

struct ChargeRules {
    Fixed minimumSpeed;
    /// For each 1,000 kg m/s.
    MilliPoints damage = 0;
};

struct BraceRules {
    /// Of half its arc.
    Fixed arcCosine;
    /// For each 1,000 kg m/s.
    MilliPoints damage = 0;
};

struct HealingRules {
    MilliPoints amount = 0;
    Fixed range;
    Fixed searchRadius;
    FineTick period;
};

/// One that has routed keeps this many times its morale's radius from enemies.
inline constexpr Fixed fleeingRadii = 2;

struct MoraleRules {
    Fixed radius;
    Fixed wounds;
    Fixed deaths;
    /// These two are for a second.
    Fixed outnumbered;
    Fixed recovery;
    Fixed rallyAt;
};

struct Toughness {
    MilliPoints maximum = 0;
    MilliPoints armor = 0;

    /// Armour below zero adds nothing to a blow.
    MilliPoints armorWith(MilliPoints moreArmor) const { return std::max<MilliPoints>(armor + moreArmor, 0); }
    MilliPoints damageFrom(MilliPoints blow, MilliPoints moreArmor = 0) const {
        return afterArmor(blow, armorWith(moreArmor));
    }
    /// From 0 to 1, rounded down.
    Fixed shareOf(MilliPoints health) const {
        return Fixed::fromRaw(static_cast<std::int32_t>(health * Fixed::one / maximum));
    }
};

/// One archetype.
struct ArchetypeRules {
    /// As the scenario and the game know it. A team with fields of its own has rules of its own.
    ArchetypeId base{};
    Toughness toughness;
    Tick dying = 0;
    Tick appearing = 0;
    /// In order.
    std::vector<UnitTagId> tags;
    /// The share of a shot that it is spared behind cover.
    Fixed cover;
    std::optional<Weapon> weapon;
    /// Only with the first.
    std::optional<Weapon> secondWeapon;
    std::optional<ChargeRules> charge;
    std::optional<BraceRules> brace;
    std::optional<HealingRules> healing;
    std::optional<MoraleRules> morale;
    Senses senses;
    std::optional<Wandering> wandering;
    std::optional<Sleeping> sleeping;
    Body body;
    Fixed speed;
    Fixed chaseSpeed;
    /// From that speed.
    Fixed brakingDistance;
    Fixed postRadius;
    /// The most that it flies above the ground. Zero for a walker.
    Fixed hoverHeight;
    /// It is a vehicle or an aircraft.
    bool turnsWide = false;
    /// The widest gap across which it notices an enemy, joins a fight or does harm.
    Fixed influence;
    /// The fastest that any behaviour moves it.
    Fixed topSpeed;
    bool hasNavigationMode = false;
    /// For a structure: whether enemies with nothing else to do attack it.
    bool drawsAttacks = false;

    const Weapon& weaponIn(WeaponSlot slot) const {
        return *(slot == WeaponSlot::First ? weapon : secondWeapon);
    }
    bool shootsWith(WeaponSlot slot) const {
        const std::optional<Weapon>& held = slot == WeaponSlot::First ? weapon : secondWeapon;
        return held && held->shoots();
    }
    bool shoots() const { return shootsWith(WeaponSlot::First) || shootsWith(WeaponSlot::Second); }
    /// Of its weapons together, from that far above a target.
    Fixed longestRange(Fixed above) const {
        return secondWeapon ? max(weapon->rangeFrom(above), secondWeapon->rangeFrom(above))
                            : weapon->rangeFrom(above);
    }
    Fixed shortestRange() const {
        return secondWeapon ? min(weapon->minimumRange, secondWeapon->minimumRange) : weapon->minimumRange;
    }
};

struct GateRules {
    /// Its maximum is zero if it cannot be attacked.
    Toughness toughness;

    bool canFall() const { return toughness.maximum > 0; }
};

struct Rules {
    /// Keeps the reference to the scenario, whose last archetypes are copies of `bases`.
    Rules(const Scenario& source, const World& world, std::span<const ArchetypeId> bases);

    const Scenario& scenario;
    std::vector<ArchetypeRules> archetypes;
    /// By GateId.
    std::vector<GateRules> gates;
    /// Whether any archetype fights, heals or has morale, and so looks for others.
    bool hasFighters = false;
    /// Whether the scenario has any trigger, or a spawner with orders.
    bool hasScript = false;
    /// Whether any structure or gate can ever be broken.
    bool hasBreakables = false;
    bool hasArmedStructures = false;
    Fixed gravity;
    /// The widest of any archetype. Zero if none has morale.
    Fixed moraleRadius;

    const ArchetypeRules& of(ArchetypeId archetype) const { return archetypes[indexOf(archetype)]; }
    Tick ticks(double seconds) const;
    GateId gateNamed(const std::optional<std::string>& name) const;
};

} // namespace muster
