#include "core/behavior/blows.h"

#include "core/behavior/damage.h"
#include "core/behavior/faces.h"
#include "core/behavior/line_of_fire.h"
#include "core/jobs/jobs.h"
#include "core/platform/compiler.h"
#include "core/world/scene_queries.h"

#include <deque>
#include <ranges>

namespace muster {
namespace {

struct Hit {
    const AgentView* victim = nullptr;
    Vitals* vitals = nullptr;
    const Blow* blow = nullptr;
    BlowKind kind{};
    MilliPoints damage = 0;
    /// Null unless a probe may ask for them.
    std::shared_ptr<const DamageSteps> steps{};
    Vec3x knockback{};
    std::optional<Slow> slow = std::nullopt;
    AgentId victimId = victim->id;
};

struct GateHit {
    const Blow* blow = nullptr;
    Vec3x impact;
};

/// For harm that no weapon does. Its instigator gets the credit.
Blow blowBy(const AgentView* instigator, Vec3x origin) {
    Blow blow;
    blow.attackerId = noAgent;
    blow.trajectory.from = origin;
    if (instigator != nullptr) {
        blow.attacker = instigator->entity;
        blow.attackerId = instigator->id;
        blow.archetype = instigator->archetype;
        blow.team = instigator->team;
    }
    return blow;
}

/// From a point to the surface of a body.
Fixed gapFrom(Vec3x point, const AgentView& body) {
    AgentView spot;
    spot.position = point;
    return gapBetween(spot, body);
}

/// Finds what blows hit, which changes nothing and so may be shared among threads, and then applies the
/// damage.
class HitResolver {
public:
    HitResolver(const BattleContext& battle, BlowKind kind) : battle_(battle), kind_(kind) {}

    /// Takes a projectile along this tick's part of its flight. Returns whether the blow has landed.
    bool advance(Blow& blow) {
        const Weapon& weapon = weaponOf(blow);
        const auto findTarget = [&] { return battle_.agentIndex.find(blow.target); };
        if (!weapon.shoots()) {
            landOn(blow, findTarget());
            return true;
        }
        if (const AgentView* target = weapon.homing ? findTarget() : nullptr) {
            blow.trajectory.to = withHeight(target->position.xy(), target->position.z + blow.aimHeight);
        }
        const Vec3x next = blow.trajectory.at(blow.shareFlownBy(battle_.now));
        if (const std::optional<SceneHit> hit = battle_.world.ray(blow.position, next);
            hit && structureOf(hit->footprint) != blow.attackerId) {
            landAt(blow, hit->point + hit->normal * impactStandoff, findTarget());
            return true;
        }
        blow.position = next;
        if (battle_.now < blow.lands.nearest()) {
            return false;
        }
        weapon.homing ? landOn(blow, findTarget()) : landAt(blow, next, findTarget());
        return true;
    }

    Hit& addHit(const Blow& blow, BlowKind kind, const AgentView& victim, const DamageSteps& steps) {
        const bool isProbed = battle_.isProbing(victim.id) || battle_.isProbing(blow.attackerId);
        return hits_.emplace_back(Hit{&victim, &battle_.registry.view(victim.entity).get<Vitals>(), &blow,
                                      kind, steps.dealt,
                                      isProbed ? std::make_shared<DamageSteps>(steps) : nullptr});
    }

    /// `passedOver` is not hit, whatever its team.
    void burst(const Blow& blow, const Weapon& weapon, Vec3x centre, const TeamSet& sparedBodies,
               const TeamSet& sparedStructures, ecs::Entity passedOver) {
        forBodiesNear(centre, weapon.blastRadius, sparedBodies, sparedStructures,
                      [&](const AgentView& body, Fixed gap) {
                          if (body.entity != passedOver) {
                              addHit(blow, weapon, body, gap > 0 ? centre : blow.trajectory.from,
                                     1 - weapon.falloff * (gap / weapon.blastRadius));
                          }
                      });
        blasts_.push_back({blow.attackerId, BattleEventKind::Blast, noAgent, centre,
                           toMilliPoints(weapon.blastRadius.toDouble())});
    }

