// The part of a run's state that belongs to the battle and to no one agent.
#pragma once

#include "core/base/padding.h"
#include "core/behavior/fragments.h"
#include "core/behavior/report.h"
#include "core/behavior/trajectory.h"
#include "core/navigation/corridor.h"
#include "core/scenario/orders.h"

#include <map>

namespace muster {

/// A swing that is about to land, or a projectile on its way.
struct Blow {
    ecs::Entity attacker;
    ecs::Entity target;
    AgentId attackerId{};
    Trajectory trajectory;
    /// Where a projectile was at the end of the last tick.
    Vec3x position;
    /// How far above its target's feet it was aimed.
    Fixed aimHeight;
    /// Multiplies its weapon's damage.
    Fixed power = 1;
    FineTick leaves;
    FineTick lands;
    ArchetypeId archetype{};
    GateId gate = GateId::None;
    TeamId team{};
    WeaponSlot weapon = WeaponSlot::First;
    Padding<2> padding{};

    Fraction shareFlownBy(Tick tick) const {
        return tick >= lands.nearest()
                   ? Fraction::one()
                   : Fraction::of((FineTick(tick) - leaves).raw(), (lands - leaves).raw());
    }

    static constexpr void describeState(auto& field) {
        field(&Blow::attacker, "attacker");
        field(&Blow::target, "target");
        field(&Blow::attackerId, "attackerId");
        field(&Blow::trajectory, "trajectory");
        field(&Blow::position, "position");
        field(&Blow::aimHeight, "aimHeight");
        field(&Blow::power, "power");
        field(&Blow::leaves, "leaves");
        field(&Blow::lands, "lands");
        field(&Blow::archetype, "archetype");
        field(&Blow::team, "team");
        field(&Blow::gate, "gate");
        field(&Blow::weapon, "weapon");
        field(&Blow::padding);
    }
};

/// Where a formation is. Its slots lie about an anchor that walks the path.
struct FormationAnchor {
    Vec3x position;
    Vec2x heading;
    /// The anchor's, in m/s.
    Vec2x velocity;
    Fixed speed;
    /// From the anchor to the furthest slot.
    Fixed radius;
    /// How far its slots lie to the left of it, to keep off a wall.
    Fixed shift;
    /// Since it halted: the least that its members have been from their slots, on average, and the reviews
    /// since then.
    Fixed leastLag;
    std::uint32_t idleReviews = 0;
    /// How many abreast a street leaves room for. Zero where its own shape fits.
    std::uint32_t files = 0;
    std::uint32_t waypoint = 0;
    std::uint32_t bend = 0;
    /// The anchor has reached the end.
    bool halted = false;
    /// The members have too.
    bool formed = false;
    /// Who is in it, or the way that it faces, has changed, so the slots must be dealt again.
    bool unsorted = true;
    bool needsPath = true;
    /// So many of its members are fighting that it has stopped, or only closes the gap to the enemy.
    bool engaged = false;
    /// Each member goes for its own target. See front_line.h.
    bool ranksBroken = false;
    /// Its path ends short of the waypoint.
    bool cutOff = false;
    /// The last leg of its path is a link, which the anchor skips. The members follow by their own routes.
    bool endsOverLink = false;

    static constexpr void describeState(auto& field) {
        field(&FormationAnchor::position, "position");
        field(&FormationAnchor::heading, "heading");
        field(&FormationAnchor::velocity, "velocity");
        field(&FormationAnchor::speed, "speed");
        field(&FormationAnchor::radius, "radius");
        field(&FormationAnchor::shift, "shift");
        field(&FormationAnchor::leastLag, "leastLag");
        field(&FormationAnchor::idleReviews, "idleReviews");
        field(&FormationAnchor::files, "files");
        field(&FormationAnchor::waypoint, "waypoint");
        field(&FormationAnchor::bend, "bend");
        field(&FormationAnchor::halted, "halted");
        field(&FormationAnchor::formed, "formed");
        field(&FormationAnchor::unsorted, "unsorted");
        field(&FormationAnchor::needsPath, "needsPath");
        field(&FormationAnchor::engaged, "engaged");
        field(&FormationAnchor::ranksBroken, "ranksBroken");
        field(&FormationAnchor::cutOff, "cutOff");
        field(&FormationAnchor::endsOverLink, "endsOverLink");
    }
};

struct Formation {
    /// Seconds between a member's checks of the way to its slot.
    static constexpr double slotCheckSeconds = 0.3;

    FormationShape shape{};
    /// Zero for a spacing that suits the members, and for the way that it came.
    Fixed spacing;
    Vec2x lastFacing;
    /// Where its path meets something that has to be broken. It waits there.
    Breach breach;
    FormationAnchor anchor;
    /// Front rank first, with x ahead and y to the left.
    std::vector<Vec2x> slots;
    std::vector<Vec3x> path;
    /// An earlier wave's formation with the same order, which it becomes part of at the goal.
    ActiveOrderId joins = ActiveOrderId::None;

    Vec3x placeOf(std::uint32_t slot) const;

    static constexpr void describeState(auto& field) {
        field(&Formation::shape, "shape");
        field(&Formation::spacing, "spacing");
        field(&Formation::lastFacing, "lastFacing");
        field(&Formation::breach, "breach");
        field(&Formation::anchor, "anchor");
        field(&Formation::slots, "slots");
        field(&Formation::path, "path");
        field(&Formation::joins, "joins");
    }
};

/// An order as all who were given it share it.
struct ActiveOrder {
    OrderKind kind{};
    std::vector<Vec3x> waypoints;
    ecs::Entity target;
    GateId gate = GateId::None;
    std::optional<Formation> formation;
    /// The room that the others of its group take, and so how far from a waypoint each may pass.
    Fixed groupRadius;

