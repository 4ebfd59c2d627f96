// The traffic rules that turn a mover off its route. Each reads the encounter cache and gives a bias: a
// vector, up to about 1 long before its strength scales it, that is added to the route's unit direction.
//
// The two switches at the end must name every rule. CONTRIBUTING.md says how to add one.
#if defined(MUSTER_TRAFFIC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_TRAFFIC_INL_H
#undef MUSTER_TRAFFIC_INL_H
#else
#define MUSTER_TRAFFIC_INL_H
#endif

#include "core/movement/avoidance/go_round-inl.h"
#include "core/movement/avoidance/make_room-inl.h"
#include "core/movement/avoidance/yielding-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// What a rule may read.
template <Number Real>
struct TrafficView {
    const Block<Real>& block;
    const Self<Real>& self;
    const Encounters<Real>& encounters;
};

/// Takes a cosine to 1 within 60 degrees, and to 0 at a right angle.
template <Number Real>
HWY_INLINE Lanes<Real> wideCone(Lanes<Real> cosine) {
    return saturate(cosine * 2);
}

/// From 0 to 1: how squarely someone comes head on. Agents in front relay it, so that a whole column veers.
template <Number Real>
HWY_INLINE Lanes<Real> oncomingSignal(const Encounters<Real>& encounters) {
    // The share of a signal that each agent passes back. At 1 it would never die out; much lower, only the
    // head of a column would veer.
    constexpr double relayedShare = 0.9;
    // A cosine below which two streams cross, and do not meet. Lower, crossing squads veer far off their way;
    // higher, columns that meet at a slant do not part.
    constexpr double headOnCosine = 0.8;
    Lanes<Real> signal = 0;
    for (const Encounter<Real>& other : encounters) {
        const Lanes<Real> seen = saturate((-other.alignment - headOnCosine) * (1 / (1 - headOnCosine))) *
                                 saturate(other.ahead) * other.nearness * other.manoeuvreSize();
        const Lanes<Real> relayed =
            other.signal * relayedShare * wideCone(other.alignment) * wideCone(other.ahead);
        signal =
            max(signal, where(other.moving, max(where(other.reachesUs & !other.sameGoal, seen), relayed)));
    }
    return signal;
}

/// Keep right: bears right as far as the oncoming signal says, until it has drifted `maxDrift` off its route.
template <Number Real>
HWY_INLINE Lanes<Real> keepRight(const TrafficView<Real>& view) {
    // Metres before `maxDrift` over which it fades. Shorter, it weaves at the limit; longer, it weakens
    // early.
    constexpr double fadeDrift = 2;
    const Block<Real>& block = view.block;
    const Lanes<Real> driftLeft = setting(block, &CrowdSettings<Real>::maxDrift) - load(block.lateralOffset);
    // There is no use in keeping right in a passage too narrow to pass in.
    const Mask canPass = load(block.room) > view.self.radius * 2;
    return where(canPass, max(load(block.signal), 0)) * saturate(driftLeft * (1 / fadeDrift));
}

/// Jam turn: from 0 to 1, how far crossing traffic or an agent that never yields is in the way. When all who
/// are jammed by it turn right, a knot becomes a roundabout.
template <Number Real>
HWY_INLINE Lanes<Real> crossingAhead(const Encounters<Real>& encounters) {
    // One minus the cosine, about 18 degrees, at which a neighbour counts fully as crossing. Smaller, agents
    // that go our way would count; larger, streams that merge at a shallow angle would not.
    constexpr double fullCrossing = 0.05;
    Lanes<Real> crossing = 0;
    for (const Encounter<Real>& other : encounters) {
        const Mask inTheWay = (other.moving & !other.sameGoal) | other.is(Rank::Unyielding);
        const Lanes<Real> seen =
            wideCone(other.ahead) * other.nearness * saturate(oneMinus(other.alignment) * (1 / fullCrossing));
        crossing = max(crossing, where(inTheWay, seen));
    }
    return crossing;
}

/// Lane shift: the mean direction of the agents ahead that go our way.
template <Number Real>
HWY_INLINE LaneVec<Real> flowAhead(const Encounters<Real>& encounters) {
    LaneVec<Real> sum = LaneVec<Real>::zero();
    Lanes<Real> total = 0;
    for (const Encounter<Real>& other : encounters) {
        const Lanes<Real> weight =
            where(other.moving, saturate(other.alignment) * saturate(other.ahead) * other.nearness);
        sum += other.wantedDirection * weight;
        total += weight;
    }
    return sum / max(total, 1);
}

