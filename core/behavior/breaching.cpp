// Breaking through. A route says where that is quickest, and each fighter then picks a piece of the wall
// there.
#include "core/behavior/decision.h"

#include "core/behavior/line_of_fire.h"

#include <boost/container/small_vector.hpp>

namespace muster {
namespace {

/// Metres from the breach at which a fighter leaves its route for a piece, unless its weapon reaches further.
constexpr Fixed engageDistance = 10;
/// Metres either side of the breach that a horde spreads along a wall.
constexpr Fixed widestSpread = 12;

/// One that plans no routes has only the line to its goal.
Breach breachOnLine(const DecisionContext& self, Vec3x goal) {
    const Vec3x from = withHeight(self.body.position.xy(),
                                  self.body.position.z + self.archetype.body.step + Footprint::sliver);
    const Vec2x ahead =
        limitLength(goal.xy() - from.xy(), self.body.radius + max(self.archetype.weapon->range, 1));
    const std::optional<SceneHit> hit = self.battle.world.ray(from, from + withHeight(ahead, 0));
    return hit ? Breach{hit->footprint, hit->point.xy() + hit->normal.xy() * self.body.radius} : Breach{};
}

Breach breachAhead(const DecisionContext& self, Vec3x goal) {
    // Metres that a goal may have moved since the route to it was planned.
    constexpr Fixed sameGoal = 5;
    if (const Formation* formation = self.formation(); formation != nullptr && formation->breach) {
        return formation->breach;
    }
    if (self.nav == nullptr || (!self.archetype.hasNavigationMode && self.brain.task != Task::Follow)) {
        return breachOnLine(self, goal);
    }
    return distanceBetween(self.nav->route.goal, goal) < sameGoal ? self.nav->route.breach : Breach{};
}

/// Ranks the pieces of the wall that a breach lies in.
class PieceChooser {
public:
    struct Piece {
        /// In metres of walking. The lowest is best.
        Fixed score;
        AgentView face;
    };

    PieceChooser(const DecisionContext& self, Vec2x breach, const Footprint& blocker, FootprintId last)
        : self_(self), breach_(breach), inward_(unit(blocker.nearestTo(breach) - breach)), last_(last) {}

    void consider(const Footprint& footprint) {
        // Metres by which a piece may stand off the wall's line, and more for each metre along it, so that
        // the wall may curve. A house outside the wall is not part of it.
        constexpr Fixed offLine = 2;
        constexpr Fixed curve = 0.3;

        const Vec2x offset = footprint.nearestTo(breach_) - breach_;
        const Fixed aside = length(offset);
        if (aside > widestSpread || abs(dot(offset, inward_)) > self_.body.radius + offLine + aside * curve ||
            !footprint.canBeBrokenBy(self_.body.team) ||
            !footprint.obstructs(self_.body.position.z, self_.battle.bodyOf(self_.body))) {
            return;
        }
        const AgentView* structure = self_.battle.structureWith(footprint.id);
        const AgentView face = structure != nullptr
                                   ? faceOf(self_.battle, *structure, self_.body.position)
                                   : faceOfGate(self_.battle, gateOf(footprint.id), self_.body);
        const Fixed queue = structure != nullptr ? queueAt(self_, *structure) * queueWeight : Fixed{};
        pieces_.push_back(
            {addLengths(self_.gapTo(face) + aside * 0.5 + queue - (footprint.id == last_ ? loyalty : Fixed{}),
                        timeToBreak(footprint)),
             face});
    }

    /// The best that it can get at.
    const Piece* best() {
        constexpr std::size_t mostTries = 3;
        std::ranges::stable_sort(pieces_, {}, &Piece::score);
        for (const Piece& piece : std::span(pieces_.data(), std::min(pieces_.size(), mostTries))) {
            if (hasLineOfFire(self_.battle, self_.body, piece.face) &&
                (self_.gapTo(piece.face) <= self_.archetype.weapon->range ||
                 self_.wayIsClear(placeBefore(piece.face, self_.body)))) {
                return &piece;
            }
        }
        return nullptr;
    }

private:
    /// Metres that its present piece is favoured by, so that it does not waver between two.
    static constexpr Fixed loyalty = 1.5;
    /// Each metre of queue counts as this many of walking. With less, a horde piles up at one piece.
    static constexpr Fixed queueWeight = 4;

