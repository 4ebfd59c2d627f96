#include "core/behavior/rules.h"

#include "core/agents/modifiers.h"
#include "core/agents/nav_profile.h"
#include "core/agents/settings.h"
#include "core/behavior/behavior.h"
#include "core/math/trig.h"
#include "core/scenario/sight_radius.h"

#include <set>

namespace muster {
namespace {

void timeAttack(Weapon& weapon, const Attack& attack, int tickRate) {
    const double cooldown = max(attack.cooldown, Attack::shortestCooldown);
    const double busy = attack.windUp + attack.swing;
    const double scale = busy > cooldown ? cooldown / busy : 1;
    weapon.period = FineTick::fromSeconds(cooldown, tickRate);
    const auto timeAt = [&](double seconds) {
        return std::min(FineTick::fromSeconds(seconds * scale, tickRate), weapon.period);
    };
    const FineTick hit = timeAt(attack.windUp + attack.swing * attack.hitTime);
    weapon.phaseLengths[AttackPhase::WindUp] = timeAt(attack.windUp);
    weapon.phaseLengths[AttackPhase::Swing] = hit - timeAt(attack.windUp);
    weapon.phaseLengths[AttackPhase::FollowThrough] = timeAt(busy) - hit;
    weapon.phaseLengths[AttackPhase::Cooldown] = weapon.period - timeAt(busy);
    weapon.phaseLengths[AttackPhase::AimFailed] =
        FineTick::fromSeconds(max(attack.failedAimCooldown, Attack::shortestCooldown), tickRate);
}

Names allTags(std::span<const Archetype> archetypes) {
    std::set<std::string> tags;
    for (const Archetype& archetype : archetypes) {
        tags.insert(archetype.tags.begin(), archetype.tags.end());
    }
    return {tags.begin(), tags.end()};
}

std::optional<UnitTagId> findTag(const Names& tags, const std::string& name) {
    const auto found = std::ranges::lower_bound(tags, name);
    return found != tags.end() && *found == name ? std::optional(static_cast<UnitTagId>(found - tags.begin()))
                                                 : std::nullopt;
}

Weapon weaponOf(const Attack& attack, int tickRate, const Names& tags) {
    // Bodies keep a little apart, so even a range of zero needs some reach.
    constexpr double leastRange = 0.1;
    Weapon weapon;
    weapon.damage = toMilliPoints(attack.damage);
    weapon.range = as<Fixed>(max(attack.range, leastRange));
    weapon.accuracy = as<Fixed>(attack.accuracy);
    weapon.aimTolerance = as<Fixed>(attack.aimTolerance);
    weapon.slow = attack.slow;
    weapon.minimumRange = as<Fixed>(attack.minimumRange);
    weapon.flankBonus = as<Fixed>(attack.flankBonus);
    weapon.rearBonus = as<Fixed>(max(attack.rearBonus, attack.flankBonus));
    for (const auto& [name, factor] : attack.bonus) {
        if (const std::optional<UnitTagId> tag = findTag(tags, name)) {
            weapon.bonuses.push_back({*tag, as<Fixed>(factor)});
        }
    }
    timeAttack(weapon, attack, tickRate);
    if (attack.projectile) {
        const Vec2d edge = directionAtDegrees(attack.projectile->spread);
        weapon.flightSpeed = as<Fixed>(attack.projectile->speed / tickRate);
        weapon.spread = as<Fixed>(edge.y / edge.x);
        weapon.heightBonus = as<Fixed>(attack.heightBonus);
        weapon.homing = attack.projectile->homing;
    }
    if (attack.area) {
        weapon.blastRadius = as<Fixed>(attack.area->radius);
        weapon.falloff = as<Fixed>(attack.area->falloff);
        weapon.friendlyFire = attack.area->friendlyFire;
    }
    if (attack.knockback) {
        weapon.knockback = as<Fixed>(attack.knockback->speed);
        weapon.lift = as<Fixed>(attack.knockback->lift);
    }
    return weapon;
}

Senses sensesOf(const Archetype& archetype, int tickRate) {
    const Perception& perception = archetype.perception;
    return {.radius = as<Fixed>(sightRadiusOf(archetype)),
            .viewCosine = as<Fixed>(directionAtDegrees(perception.fieldOfView / 2).x),
            .needsSight = perception.lineOfSight,
            .picksTargets = perception.picksTargets,
            .interval = std::max(toTicks(perception.interval, tickRate), 1),
            .spreadOut = as<Fixed>(archetype.chase.spreadOut),
            .reinforceRadius = as<Fixed>(archetype.reinforce.radius),
            .leash = as<Fixed>(archetype.returning.leash)};
}

Fixed influenceOf(const ArchetypeRules& rules) {
    Fixed influence = max(rules.sleeping ? rules.sleeping->wakeRadius : Fixed{},
                          rules.morale ? rules.morale->radius * fleeingRadii : Fixed{});
    for (const std::optional<Weapon>* weapon : {&rules.weapon, &rules.secondWeapon}) {
        if (*weapon) {
            influence = std::max({influence, rules.senses.radius, rules.senses.reinforceRadius,
                                  (*weapon)->rangeFrom(Fixed::largest()) + (*weapon)->blastRadius});
        }
    }
    return influence;
}

void addCombatRules(ArchetypeRules& rules, const Archetype& archetype, int tickRate, const Names& tags) {
    for (const std::string& name : archetype.tags) {
        rules.tags.push_back(findTag(tags, name).value());
    }
    std::ranges::sort(rules.tags);
    if (archetype.attack) {
        rules.weapon = weaponOf(*archetype.attack, tickRate, tags);
    }
    if (archetype.attack && archetype.secondAttack) {
        rules.secondWeapon = weaponOf(*archetype.secondAttack, tickRate, tags);
    }
    if (archetype.attack && archetype.charge) {
        rules.charge = {as<Fixed>(archetype.charge->minimumSpeed), toMilliPoints(archetype.charge->damage)};
    }
    if (const std::optional<Brace>& brace = archetype.brace) {
        rules.brace = {as<Fixed>(directionAtDegrees(brace->arc / 2).x), toMilliPoints(brace->damage)};
    }
    if (const std::optional<Heal>& heal = archetype.heal) {
        rules.healing = {toMilliPoints(heal->amount), as<Fixed>(heal->range),
                         as<Fixed>(max(heal->searchRadius, heal->range)),
                         FineTick::fromSeconds(heal->cooldown, tickRate)};
    }
    if (const std::optional<Morale>& morale = archetype.morale) {
        rules.morale = {as<Fixed>(morale->radius),   as<Fixed>(morale->wounds),
                        as<Fixed>(morale->deaths),   as<Fixed>(morale->outnumbered),
                        as<Fixed>(morale->recovery), as<Fixed>(morale->rallyAt)};
    }
}

ArchetypeRules rulesOf(const Archetype& archetype, int tickRate, const Names& tags) {
    const Health health = archetype.health.value_or(Health{});
    ArchetypeRules rules;
    rules.toughness = {toMilliPoints(health.maximum), toMilliPoints(health.armor)};
    rules.dying = toTicks(health.dyingTime, tickRate);
    rules.appearing = archetype.appear ? toTicks(archetype.appear->duration, tickRate) : 0;
    rules.senses = sensesOf(archetype, tickRate);
    rules.body = bodyOf(archetype, 1);
    rules.body.stance = usualStanceOf(archetype);
    rules.hasNavigationMode = archetype.navigation.mode != NavigationMode::Direct;
    rules.drawsAttacks = archetype.structure && archetype.structure->drawsAttacks;
    rules.speed = as<Fixed>(archetype.move.speed);
    const double chaseSpeed = min(archetype.move.speed * archetype.chase.speedMultiplier, speedLimit);
    rules.chaseSpeed = as<Fixed>(chaseSpeed);
    rules.brakingDistance = as<Fixed>(chaseSpeed * chaseSpeed / (2 * archetype.move.deceleration));
    rules.hoverHeight = archetype.flies() ? as<Fixed>(archetype.aircraft.hoverHeight.high) : Fixed{};
    rules.turnsWide = archetype.move.model != MoveModel::Creature;
    rules.postRadius = as<Fixed>(archetype.returning.acceptanceRadius);
    rules.cover = as<Fixed>(health.cover);
    addCombatRules(rules, archetype, tickRate, tags);
    if (const std::optional<Patrol>& patrol = archetype.patrol) {
        rules.wandering = {as<Fixed>(patrol->distance.low), as<Fixed>(patrol->distance.high),
                           toTicks(patrol->wait, tickRate)};
    }
    if (const std::optional<Sleep>& sleep = archetype.sleep) {
        rules.sleeping = {as<Fixed>(sleep->wakeRadius), toTicks(sleep->after, tickRate)};
    }
    rules.influence = influenceOf(rules);
    double speedFactor = 1;
    for (const Behavior behavior : enumValues<Behavior>) {
        speedFactor = max(speedFactor, paceOf(behavior, archetype).speedFactor);
    }
    rules.topSpeed = as<Fixed>(min(archetype.move.speed * speedFactor, speedLimit));
    return rules;
}

std::vector<GateRules> gateRulesOf(const MapSpec& map, const World& world) {
    std::vector<GateRules> gates;
    for (const GateSpec& gate : map.gates) {
        const bool hasShape = !world.gateShape(static_cast<GateId>(gates.size())).walls.empty();
        gates.push_back({{hasShape ? toMilliPoints(gate.health.value_or(0)) : 0, toMilliPoints(gate.armor)}});
    }
    return gates;
}

} // namespace

Fixed Weapon::bonusAgainst(std::span<const UnitTagId> tags) const {
    Fixed product = 1;
    for (const auto& [tag, factor] : bonuses) {
        product =
            std::ranges::binary_search(tags, tag) ? min(product * factor, Modifiers::largestFactor) : product;
    }
    return product;
}

Rules::Rules(const Scenario& source, const World& world, std::span<const ArchetypeId> bases)
    : scenario(source),
      gates(gateRulesOf(source.map, world)),
      hasScript(!source.orders.empty() || !source.victory.empty() ||
                std::ranges::any_of(source.spawners,
                                    [](const Spawner& each) { return each.when || !each.orders.empty(); })),
      hasBreakables(std::ranges::any_of(gates, &GateRules::canFall)),
      gravity(as<Fixed>(source.sim.gravity)) {
    const Names tags = allTags(source.archetypes);
    for (const Archetype& archetype : source.archetypes) {
        const std::size_t index = archetypes.size();
        const std::size_t firstCopy = source.archetypes.size() - bases.size();
        archetypes.emplace_back(rulesOf(archetype, source.sim.tickRate, tags)).base =
            index < firstCopy ? static_cast<ArchetypeId>(index) : bases[index - firstCopy];
        const ArchetypeRules& added = archetypes.back();
        hasFighters = hasFighters || added.weapon || added.healing || added.morale;
        moraleRadius = max(moraleRadius, added.morale ? added.morale->radius : Fixed{});
        hasBreakables = hasBreakables || archetype.structure;
        hasArmedStructures = hasArmedStructures || (archetype.structure && archetype.attack);
    }
}

Tick Rules::ticks(double seconds) const {
    return toTicks(seconds, scenario.sim.tickRate);
}

GateId Rules::gateNamed(const std::optional<std::string>& name) const {
    const std::vector<GateSpec>& specs = scenario.map.gates;
    const auto found = name ? std::ranges::find(specs, *name, &GateSpec::name) : specs.end();
    return found == specs.end() ? GateId::None : static_cast<GateId>(found - specs.begin());
}

} // namespace muster
