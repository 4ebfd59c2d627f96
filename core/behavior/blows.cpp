#include "core/behavior/blows.h"

namespace muster {
namespace {

struct Hit {
    const Sighting* victim = nullptr;
    const Blow* blow = nullptr;
    MilliPoints damage = 0;
    Vec3x knockback;
};

/// From a point to the surface of a body.
Fixed gapFrom(Vec3x point, const Sighting& body) {
    Sighting spot;
    spot.position = point;
    return gapBetween(spot, body);
}

class Landing {
public:
    explicit Landing(const Battlefield& field) : field_(field) {}

    void land(const Blow& blow) {
        const Weapon& weapon = weaponOf(blow);
        const bool flies = weapon.flightSpeed > 0 && !weapon.homing;
        const Sighting* target = field_.census.find(blow.target);
        if (blow.gate != GateId::None) {
            hitGate(blow, flies);
        }
        if (weapon.blastRadius > 0) {
            burst(blow, target && !flies ? target->centre() : blow.at);
        } else if (const Sighting* victim = flies ? struckAt(blow, target) : target) {
            addHit(blow, *victim, blow.from, 1);
        }
    }

    /// A victim takes its heaviest hit first, and whoever dealt that gets the kill.
    Aftermath settle() {
        std::ranges::stable_sort(hits_, {},
                                 [](const Hit& hit) { return std::pair(hit.victim->id, -hit.damage); });
        for (auto first = hits_.begin(); first != hits_.end();) {
            const auto last =
                std::find_if(first, hits_.end(), [&](const Hit& hit) { return hit.victim != first->victim; });
            wound({first, last});
            first = last;
        }
        return std::move(aftermath_);
    }

private:
    /// A shot counts as a hit this near a body.
    static constexpr Fixed graze = 0.25;

    const Weapon& weaponOf(const Blow& blow) const { return *field_.rules.of(blow.archetype).weapon; }
    Tally& tallyOf(const auto& party) const { return field_.state.tallies[{party.team, party.archetype}]; }

    void forBodiesNear(Vec3x point, Fixed radius, std::optional<TeamId> spared, const auto& visit) const {
        const Fixed reach = radius + field_.census.largestRadius();
        for (const Census::Team& team : field_.census.teams()) {
            if (team.id == spared) {
                continue;
            }
            team.all.search(point.xy(), reach, limits::agents, [&](const PlaceGrid::Entry& entry) {
                const Sighting& body = field_.census.living()[entry.row];
                if (const Fixed gap = gapFrom(point, body); gap <= radius) {
                    visit(body, gap);
                }
                return reach;
            });
        }
    }

    /// A shot that misses its target may find another enemy.
    const Sighting* struckAt(const Blow& blow, const Sighting* target) const {
        if (target && gapFrom(blow.at, *target) <= graze) {
            return target;
        }
        const Sighting* nearest = nullptr;
        Fixed least = Fixed::largest();
        forBodiesNear(blow.at, graze, blow.team, [&](const Sighting& body, Fixed gap) {
            nearest = gap < least ? &body : nearest;
            least = min(least, gap);
        });
        return nearest;
    }

    void burst(const Blow& blow, Vec3x centre) {
        const Weapon& weapon = weaponOf(blow);
        const std::optional<TeamId> spared = weapon.friendlyFire ? std::nullopt : std::optional(blow.team);
        forBodiesNear(centre, weapon.blastRadius, spared, [&](const Sighting& body, Fixed gap) {
            if (body.entity != blow.attacker) {
                addHit(blow, body, gap > 0 ? centre : blow.from,
                       1 - weapon.falloff * (gap / weapon.blastRadius));
            }
        });
        field_.state.happenings.push_back({blow.attackerId, BattleEventKind::Blast, noAgent, centre,
                                           toMilliPoints(weapon.blastRadius.toDouble())});
    }

    void addHit(const Blow& blow, const Sighting& victim, Vec3x origin, Fixed share) {
        const Weapon& weapon = weaponOf(blow);
        const MilliPoints force = weapon.damage * share.raw() / Fixed::one;
        const Vec2x away = weapon.knockback > 0 ? unit(victim.position.xy() - origin.xy()) : Vec2x{};
        hits_.push_back({&victim, &blow, field_.rules.of(victim.archetype).toughness.damageFrom(force),
                         withHeight(away * weapon.knockback, weapon.lift) * share});
    }

    void wound(std::span<const Hit> hits) {
        const Sighting& victim = *hits.front().victim;
        const Blow& heaviest = *hits.front().blow;
        Vitals& vitals = field_.registry.view(victim.entity).get<Vitals>();
        for (const Hit& hit : hits) {
            const MilliPoints taken = std::min(hit.damage, vitals.health);
            vitals.health -= taken;
            tallyOf(*hit.blow).dealt += taken;
            tallyOf(victim).taken += taken;
            field_.state.happenings.push_back(
                {victim.id, BattleEventKind::Hit, hit.blow->attackerId, victim.centre(), taken});
            if (const std::optional<Slow>& slow = weaponOf(*hit.blow).slow;
                slow || hit.knockback != Vec3x{}) {
                aftermath_.jolts.push_back({victim.id, hit.blow->attackerId, hit.knockback, slow});
            }
        }
        vitals.struckBy = heaviest.attacker;
        vitals.exposedUntil = field_.exposureEnd();
        if (vitals.health == 0) {
            vitals.diedAt = field_.now;
            ++tallyOf(heaviest).kills;
            ++tallyOf(victim).deaths;
            aftermath_.killed.push_back(victim.entity);
            field_.state.happenings.push_back(
                {victim.id, BattleEventKind::Died, heaviest.attackerId, victim.position});
        }
    }

    void hitGate(const Blow& blow, bool flies) {
        const GateProfile& gate = field_.rules.gates[indexOf(blow.gate)];
        const Fixed reach = weaponOf(blow).blastRadius + 1;
        if (field_.gates.has(blow.gate) || (flies && length(gate.nearestTo(blow.at) - blow.at) > reach)) {
            return;
        }
        MilliPoints& damage = field_.state.gateDamage[indexOf(blow.gate)];
        const MilliPoints taken =
            std::min(gate.toughness.damageFrom(weaponOf(blow).damage), gate.toughness.maximum - damage);
        damage += taken;
        tallyOf(blow).dealt += taken;
        field_.state.happenings.push_back(
            {blow.attackerId, BattleEventKind::HitGate, noAgent, blow.at, taken});
        if (damage == gate.toughness.maximum) {
            field_.gates = field_.gates.with(blow.gate, true);
            field_.state.fallen = field_.state.fallen.with(blow.gate, true);
            field_.state.happenings.push_back(
                {blow.attackerId, BattleEventKind::FelledGate, noAgent, blow.at});
        }
    }

    const Battlefield& field_;
    std::vector<Hit> hits_;
    Aftermath aftermath_;
};

} // namespace

Aftermath landBlows(const Battlefield& field, std::span<const Blow> blows) {
    std::vector<Blow>& pending = field.state.projectiles;
    pending.insert(pending.end(), blows.begin(), blows.end());
    const auto isDue = [&](const Blow& blow) { return blow.lands <= field.now; };
    Landing landing(field);
    for (Blow& blow : pending) {
        if (isDue(blow)) {
            landing.land(blow);
        } else if (field.rules.of(blow.archetype).weapon->homing) {
            const Sighting* target = field.census.find(blow.target);
            blow.at = target ? target->centre() : blow.at;
        }
    }
    Aftermath aftermath = landing.settle();
    std::erase_if(pending, isDue);
    return aftermath;
}

} // namespace muster
