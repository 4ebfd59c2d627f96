// Finding a target: the nearest enemy in view that few others are after, a structure, or a fight to join.
#pragma once

#include "core/behavior/decision.h"

#include <functional>

namespace muster {

/// Where it has to get to, to strike that target.
inline Vec3x placeToReach(const DecisionContext& self, const AgentView& target) {
    return target.hasFootprint() ? placeBefore(target, self.body) : target.position;
}

class TargetSearch {
public:
    explicit TargetSearch(const DecisionContext& self);

    /// It stays on a target that it can strike, but turns from a structure to whoever comes near.
    const AgentView* targetInRange() const;

    const AgentView* enemyToStrike();
    /// For a probe: what `enemyToStrike` makes of that enemy. A search rules most out without asking why.
    CandidateRecord appraise(const AgentView& enemy) const;

    /// For one that senses through walls: an enemy that it could walk round to.
    const AgentView* enemyBehindWall();

    bool noticesEnemyWithin(Fixed radius);

    /// From any side, and from beyond its sight.
    const AgentView* attacker(ecs::Entity entity) const;

    /// Its target, if it has lost sight of that only by taking the way round, or is on its way to answer it.
    const AgentView* targetOutOfSight() const;

    /// Any enemy in range that is not doomed. The choice is by lot, since all who turn away in one tick would
    /// pick the same nearest.
    const AgentView* enemyNotDoomed() const;

    /// The nearest enemy structure in view, of the archetypes that `wanted` accepts.
    const AgentView* structureThat(const std::function<bool(const ArchetypeRules&)>& wanted) const;

    /// Only straight across open ground: a route each would cost too much, and might not exist.
    const AgentView* fightToJoin();

private:
    class Ranking;

    /// A look gives up after this many enemies have turned out to be hidden.
    static constexpr std::size_t mostHidden = 4;
    /// More pursuers than this make an enemy no less attractive.
    static constexpr int mostPursuers = PlaceEntry::mostPursuers;

    /// A structure takes long to fall, and a horde that queued at a tower would bar its own way.
    bool hasRoomAt(const AgentView& enemy, const AgentView& face) const;

    /// One that needs no sight of its target may lob a shot over what hides it.
    bool isOpenToAttack(const AgentView& enemy) const;

    const AgentView* bestThat(PlaceGrid AgentIndex::Team::* grid, Fixed radius, const auto& accepts);

    /// The lowest score wins: the gap, plus a share for each pursuer. One in range beats any that is not.
    const AgentView* best(PlaceGrid AgentIndex::Team::* grid, Fixed radius) const;

    /// How far it looks for an enemy to strike.
    Fixed searchRadius() const { return holds_ ? min(senses_.radius, range_) : senses_.radius; }
    /// How many are after the enemy in that row, apart from itself.
    int rivalsFor(std::uint32_t row) const;
    Objection objectionTo(const AgentView& enemy) const;

    bool mayEverStrike(const AgentIndex::Team& team) const;
    bool seesAllRound() const;
    Fixed tether() const;

    /// Of any of its weapons, from its height.
    bool isInRange(const AgentView& enemy) const;
    /// False for one who is too near and, if it holds, for one who stands too high for it to reach so far.
    bool suitsRange(const AgentView& enemy) const;

    bool isCandidate(const AgentView& enemy) const;

    bool inFieldOfView(const AgentView& enemy) const;

    /// For a flyer: the height gap that it will have once it has come down over that walker. The ground there
    /// is the walker's, unless it turns out to be the top of a tower.
    Fixed heightGapOver(const AgentView& enemy) const;

    bool couldEverStrike(const AgentView& enemy) const {
        return isInStrikingHeight(enemy) && isWithinLeash(enemy);
    }
    /// Always, unless one of them flies.
    bool isInStrikingHeight(const AgentView& enemy) const;
    bool isWithinLeash(const AgentView& enemy) const;

    /// Otherwise an army would stand for ever beneath the archers on a wall. A shot needs no way there.
    bool canGetAt(const AgentView& enemy) const;

    const DecisionContext& self_;
    const Senses& senses_;
    Fixed range_;
    bool holds_;
    bool leashed_;
    const AgentView* current_;
    bool joining_ = false;
    std::array<const AgentView*, mostHidden> hidden_{};
    std::size_t hiddenCount_ = 0;
};

} // namespace muster
