#include "core/behavior/line_of_fire.h"

#include "core/world/scene_queries.h"

namespace muster {
namespace {

/// An arc is tested as straight pieces, which pass at most this far beneath it.
constexpr Fixed largestSag = 0.02;
/// A face is aimed at this far in front of its footprint, or that would hide it.
constexpr Fixed faceStandoff = 0.1;

AgentView aimedAt(const AgentView& attacker, AgentView target) {
    if (target.hasFootprint()) {
        target.position += withHeight(unit(attacker.position.xy() - target.position.xy()) * faceStandoff, 0);
    }
    return target;
}

/// Gravity gives a peak of g t² / 8. No shot leaves more steeply than 45 degrees.
Fixed peakOfArc(const BattleContext& battle, const Weapon& weapon, Vec3x from, Vec3x to) {
    // Any longer flight is at the steepest already.
    constexpr Fixed longestFlight = 150;
    const Fixed seconds =
        min(Fixed::saturated(flightTime(weapon, from, to).raw() / battle.rules.scenario.sim.tickRate),
            longestFlight);
    const std::int64_t drop = std::int64_t{(seconds * seconds).raw()} * battle.rules.gravity.raw();
    return min(Fixed::saturated(drop / 8 / Fixed::one), length(to - from) * 0.25);
}

bool isClear(const BattleContext& battle, const Trajectory& trajectory, FootprintId own) {
    if (battle.world.passesOverAll(trajectory.from, trajectory.to)) {
        return true;
    }
    const int pieces = sqrt(trajectory.peak / largestSag).floor() + 1;
    Vec3x start = trajectory.from;
    for (int piece = 1; piece <= pieces; ++piece) {
        const Vec3x end = trajectory.at(Fraction::of(piece, pieces));
        if (!battle.world.isClear(start, end, own)) {
            return false;
        }
        start = end;
    }
    return true;
}

} // namespace

bool hasLineOfSight(const BattleContext& battle, const AgentView& viewer, const AgentView& seen) {
    return battle.world.isClear(viewer.eye(), seen.hasFootprint() ? aimedAt(viewer, seen).eye() : seen.eye(),
                                viewer.footprint);
}

bool isExposedTo(const World& world, Vec3x point, const AgentView& body) {
    if (body.hasFootprint()) {
        // The line stops short, since the face may touch the wall beside it.
        return world.isClear(
            point, body.position + withHeight(limitLength(point.xy() - body.position.xy(), faceStandoff), 0),
            body.footprint);
    }
    return world.isClear(point, body.centre()) || world.isClear(point, body.eye());
}

bool hasLineOfFire(const BattleContext& battle, const AgentView& attacker, const AgentView& target) {
    return hasLineOfSight(battle, attacker, target) ||
           findTrajectory(battle, *battle.rules.of(attacker.archetype).weapon, attacker, target).has_value();
}

std::optional<Trajectory> findTrajectory(const BattleContext& battle, const Weapon& weapon,
                                         const AgentView& attacker, const AgentView& target) {
    const AgentView mark = aimedAt(attacker, target);
    const Vec3x from = attacker.eye();
    const auto clearWith = [&](Fixed peak) -> std::optional<Trajectory> {
        for (const Vec3x to : {mark.centre(), mark.eye()}) {
            if (const Trajectory trajectory{from, to, peak};
                isClear(battle, trajectory, attacker.footprint)) {
                return trajectory;
            }
        }
        return std::nullopt;
    };
    const std::optional<Trajectory> lobbed =
        weapon.shoots() ? clearWith(peakOfArc(battle, weapon, from, mark.centre())) : std::nullopt;
    return lobbed ? lobbed : clearWith(0);
}

FineTick flightTime(const Weapon& weapon, Vec3x from, Vec3x to) {
    return FineTick::fromRaw(std::int64_t{length(to - from).raw()} * Fixed::one / weapon.flightSpeed.raw());
}

} // namespace muster