    /// A route's toll is for a lone pair of attackers. Here more will help, so it counts for less.
    Fixed timeToBreak(const Footprint& footprint) const {
        constexpr Fixed share = 0.25;
        const Cost toll = self_.nav != nullptr
                              ? self_.battle.navigator.partyOf({self_.nav->profile, self_.body.team, true})
                                    .tollOf(footprint)
                              : 0;
        return Fixed::saturated(std::int64_t{toll} * Fixed::one / costOf(1, 1)) * share;
    }

    const DecisionContext& self_;
    Vec2x breach_;
    Vec2x inward_;
    FootprintId last_;
    boost::container::small_vector<Piece, 16> pieces_;
};

} // namespace

bool mayBreach(const DecisionContext& self) {
    const Task task = self.brain.task;
    return self.battle.rules.hasBreakables && self.archetype.weapon && self.mobile &&
           self.archetype.body.stance != Stance::Airborne &&
           (task == Task::Attack ||
            (self.archetype.senses.picksTargets && self.brain.stance != CombatStance::HoldFire &&
             (task == Task::AttackMove || task == Task::Patrol || task == Task::Follow)));
}

Fixed queueAt(const DecisionContext& self, const AgentView& structure) {
    constexpr int mostCounted = 100;
    constexpr Fixed deepestPlace = 10;
    const std::uint32_t row = self.battle.agentIndex.rowOf(structure);
    const int others = self.battle.tracker.pursuers()[row] - (structure.entity == self.brain.target ? 1 : 0);
    const Fixed depthOfOne = min(self.body.radius * self.body.radius * 2 / structure.radius, deepestPlace);
    return self.archetype.weapon->shoots() ? Fixed{}
                                           : depthOfOne * Fixed::fromInt(std::clamp(others, 0, mostCounted));
}

Vec3x routeGoalFor(const DecisionContext& self, const AgentView& target) {
    if (!target.hasFootprint()) {
        return target.position;
    }
    // All who are ordered against a structure share a field into it. Any other route has to end on this side.
    const AgentView* structure = self.battle.structureWith(target.footprint);
    return structure != nullptr && self.brain.task == Task::Attack && mayBreach(self)
               ? structure->position
               : placeBefore(target, self.body);
}

bool takeBlocker(const DecisionContext& self, Vec3x goal, FootprintId last) {
    Brain& brain = self.brain;
    const Breach breach = mayBreach(self) ? breachAhead(self, goal) : Breach{};
    if (!breach || wideSquare(breach.at - self.body.position.xy()) >
                       wideSquare(max(engageDistance, self.archetype.weapon->range + 2))) {
        return false;
    }
    const FootprintLayer& footprints = self.battle.world.footprints();
    const Box2x around = Box2x{breach.at, breach.at}.grown(widestSpread);
    const Footprint* blocker = nullptr;
    footprints.forEachIn(around, [&](const SharedFootprint& each) {
        blocker = each->id == breach.blocker ? each.get() : blocker;
    });
    const AgentView* ordered =
        brain.task == Task::Attack ? self.battle.agentIndex.find(brain.target) : nullptr;
    if (blocker == nullptr || !blocker->canBeBrokenBy(self.body.team) ||
        (ordered != nullptr && ordered->footprint == blocker->id)) {
        return false;
    }

    PieceChooser chooser(self, breach.at, *blocker, last);
    // It stays on a piece that it can strike.
    footprints.forEachIn(around, [&](const SharedFootprint& each) {
        if (each->id == last) {
            chooser.consider(*each);
        }
    });
    const PieceChooser::Piece* piece = chooser.best();
    if (piece == nullptr || self.gapTo(piece->face) > self.archetype.weapon->range) {
        footprints.forEachIn(around, [&](const SharedFootprint& each) {
            if (each->id != last) {
                chooser.consider(*each);
            }
        });
        piece = chooser.best();
    }
    if (piece != nullptr) {
        brain.target = piece->face.entity;
        brain.gate = gateOf(piece->face.footprint);
        brain.contact = Contact::Seen;
        brain.targetClear = true;
        brain.breaching = true;
    }
    return piece != nullptr;
}

} // namespace muster