    /// Takes over what another has found for later blows.
    void append(const HitResolver& other) {
        hits_.insert(hits_.end(), other.hits_.begin(), other.hits_.end());
        gateHits_.insert(gateHits_.end(), other.gateHits_.begin(), other.gateHits_.end());
        blasts_.insert(blasts_.end(), other.blasts_.begin(), other.blasts_.end());
    }

    /// For a blow that has landed, while there is a probe.
    void noteIfMissed(const Blow& blow) const {
        if (battle_.isProbing(blow.attackerId) && std::ranges::count(hits_, &blow, &Hit::blow) == 0 &&
            std::ranges::count(gateHits_, &blow, &GateHit::blow) == 0) {
            const AgentView* target = battle_.agentIndex.find(blow.target);
            battle_.probe->note({.kind = BlowKind::Missed,
                                 .attacker = blow.attackerId,
                                 .victim = target != nullptr ? target->id : noAgent});
        }
    }

    /// A victim takes its heaviest hit first, and whoever dealt that gets the kill.
    HitResults applyDamage() {
        for (const GateHit& hit : gateHits_) {
            hitGate(*hit.blow, hit.impact);
        }
        battle_.state.events.insert(battle_.state.events.end(), blasts_.begin(), blasts_.end());
        for (const Hit& hit : hits_) {
            prefetchWhole(*hit.victim, *hit.blow, *hit.vitals);
        }
        std::ranges::stable_sort(hits_, {},
                                 [](const Hit& hit) { return std::pair(hit.victimId, -hit.damage); });
        for (auto first = hits_.begin(); first != hits_.end();) {
            const auto last =
                std::find_if(first, hits_.end(), [&](const Hit& hit) { return hit.victim != first->victim; });
            wound({first, last});
            first = last;
        }
        return std::move(results_);
    }

private:
    /// A shot counts as a hit this near a body.
    static constexpr Fixed graze = 0.25;
    /// And as a hit on the gate that it was meant for, this near that.
    static constexpr Fixed gateGraze = 1;
    /// A shot lands this far in front of the surface that stops it, so that its blast is on the right side.
    static constexpr Fixed impactStandoff = 0.02;

    /// For a blow that cannot miss.
    void landOn(const Blow& blow, const AgentView* target) {
        if (blow.gate != GateId::None) {
            gateHits_.push_back({&blow, blow.trajectory.to});
        }
        if (weaponOf(blow).blastRadius > 0) {
            burst(blow, blow.trajectory.to);
        } else if (target) {
            addHit(blow, weaponOf(blow), *target, blow.trajectory.from, 1);
        }
    }

    /// For a shot that hits whatever is there.
    void landAt(const Blow& blow, Vec3x impact, const AgentView* target) {
        if (blow.gate != GateId::None && reachesGate(blow, impact)) {
            gateHits_.push_back({&blow, impact});
        }
        if (weaponOf(blow).blastRadius > 0) {
            burst(blow, impact);
        } else if (const AgentView* victim = struckAt(blow, impact, target)) {
            addHit(blow, weaponOf(blow), *victim, blow.trajectory.from, 1);
        }
    }

    const Weapon& weaponOf(const Blow& blow) const {
        return battle_.rules.of(blow.archetype).weaponIn(blow.weapon);
    }
    Tally& tallyOf(const auto& party) const {
        return battle_.state.tallies[{party.team, battle_.rules.of(party.archetype).base}];
    }

    /// From a point to a body, unless something solid shields that or the gap is wider than `most`.
    std::optional<Fixed> openGap(Vec3x point, const AgentView& body, Fixed most) const {
        const AgentView face = faceOf(battle_, body, point);
        const Fixed gap = gapFrom(point, face);
        return gap <= most && isExposedTo(battle_.world, point, face) ? std::optional(gap) : std::nullopt;
    }