/// Flank: away from the agents within a metre ahead that rest at our goal or cannot be moved, and on in the
/// way that we already swerve. Positive is right.
template <Number Real>
HWY_INLINE Lanes<Real> flankAround(const TrafficView<Real>& view) {
    // With this gain, one touching agent 35 to 45 degrees off the route gives nearly the whole bias. Higher,
    // a latecomer zigzags between two agents; lower, it pushes straight at them.
    constexpr double gain = 2;
    if (!view.encounters.anyStands) {
        return 0;
    }
    const Self<Real>& self = view.self;
    const Lanes<Real> swerve =
        dot(self.velocity, rightOf(self.direction)) / max(self.topSpeed, crawlingSpeed);
    Lanes<Real> sum = 0;
    for (const Encounter<Real>& other : view.encounters) {
        const Mask stands = (other.sameGoal & other.is(Rank::Resting)) | other.standsFirm();
        sum += where(stands, (swerve + other.side) * saturate(other.ahead) * saturate(oneMinus(other.gap)));
    }
    return clamp(sum * gain, -1, 1);
}

/// Swing wide: away from the nearest wall when crowded, so that not all aim for a corner's inner edge.
template <Number Real>
HWY_INLINE LaneVec<Real> awayFromWall(const TrafficView<Real>& view) {
    // The touches at which it counts as fully crowded. With fewer, a pair gives up the short way round a
    // corner.
    constexpr double crowdedTouches = 2;
    if (view.block.walls().empty()) {
        return LaneVec<Real>::zero();
    }
    Lanes<Real> touches = 0;
    for (const Encounter<Real>& other : view.encounters.touching()) {
        touches += other.touch;
    }
    const WallColumns<Real>& wall = view.block.walls().front();
    const Lanes<Real> closeness = saturate(oneMinus(load(wall.gap) * (1 / wallViewDistance)));
    return load(wall.normal) * (closeness * saturate(touches * (1 / crowdedTouches)));
}

template <Number Real>
HWY_INLINE LaneVec<Real> biasOf(TrafficRule rule, const TrafficView<Real>& view, Lanes<Real> strength) {
    const LaneVec<Real> right = rightOf(view.self.direction);
    const Lanes<Real> jam = load(view.block.jam);
    switch (rule) {
    case TrafficRule::KeepRight:
        return right * (keepRight(view) * strength);
    case TrafficRule::JamTurn:
        return right * (jam * crossingAhead(view.encounters) * strength);
    case TrafficRule::Flank:
        return right * (flankAround(view) * strength);
    case TrafficRule::LaneShift:
        return flowAhead(view.encounters) * strength;
    case TrafficRule::SwingWide:
        // It fades in a jam, where it would hold two agents off the gap that both want.
        return awayFromWall(view) * (oneMinus(jam * jam) * strength);
    case TrafficRule::GiveWay:
    case TrafficRule::Queue:
    case TrafficRule::Pressure:
    case TrafficRule::Sidestep:
    case TrafficRule::GoRound:
    case TrafficRule::TimeGap:
    case TrafficRule::MakeRoom:
    case TrafficRule::Scatter:
        // These change the velocity afterwards: see sections/avoidance-inl.h.
        break;
    }
    return LaneVec<Real>::zero();
}

/// For the probe: whether a rule answers to the one neighbour that `alone` holds. The rule itself is asked,
/// so there is no second copy of its conditions.
template <Number Real>
bool isCauseOf(TrafficRule rule, const TrafficView<Real>& alone, std::int32_t idShuffle) {
    const Encounter<Real>& other = alone.encounters.all.front();
    switch (rule) {
    case TrafficRule::KeepRight:
        return recorded(oncomingSignal(alone.encounters)) > 0;
    case TrafficRule::JamTurn:
        return recorded(crossingAhead(alone.encounters)) > 0;
    case TrafficRule::Flank:
        return recorded(flankAround(alone)) != 0;
    case TrafficRule::LaneShift:
        return recorded(flowAhead(alone.encounters)) != Vec2d{};
    case TrafficRule::SwingWide:
    case TrafficRule::Pressure:
        return recorded(other.touch) > 0;
    case TrafficRule::GiveWay:
        return recorded(
            giveWay(alone.self, alone.encounters, load(alone.block.room), other.exists, idShuffle).active);
    case TrafficRule::Queue:
        return recorded(other.touch * lead(other)) > 0;
    case TrafficRule::GoRound:
        return recorded(standsFirmNearby(other));
    case TrafficRule::TimeGap:
        return recorded(speedBehind(alone.encounters, load(alone.block.wantedDirection),
                                    ruleStrength(alone.block, rule)) < alone.self.speed);
    case TrafficRule::MakeRoom:
        return recorded(awayFromCall(alone.self, alone.encounters)) != Vec2d{};
    case TrafficRule::Scatter:
        return recorded(other.colliderGap) < 0;
    case TrafficRule::Sidestep: {
        NullProbe unseen;
        return recorded(stepAside(alone.block, alone.self, alone.encounters, Lanes<Real>(0), unseen)) !=
               Vec2d{};
    }
    }
    return false;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
