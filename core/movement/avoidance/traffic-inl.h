// The traffic rules that turn a mover off its path. Each reads only the encounter cache, and returns a lean
// of about 0 to 1 that the archetype's strength then scales.
#if defined(MUSTER_TRAFFIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_TRAFFIC_INL_H
#undef MUSTER_TRAFFIC_INL_H
#else
#define MUSTER_TRAFFIC_INL_H
#endif

#include "core/movement/avoidance/encounters-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// A manoeuvre is full size between equals, and smaller for the one that yields less.
template <Number Real>
HWY_INLINE Lanes<Real> duty(const Encounter<Real>& other) {
    return min(other.yield * 2, 1);
}

/// Keep right: strong when someone comes head on. Those in front relay it, so that a whole column veers as
/// one.
template <Number Real>
HWY_INLINE Lanes<Real> oncomingSignal(const Encounters<Real>& encounters) {
    Lanes<Real> signal = 0;
    for (const Encounter<Real>& other : encounters) {
        const Lanes<Real> seen =
            saturate(-other.alignment) * saturate(other.ahead) * other.near * duty(other);
        const Lanes<Real> relayed =
            other.signal * 0.9 * saturate(other.alignment * 2) * saturate(other.ahead * 2);
        signal =
            max(signal, where(other.moving, max(where(other.reachesUs & !other.sameGoal, seen), relayed)));
    }
    return signal;
}

/// Jam turn: whether crossing traffic, or one who never yields, stands in the way. When all turn right, a
/// knot becomes a roundabout.
template <Number Real>
HWY_INLINE Lanes<Real> crossingAhead(const Encounters<Real>& encounters) {
    Lanes<Real> crossing = 0;
    for (const Encounter<Real>& other : encounters) {
        const Mask inTheWay = (other.moving & !other.sameGoal) | other.is(Rank::Unyielding);
        const Lanes<Real> seen =
            saturate(other.ahead * 2) * other.near * saturate(oneMinus(other.alignment) * 20);
        crossing = max(crossing, where(inTheWay, seen));
    }
    return crossing;
}

/// Lane shift: the mean direction of those ahead who go our way.
template <Number Real>
HWY_INLINE LaneVec<Real> laneAhead(const Encounters<Real>& encounters) {
    LaneVec<Real> sum = LaneVec<Real>::zero();
    Lanes<Real> total = 0;
    for (const Encounter<Real>& other : encounters) {
        const Lanes<Real> weight =
            where(other.moving, saturate(other.alignment) * saturate(other.ahead) * other.near);
        sum += other.wantedDirection * weight;
        total += weight;
    }
    return sum / max(total, 1);
}

/// Flank: away from those ahead who stand at our goal or yield nothing, and on in the way we already
/// swerve. Positive is right.
template <Number Real>
HWY_INLINE Lanes<Real> flankAround(const Encounters<Real>& encounters, const Self<Real>& self) {
    const Lanes<Real> swerve = dot(self.velocity, rightOf(self.direction)) / max(self.topSpeed, 0.1);
    Lanes<Real> sum = 0;
    for (const Encounter<Real>& other : encounters) {
        const Mask stands = (other.sameGoal & other.is(Rank::Resting)) | (other.immovable & !other.moving);
        if (any(stands)) {
            sum +=
                where(stands, (swerve + other.side) * saturate(other.ahead) * saturate(oneMinus(other.gap)));
        }
    }
    return clamp(sum * 2, -1, 1);
}

/// Swing wide: away from the nearest wall when crowded, so that not all aim for a corner's inner edge.
template <Number Real>
HWY_INLINE LaneVec<Real> awayFromWall(Pack<Real> pack, const Encounters<Real>& encounters) {
    if (pack.block.wallCount == 0) {
        return LaneVec<Real>::zero();
    }
    Lanes<Real> crowd = 0;
    for (const Encounter<Real>& other : encounters) {
        crowd += other.touch;
    }
    const WallArrays<Real>& wall = pack.block.walls.front();
    return pack[wall.normal] * (saturate(oneMinus(pack[wall.gap] * 0.5)) * saturate(crowd * 0.5));
}

template <Number Real, typename Probe>
HWY_INLINE void noteRule(Probe& probe, TrafficRule rule, const LaneVec<Real>& before,
                         const LaneVec<Real>& after) {
    probe.note([&](MoveRecord& record) {
        if (length(shown(after) - shown(before)) > negligibleLength) {
            record.avoidance.rules.push_back({rule, shown(after)});
        }
    });
}

/// The path's direction, leaned by one rule after another.
template <Number Real, typename Probe>
struct Leaning {
    const Self<Real>& self;
    Probe& probe;
    LaneVec<Real> sum;
    /// Rules fade out near the goal, or they would carry the agent past it.
    Lanes<Real> fade;

    HWY_INLINE void add(TrafficRule rule, LaneVec<Real> lean) {
        const LaneVec<Real> leaned = sum + lean * fade;
        if constexpr (Probe::records) {
            noteRule(probe, rule, unit(sum) * self.speed, unit(leaned) * self.speed);
        }
        sum = leaned;
    }
};

/// The unit direction that a mover wants once it has looked at the traffic.
template <Number Real, typename Probe>
HWY_INLINE LaneVec<Real> directionInTraffic(Pack<Real> pack, const Self<Real>& self,
                                            const Encounters<Real>& encounters, Lanes<Real> signal,
                                            Lanes<Real> jam, Probe& probe) {
    using Settings = CrowdSettings<Real>;
    const LaneVec<Real> right = rightOf(self.direction);
    const Lanes<Real> leeway =
        saturate((pack.setting(&Settings::maxDrift) - pack[pack.block.lateralOffset]) * 0.5);
    const Lanes<Real> fade = where(self.moving & self.steers, saturate(self.distanceLeft * (1.0 / 3)));
    Leaning<Real, Probe> leaning{self, probe, self.direction, fade};
    leaning.add(TrafficRule::KeepRight, right * (signal * leeway * pack.setting(&Settings::keepRight)));
    leaning.add(TrafficRule::JamTurn,
                right * (jam * crossingAhead(encounters) * pack.setting(&Settings::jamTurn)));
    leaning.add(TrafficRule::Flank, right * (flankAround(encounters, self) * pack.setting(&Settings::flank)));
    leaning.add(TrafficRule::LaneShift, laneAhead(encounters) * pack.setting(&Settings::laneShift));
    // It fades in a jam, where it would hold two agents off the gap that both want.
    leaning.add(TrafficRule::SwingWide,
                awayFromWall(pack, encounters) * (oneMinus(jam * jam) * pack.setting(&Settings::swingWide)));
    return unit(leaning.sum);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