    /// Visits those with an open gap of at most `radius`.
    void forBodiesNear(Vec3x point, Fixed radius, const TeamSet& sparedBodies,
                       const TeamSet& sparedStructures, const auto& visit) const {
        const auto offer = [&](const AgentView& body) {
            if (const std::optional<Fixed> gap = openGap(point, body, radius)) {
                visit(body, *gap);
            }
        };
        const Fixed reach = radius + battle_.agentIndex.largestRadius();
        for (const AgentIndex::Team& other : battle_.agentIndex.teams()) {
            if (!sparedBodies.has(other.id)) {
                other.all.search(point.xy(), reach, limits::agents, [&](const PlaceEntry& entry) {
                    offer(battle_.agentIndex.living()[entry.row()]);
                    return reach;
                });
            }
        }
        battle_.world.footprints().forEachIn(
            Box2x{point.xy(), point.xy()}.grown(radius), [&](const SharedFootprint& footprint) {
                if (const AgentView* structure = battle_.structureWith(footprint->id);
                    structure != nullptr && !sparedStructures.has(structure->team)) {
                    offer(*structure);
                }
            });
    }

    /// A shot that misses its target may find another enemy.
    const AgentView* struckAt(const Blow& blow, Vec3x impact, const AgentView* target) const {
        if (target != nullptr && openGap(impact, *target, graze)) {
            return target;
        }
        const AgentView* nearest = nullptr;
        Fixed least = Fixed::largest();
        const TeamSet friends = battle_.alliances.friendsOf(blow.team);
        forBodiesNear(impact, graze, friends, friends, [&](const AgentView& body, Fixed gap) {
            nearest = gap < least ? &body : nearest;
            least = min(least, gap);
        });
        return nearest;
    }

    /// Even friendly fire spares friends' structures.
    void burst(const Blow& blow, Vec3x centre) {
        const TeamSet friends = battle_.alliances.friendsOf(blow.team);
        burst(blow, weaponOf(blow), centre, weaponOf(blow).friendlyFire ? TeamSet() : friends, friends,
              blow.attacker);
    }

    void addHit(const Blow& blow, const Weapon& weapon, const AgentView& victim, Vec3x origin, Fixed share) {
        Hit& hit = addHit(blow, kind_, victim, damageOf(battle_, weapon, blow.power, share, origin, victim));
        const Vec2x away = weapon.knockback > 0 ? unit(victim.position.xy() - origin.xy()) : Vec2x{};
        hit.knockback = withHeight(away * weapon.knockback, weapon.lift) * share;
        hit.slow = weapon.slow;
    }

    /// Before the victim loses anything.
    MUSTER_NOINLINE void noteHits(std::span<const Hit> hits) const {
        MilliPoints health = hits.front().vitals->health;
        MilliPoints total = 0;
        for (const Hit& hit : hits) {
            total += hit.damage;
        }
        for (const Hit& hit : hits) {
            const MilliPoints before = std::exchange(health, health - std::min(hit.damage, health));
            if (hit.steps) {
                battle_.probe->note({.kind = hit.kind,
                                     .attacker = hit.blow->attackerId,
                                     .victim = hit.victimId,
                                     .damage = *hit.steps,
                                     .healthBefore = before,
                                     .healthAfter = health,
                                     .kills = &hit == hits.data() && total >= before});
            }
        }
    }

