// One agent while it decides. It reads the agent index and writes only itself and its own list of results.
#pragma once

#include "core/agents/goal_fragments.h"
#include "core/agents/modifiers.h"
#include "core/behavior/blows.h"
#include "core/behavior/faces.h"

namespace muster {

/// What it will do this tick. It becomes the agent's intent.
struct Decision {
    Behavior behavior = Behavior::Idle;
    std::optional<Vec3x> point = std::nullopt;
    bool straight = false;
    Maneuver maneuver{};
    /// It moves as in a chase, whatever its behaviour.
    bool keepsUp = false;
    Tracking tracking{};
};

struct Treatment {
    const AgentView* healer = nullptr;
    const AgentView* patient = nullptr;
    MilliPoints amount = 0;
};

/// What some agents did that reaches beyond themselves.
struct DecisionOutput {
    std::vector<Blow> blows;
    std::vector<ChargeCollision> collisions;
    std::vector<Treatment> treatments;
    std::vector<LocalBattleEvent> events;
    /// Those that are ready for a queued order.
    std::vector<ecs::Entity> finished;
    bool goalsChanged = false;
};

struct DecisionContext {
    const BattleContext& battle;
    const ArchetypeRules& archetype;
    const AgentView& body;
    /// The behaviour and the goal that it has had until now.
    Behavior behavior;
    const Vec3x& goal;
    bool hasGoal;
    Brain& brain;
    Vitals* vitals;
    /// Null unless it has some.
    const Modifiers* modifiers;
    RandomStream& random;
    DecisionOutput& output;
    /// It has come to rest at its present goal.
    bool arrived;
    /// Whether its behaviour can move it. A tower and a player only strike what comes into range.
    bool mobile;
    /// False on the ticks that its level of detail skips.
    bool perceives;
    /// The most ticks from one of its full moves to the next.
    Tick moveTicks;
    /// Null if it plans no routes.
    const NavState* nav;
    /// Each is null unless it has that ability.
    ChargeState* charge;
    HealerState* healer;
    MoraleState* morale;

    Tick now() const { return battle.now; }
    const ActiveOrder& order() const { return battle.state.orders.at(brain.order); }
    const Formation* formation() const { return brain.inFormation ? &*order().formation : nullptr; }

    Fixed gapTo(const AgentView& other) const { return muster::gapTo(battle, body, other); }
    /// What its modifiers multiply its damage by.
    Fixed power() const { return modifiers != nullptr ? modifiers->damage : Fixed(1); }
    bool isFriend(TeamId team) const { return battle.alliances.areFriends(body.team, team); }

    /// How far from its post, or from its way, it may go after an enemy.
    Fixed leash() const {
        // Metres, about the depth of a gatehouse.
        constexpr Fixed defensiveLeash = 4;
        return brain.stance == CombatStance::Defensive ? min(archetype.senses.leash, defensiveLeash)
                                                       : archetype.senses.leash + brain.provocation;
    }

    void report(BattleEventKind kind, AgentId other = noAgent) const {
        output.events.push_back({body.id, kind, other, body.position});
    }

    /// Whether it could go there in a straight line.
    bool wayIsClear(Vec3x to) const { return battle.wayIsClear(body, nav, body.position, to); }
    /// Whether it plans routes, and one leads there without breaking anything.
    bool hasRouteTo(Vec3x to) const {
        return nav != nullptr && battle.navigator.connects({nav->profile, body.team}, body.position, to);
    }

    /// Whether it could get there in any way, without breaking anything.
    bool canReach(Vec3x to) const {
        return archetype.body.stance == Stance::Airborne || wayIsClear(to) || hasRouteTo(to);
    }
};

/// Empty to carry on as it is.
std::optional<Decision> think(const DecisionContext& self);

// The parts of that, in the order in which they get their say.

/// Keeps its morale up to date. Empty unless it has routed.
std::optional<Decision> flee(const DecisionContext& self);
/// The first tick after this one in which its morale is checked.
Tick nextMoraleCheck(const DecisionContext& self);
/// Chooses its target, if it is time to look.
void perceive(const DecisionContext& self);
/// Whether its route may lead through what it can break.
bool mayBreach(const DecisionContext& self);
/// Makes a target of what its route to `goal` has to break, or of a piece beside that. It favours `last`,
/// which it chose before. Returns false if there is nothing to break yet.
bool takeBlocker(const DecisionContext& self, Vec3x goal, FootprintId last);
/// How many metres deep the others who are after a structure would stand in front of it. Shooters need no
/// place there.
Fixed queueAt(const DecisionContext& self, const AgentView& structure);
/// Where a route to that target leads.
Vec3x routeGoalFor(const DecisionContext& self, const AgentView& target);
/// Its target's body or, for a structure or a gate, a face that it leaves in `face`. Null if it has none.
const AgentView* targetOf(const DecisionContext& self, AgentView& face);
/// For one that chases: the direction in which to go round its own front rank, or zero.
Vec2x flank(const DecisionContext& self, const AgentView& target);
/// For one that is shot and cannot answer: makes its post a place where the shooter cannot hit it.
void takeCover(const DecisionContext& self, const AgentView& shooter);
/// For one that holds: it stands, or goes back to its place if it has been pushed off that.
Decision holdGround(const DecisionContext& self);
/// How fast that target runs away from one who fights hand to hand. Zero unless that calls for striking on
/// the move.
Fixed speedOfFlight(const DecisionContext& self, const AgentView& target);
/// Empty unless it is charging.
std::optional<Decision> charge(const DecisionContext& self);
/// Empty when it has nothing to fight.
std::optional<Decision> fight(const DecisionContext& self);
/// Treats a friend who is in range. Empty unless it has a patient, and is free to go to that.
std::optional<Decision> tendWounded(const DecisionContext& self);
std::optional<Decision> doTask(const DecisionContext& self);

} // namespace muster