    Task task() const;

    static constexpr void describeState(auto& field) {
        field(&ActiveOrder::kind, "kind");
        field(&ActiveOrder::waypoints, "waypoints");
        field(&ActiveOrder::target, "target");
        field(&ActiveOrder::gate, "gate");
        field(&ActiveOrder::formation, "formation");
        field(&ActiveOrder::groupRadius, "groupRadius");
    }
};

/// An order to a squad or a team, kept for those who join later.
struct StandingOrder {
    SquadId squad = SquadId::None;
    std::optional<TeamId> team;
    bool queued = false;
    /// As it was given. Each wave follows a copy.
    ActiveOrder order;
    /// The earliest copy that is still followed.
    ActiveOrderId firstCopy = ActiveOrderId::None;

    static constexpr void describeState(auto& field) {
        field(&StandingOrder::squad, "squad");
        field(&StandingOrder::team, "team");
        field(&StandingOrder::queued, "queued");
        field(&StandingOrder::order, "order");
        field(&StandingOrder::firstCopy, "firstCopy");
    }
};

/// Of a team or a squad.
struct Headcount {
    std::int64_t everHad = 0;
    /// Killed, or fallen out of the world.
    std::int64_t lost = 0;
    std::int64_t despawned = 0;
    /// Losses are a share of `everHad` less these, so that a despawn alone never raises the share.
    std::int64_t despawnedByLastLoss = 0;

    std::int64_t atRisk() const { return everHad - despawnedByLastLoss; }
    void countLoss() {
        ++lost;
        despawnedByLastLoss = despawned;
    }

    static constexpr void describeState(auto& field) {
        field(&Headcount::everHad, "everHad");
        field(&Headcount::lost, "lost");
        field(&Headcount::despawned, "despawned");
        field(&Headcount::despawnedByLastLoss, "despawnedByLastLoss");
    }
};

struct Tally {
    MilliPoints dealt = 0;
    MilliPoints taken = 0;
    std::int64_t kills = 0;
    std::int64_t deaths = 0;

    static constexpr void describeState(auto& field) {
        field(&Tally::dealt, "dealt");
        field(&Tally::taken, "taken");
        field(&Tally::kills, "kills");
        field(&Tally::deaths, "deaths");
    }
};

/// A BattleEvent as a tick holds it.
struct LocalBattleEvent {
    AgentId agent{};
    BattleEventKind kind{};
    AgentId other = noAgent;
    Vec3x position;
    /// In thousandths.
    std::int64_t amount = 0;
    GateId gate = GateId::None;

    static constexpr void describeState(auto& field) {
        field(&LocalBattleEvent::agent, "agent");
        field(&LocalBattleEvent::kind, "kind");
        field(&LocalBattleEvent::other, "other");
        field(&LocalBattleEvent::position, "position");
        field(&LocalBattleEvent::amount, "amount");
        field(&LocalBattleEvent::gate, "gate");
    }
};

struct TriggerState {
    /// Zero until its conditions have held, and again once it has fired.
    Tick firesAt = 0;
    Tick lastFired = 0;
    std::uint32_t firings = 0;

    static constexpr void describeState(auto& field) {
        field(&TriggerState::firesAt, "firesAt");
        field(&TriggerState::lastFired, "lastFired");
        field(&TriggerState::firings, "firings");
    }
};

struct BattleState {
    std::vector<Blow> projectiles;
    std::map<ActiveOrderId, ActiveOrder> orders;
    ActiveOrderId lastOrder = ActiveOrderId::None;
    /// Each agent's queued orders, in the order given.
    std::multimap<ecs::Entity, ActiveOrderId> queued;
    /// In the order given.
    std::vector<StandingOrder> standingOrders;
    /// For each spawner, then each order, and then each victory condition.
    std::vector<TriggerState> triggers;
    /// By GateId.
    std::vector<MilliPoints> gateDamage;
    GateSet fallen;
    std::map<std::pair<TeamId, ArchetypeId>, Tally> tallies;
    /// Of the agents with ids below `uncounted`.
    std::map<TeamId, Headcount> teamCounts;
    std::map<SquadId, Headcount> squadCounts;
    AgentId uncounted{};
    /// Who shares a goal has changed since the crowds were last measured.
    bool crowdsStale = false;
    std::optional<Outcome> outcome;
    /// The last tick's. No later tick reads them.
    std::vector<LocalBattleEvent> events;

    static constexpr void describeState(auto& field) {
        field(&BattleState::projectiles, "projectiles");
        field(&BattleState::orders, "orders");
        field(&BattleState::lastOrder, "lastOrder");
        field(&BattleState::queued, "queued");
        field(&BattleState::standingOrders, "standingOrders");
        field(&BattleState::triggers, "triggers");
        field(&BattleState::gateDamage, "gateDamage");
        field(&BattleState::fallen, "fallen");
        field(&BattleState::tallies, "tallies");
        field(&BattleState::teamCounts, "teamCounts");
        field(&BattleState::squadCounts, "squadCounts");
        field(&BattleState::uncounted, "uncounted");
        field(&BattleState::crowdsStale, "crowdsStale");
        field(&BattleState::outcome, "outcome");
        field(&BattleState::events, "events");
    }
};

} // namespace muster