    void wound(std::span<const Hit> hits) {
        const AgentView& victim = *hits.front().victim;
        const Blow& heaviest = *hits.front().blow;
        Vitals& vitals = *hits.front().vitals;
        // An earlier command of this tick may have killed it.
        if (vitals.health == 0) {
            return;
        }
        if (battle_.probe != nullptr) {
            noteHits(hits);
        }
        results_.wounded.push_back(victim.entity);
        for (const Hit& hit : hits) {
            const MilliPoints taken = std::min(hit.damage, vitals.health);
            vitals.health -= taken;
            if (hit.blow->attackerId != noAgent) {
                tallyOf(*hit.blow).dealt += taken;
            }
            tallyOf(victim).taken += taken;
            battle_.state.events.push_back(
                {victim.id, BattleEventKind::Hit, hit.blow->attackerId, victim.centre(), taken});
            if (hit.slow || hit.knockback != Vec3x{}) {
                results_.effects.push_back({victim.id, hit.blow->attackerId, hit.knockback, hit.slow});
            }
        }
        vitals.struckBy = heaviest.attacker;
        vitals.exposedUntil = battle_.exposureEnd();
        if (vitals.health == 0) {
            vitals.diedAt = battle_.now;
            if (heaviest.attackerId != noAgent) {
                ++tallyOf(heaviest).kills;
            }
            ++tallyOf(victim).deaths;
            results_.killed.push_back(victim.entity);
            battle_.state.events.push_back(
                {victim.id, BattleEventKind::Died, heaviest.attackerId, victim.position});
        }
    }

    bool reachesGate(const Blow& blow, Vec3x impact) const {
        const Vec3x way = nearestOn(battle_.world.gateShape(blow.gate), impact) - impact;
        const Fixed gap = length(way);
        // The line stops short, since the gate's nearest point may touch the wall beside it.
        const Vec3x end = impact + way * Fraction::of((gap - impactStandoff).raw(), gap.raw());
        return gap <= weaponOf(blow).blastRadius + gateGraze &&
               battle_.world.isClear(impact, end, footprintIdOf(blow.gate));
    }

    void hitGate(const Blow& blow, Vec3x impact) {
        const GateRules& gate = battle_.rules.gates[indexOf(blow.gate)];
        if (battle_.gates.has(blow.gate) || battle_.state.fallen.has(blow.gate)) {
            return;
        }
        MilliPoints& damage = battle_.state.gateDamage[indexOf(blow.gate)];
        const DamageSteps steps =
            throughArmor({.base = weaponOf(blow).damage, .power = blow.power}, gate.toughness);
        const MilliPoints health = gate.toughness.maximum - damage;
        const MilliPoints taken = std::min(steps.dealt, health);
        if (battle_.isProbing(blow.attackerId)) {
            battle_.probe->note({.kind = kind_,
                                 .attacker = blow.attackerId,
                                 .gate = battle_.rules.scenario.map.gates[indexOf(blow.gate)].name,
                                 .damage = steps,
                                 .healthBefore = health,
                                 .healthAfter = health - taken,
                                 .kills = taken == health});
        }
        damage += taken;
        results_.damagedGates.push_back(blow.gate);
        tallyOf(blow).dealt += taken;
        battle_.state.events.push_back(
            {blow.attackerId, BattleEventKind::HitGate, noAgent, impact, taken, blow.gate});
        if (damage == gate.toughness.maximum) {
            battle_.state.fallen.set(blow.gate, true);
            battle_.state.events.push_back(
                {blow.attackerId, BattleEventKind::FelledGate, noAgent, impact, 0, blow.gate});
        }
    }

    const BattleContext& battle_;
    BlowKind kind_;
    std::vector<Hit> hits_;
    std::vector<GateHit> gateHits_;
    std::vector<LocalBattleEvent> blasts_;
    HitResults results_;
};

/// Of the blows that land in this tick.
void prefetchTargets(const BattleContext& battle, std::span<const Blow> blows) {
    const AgentIndex::Finder agents = battle.agentIndex.finder();
    auto landing =
        blows | std::views::filter([&](const Blow& blow) { return battle.now >= blow.lands.nearest(); });
    for (const Blow& blow : landing) {
        agents.prefetchListing(blow.target);
        battle.registry.prefetch(blow.target);
    }
    for (const Blow& blow : landing) {
        prefetchLine(agents.find(blow.target));
    }
}

} // namespace

HitResults landBlows(const BattleContext& battle, std::span<const Blow> blows,
                     std::span<const ChargeCollision> collisions) {
    std::vector<Blow>& pending = battle.state.projectiles;
    pending.insert(pending.end(), blows.begin(), blows.end());
    constexpr std::size_t blowsPerTask = 128;
    const std::size_t tasks = pending.size() / blowsPerTask + 1;
    std::vector<HitResolver> resolvers(tasks, HitResolver(battle, BlowKind::Weapon));
    std::vector<std::uint8_t> landed(pending.size());
    parallelFor(tasks, [&](std::size_t task) {
        const std::size_t first = task * blowsPerTask;
        const std::span own =
            std::span(pending).subspan(first, std::min(blowsPerTask, pending.size() - first));
        prefetchTargets(battle, own);
        for (std::size_t nth = first; Blow & blow : own) {
            prefetchRow(blowsPerTask, std::tuple(&blow));
            landed[nth++] = resolvers[task].advance(blow) ? 1 : 0;
        }
    });
    for (const HitResolver& later : std::span(resolvers).subspan(1)) {
        resolvers.front().append(later);
    }
    for (std::size_t nth = 0; battle.probe != nullptr && nth < pending.size(); ++nth) {
        if (landed[nth] != 0) {
            resolvers.front().noteIfMissed(pending[nth]);
        }
    }
    // Hits point at their blows, which a deque leaves in place.
    std::deque<Blow> impacts;
    for (const ChargeCollision& each : collisions) {
        const Blow& blow = impacts.emplace_back(blowBy(each.dealer, each.dealer->position));
        resolvers.front()
            .addHit(blow, each.kind, *each.victim, throughArmor(battle, each.damage, *each.victim))
            .knockback = each.knockback;
    }
    HitResults hits = resolvers.front().applyDamage();
    std::erase_if(pending, [&](const Blow& blow) { return landed[&blow - pending.data()] != 0; });
    return hits;
}

HitResults dealDamage(const BattleContext& battle, std::span<const AgentView* const> victims,
                      MilliPoints damage, const AgentView* instigator) {
    const Blow blow = blowBy(instigator, {});
    HitResolver resolver(battle, BlowKind::DamageCommand);
    for (const AgentView* victim : victims) {
        resolver.addHit(blow, BlowKind::DamageCommand, *victim,
                        {.base = damage, .beforeArmor = damage, .dealt = damage});
    }
    return resolver.applyDamage();
}

void heal(const BattleContext& battle, const AgentView& patient, MilliPoints amount,
          const AgentView* healer) {
    MilliPoints& health = battle.registry.view(patient.entity).get<Vitals>().health;
    if (health == 0) {
        return;
    }
    const MilliPoints gain = std::min(amount, battle.rules.of(patient.archetype).toughness.maximum - health);
    const AgentId healerId = healer != nullptr ? healer->id : noAgent;
    if (battle.probe != nullptr) {
        battle.probe->note({.kind = healer != nullptr ? BlowKind::Treatment : BlowKind::HealCommand,
                            .attacker = healerId,
                            .victim = patient.id,
                            .healthBefore = health,
                            .healthAfter = health + gain});
    }
    health += gain;
    battle.state.events.push_back({patient.id, BattleEventKind::Healed, healerId, patient.centre(), gain});
}

HitResults setOffBlast(const BattleContext& battle, const Weapon& weapon, Vec3x centre, const TeamSet& spared,
                       const AgentView* instigator) {
    const Blow blow = blowBy(instigator, centre);
    HitResolver resolver(battle, BlowKind::BlastCommand);
    resolver.burst(blow, weapon, centre, spared, spared, nobody);
    return resolver.applyDamage();
}

} // namespace muster
