// The traffic rules that change the velocity itself, to hold an agent back or move it out of the way: give
// way, time gap, queue, pressure, sidestep and scatter.
#if defined(MUSTER_YIELDING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_YIELDING_INL_H
#undef MUSTER_YIELDING_INL_H
#else
#define MUSTER_YIELDING_INL_H
#endif

#include "core/movement/avoidance/encounters-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Tells the probe of a rule that has changed the preferred velocity.
template <Number Real, typename Probe>
HWY_INLINE void noteRule(Probe& probe, TrafficRule rule, const LaneVec<Real>& before,
                         const LaneVec<Real>& after) {
    probe.note([&](MoveRecord& record) {
        if (length(recorded(after) - recorded(before)) > negligibleLength) {
            record.avoidance.rules.push_back({rule, recorded(after)});
        }
    });
}

/// Which of the pair leads: 1 if the neighbour does, -1 if we do, and 0 if it stands.
template <Number Real>
HWY_INLINE Lanes<Real> lead(const Encounter<Real>& other) {
    return where(other.moving, sign(other.ahead - other.approach));
}

/// Metres from the line that the neighbour walks along to us. Positive when we are on its right.
template <Number Real>
HWY_INLINE Lanes<Real> offsetFromItsLine(const Encounter<Real>& other) {
    return other.ourSide * other.distance;
}

/// How far we are in the neighbour's way: 1 on its line, and 0 once it would pass with `clearance` to spare.
template <Number Real>
HWY_INLINE Lanes<Real> blockageOf(const Encounter<Real>& other, Same<Lanes<Real>> clearance) {
    // Metres over which it falls to 0. Narrower, an agent dithers at the edge; wider, it leaves too slowly.
    constexpr double fadeWidth = 0.3;
    return saturate((other.summedRadii + clearance - abs(offsetFromItsLine(other))) * (1 / fadeWidth));
}

/// From 0 to 1: how fully a jam has become a stall, in which the agent queues.
template <Number Real>
HWY_INLINE Lanes<Real> stallOf(Lanes<Real> jam) {
    // The top part of jam's range over which queueing sets in. Wider, a slow crowd that still flows would
    // stop to queue; narrower, the smoothed jam takes too long to get there.
    constexpr double stallBand = 0.05;
    return saturate((jam - (1 - stallBand)) * (1 / stallBand));
}

/// Time gap: the speed that keeps it that many seconds behind whoever leads it in its lane.
template <Number Real>
HWY_INLINE Lanes<Real> speedBehind(const Encounters<Real>& encounters, LaneVec<Real> direction,
                                   Lanes<Real> seconds) {
    Lanes<Real> gap = speedLimit;
    for (const Encounter<Real>& other : encounters) {
        const Mask inLane = other.liesAlong(direction);
        gap = select(inLane & (lead(other) > 0) & (other.alignment > 0), min(gap, other.gap), gap);
    }
    // Seconds that keep the quotient within Fixed.
    constexpr double shortest = 0.01;
    return select(seconds > 0, max(gap / max(seconds, shortest), crawlingSpeed), speedLimit);
}

/// Whether it is sunk in two others, which no crush can do.
template <Number Real>
HWY_INLINE Mask isInPile(const Block<Real>& block, const Encounters<Real>& encounters) {
    // The overlap past the softness, as a share of the summed radii.
    constexpr double sunk = 0.1;
    const Encounter<Real>& second = encounters.all[1];
    if (encounters.count < 2) {
        return Mask::none();
    }
    const Lanes<Real> softness = setting(block, &CrowdSettings<Real>::softness);
    return second.exists & (second.colliderGap < -second.summedRadii * (softness + sunk));
}

/// Scatter: pushes part a pile only from its rim inward. So each walks off at a velocity of its own, as a
/// share of its top speed, and these are spread evenly over a disc.
template <Number Real>
HWY_INLINE LaneVec<Real> wayOutOfPile(IntLanes id) {
    // The R2 sequence of M. Roberts: 2^32 over the plastic number, and over its square.
    constexpr auto stepX = std::bit_cast<std::int32_t>(0xC13FA9A9U);
    constexpr auto stepY = std::bit_cast<std::int32_t>(0x91E10DA5U);
    const auto spread = [&](std::int32_t step) {
        return fromSixteenBitFraction<Real>(IntLanes(hn::ShiftRight<15>(((id + 1) * step).raw)));
    };
    const LaneVec<Real> inSquare{spread(stepX), spread(stepY)};
    return unit(inSquare) * max(abs(inSquare.x), abs(inSquare.y));
}

/// Queue and pressure, for a mover. When stalled it slows behind whoever leads it. It backs off from all that
/// it touches, and most from those that lead it or are under more pressure.
template <Number Real, typename Probe>
HWY_INLINE LaneVec<Real>
queueAndBackOff(const Block<Real>& block, const Self<Real>& self, const Encounters<Real>& encounters,
                LaneVec<Real> wanted, Lanes<Real> stall, Lanes<Real> pushSpeed, Real timeStep, Probe& probe) {
    // The share of the pressure range that a push may cross in one tick before it is damped. Higher, a packed
    // crowd vibrates; lower, it answers pressure sluggishly.
    constexpr double undampedShare = 0.55;
    // Below this yield it feels less of a touch, so that a ram is not held back by men. It is a little under
    // a mover's yield to an equal who rests.
    constexpr double fullyFeltYield = 0.2;
    using Settings = CrowdSettings<Real>;
    const Lanes<Real> queueing = stall * ruleStrength(block, TrafficRule::Queue);
    const Lanes<Real> relief = setting(block, &Settings::relief);
    Lanes<Real> heldUp = 0;
    Lanes<Real> touches = 0;
    LaneVec<Real> pressed = LaneVec<Real>::zero();
    for (const Encounter<Real>& other : encounters.touching()) {
        const Lanes<Real> leads = lead(other);
        heldUp = max(heldUp, other.touch * leads);
        touches += other.touch;
        const Lanes<Real> felt = other.touch * min(other.yield * (1 / fullyFeltYield), 1);
        pressed += other.toward * (felt * (queueing * leads + relief * (other.pressure - self.pressure) + 1));
    }
    const LaneVec<Real> queued = wanted * oneMinus(queueing * heldUp);
    const Lanes<Real> push = pushSpeed * ruleStrength(block, TrafficRule::Pressure);
    const Lanes<Real> overshoot =
        max(push * timeStep / setting(block, &Settings::pressureRange) - undampedShare, 0);
    const Lanes<Real> damping = overshoot * touches;
    const LaneVec<Real> pushed = queued - pressed * push;
    const LaneVec<Real> preferred = pushed + (self.velocity - pushed) * (damping / (damping + 1));
    if (Probe::records && recorded(self.moving & self.steers)) {
        noteRule(probe, TrafficRule::Queue, wanted, queued);
        noteRule(probe, TrafficRule::Pressure, queued, preferred);
    }
    return preferred;
}

/// Sidestep and pressure, for an agent that stands. It steps off the line of each mover that will reach it
/// within a second, and backs off from movers that touch it.
template <Number Real, typename Probe>
HWY_INLINE LaneVec<Real> stepAside(const Block<Real>& block, const Self<Real>& self,
                                   const Encounters<Real>& encounters, Lanes<Real> pushSpeed, Probe& probe) {
    // Metres that it leaves the mover. With less the mover brushes it; with more it disturbs its neighbours.
    constexpr double clearance = 0.1;
    // How hard it backs off, as a share of how hard a mover does. Higher, a mover scatters a resting crowd;
    // lower, it has to force its way through.
    constexpr double backOffShare = 0.73;
    LaneVec<Real> aside = LaneVec<Real>::zero();
    LaneVec<Real> pressed = LaneVec<Real>::zero();
    for (const Encounter<Real>& other : encounters) {
        pressed += other.toward * where(other.moving, other.touch);
        const Mask comes =
            (!self.moving) & other.moving & other.reachesUs & !other.sameGoal & (other.approach > 0);
        if (!any(comes)) {
            continue;
        }
        const Lanes<Real> soon = oneMinus(saturate(other.gap / max(other.wantedSpeed, crawlingSpeed)));
        const Lanes<Real> urgency = where(comes, blockageOf(other, clearance) * soon * other.manoeuvreSize());
        aside += rightOf(other.wantedDirection) * select(offsetFromItsLine(other) >= 0, urgency, -urgency);
    }
    const LaneVec<Real> stepped = aside * (self.topSpeed * ruleStrength(block, TrafficRule::Sidestep));
    const Lanes<Real> backOff = pushSpeed * ruleStrength(block, TrafficRule::Pressure) * backOffShare;
    const LaneVec<Real> preferred = limitLength(stepped - pressed * backOff, self.topSpeed);
    if (Probe::records && recorded(self.steers & !self.moving)) {
        noteRule(probe, TrafficRule::Sidestep, LaneVec<Real>::zero(), stepped);
        noteRule(probe, TrafficRule::Pressure, stepped, preferred);
    }
    return preferred;
}

/// The free width between the walls on its left and right.
template <Number Real>
HWY_INLINE Lanes<Real> roomBeside(const Block<Real>& block, const Self<Real>& self) {
    // A cosine: a wall within 60 degrees of straight left or right is beside it. Lower, a wall ahead would
    // count; higher, the sides of a passage that it enters at an angle would not.
    constexpr double besideCosine = 0.5;
    Lanes<Real> left = farAway;
    Lanes<Real> right = farAway;
    for (const WallColumns<Real>& wall : block.walls()) {
        const Lanes<Real> pushesRight = dot(load(wall.normal), rightOf(self.direction));
        left = select(pushesRight > besideCosine, min(left, load(wall.gap)), left);
        right = select(pushesRight < -besideCosine, min(right, load(wall.gap)), right);
    }
    return left + right;
}

template <Number Real>
struct GivingWay {
    Mask active;
    LaneVec<Real> velocity;
};

/// Give way: of two agents that meet where they cannot pass, one backs out, and so does whoever is behind it.
/// That is the one with room to step aside, else the one that yields more, else the one that the seed picks.
template <Number Real>
HWY_INLINE GivingWay<Real> giveWay(const Self<Real>& self, const Encounters<Real>& encounters,
                                   Lanes<Real> room, Mask willing, std::int32_t idShuffle) {
    // A cosine: how far ahead, and how opposed, a neighbour must be to count as oncoming. Lower, crossing
    // traffic counts; higher, a pair that meets at a bend locks.
    constexpr double oncomingCosine = 0.2;
    // A cosine and metres: an agent that backs toward us pushes us back too within these. Wider, bystanders
    // join the retreat; narrower, they block it.
    constexpr double retreatCosine = 0.5;
    constexpr double retreatGap = 1.5;
    // Metres by which it clears the other's line. With less it stops where it still blocks the passage's
    // mouth.
    constexpr double clearance = 0.4;
    // Metres: it leaves to the other's left, which is its own right, unless it is this far to the other side.
    // With less, a pair that meets head on picks its side by chance; with more, it crosses the other's path.
    constexpr double sideBias = 0.3;
    constexpr double equalYield = 0.5;

    GivingWay<Real> giving{Mask::none(), LaneVec<Real>::zero()};
    if (!encounters.anyHemmedIn && !any(room < encounters.largestRadius * 2)) {
        return giving;
    }
    const Lanes<Real> width = self.radius * 2;
    const auto shuffled = [&](IntLanes id) { return IntLanes(hn::Xor(id.raw, IntLanes(idShuffle).raw)); };
    for (const Encounter<Real>& other : encounters) {
        const Mask hemmedIn = room < other.radius * 2;
        const Mask otherHemmedIn = other.room < width;
        const Mask backsUp = other.is(Rank::GivingWay);
        if (!any(other.exists & (hemmedIn | otherHemmedIn | backsUp))) {
            continue;
        }
        const Mask weaker = (other.yield > equalYield) |
                            (other.yield.equals(equalYield) & (shuffled(other.id) < shuffled(self.id)));
        // Two who make for one door from either side of it can only queue.
        const Mask oncoming = other.moving & !backsUp & !other.sameGoal &
                              (other.alignment < -oncomingCosine) & (other.approach > 0);
        const Mask loses = oncoming & otherHemmedIn & (other.ahead > oncomingCosine) & (weaker | !hemmedIn);
        const Mask pushedBack = backsUp & other.moving & (other.ahead > retreatCosine) &
                                (other.approach > retreatCosine) & (other.gap < retreatGap);
        const Mask gives = willing & (loses | pushedBack) & !giving.active;

        const LaneVec<Real> itsRight = rightOf(other.wantedDirection);
        const LaneVec<Real> aside = select(offsetFromItsLine(other) > sideBias, itsRight, -itsRight);
        const LaneVec<Real> away = unit(other.wantedDirection + where(!hemmedIn, aside));
        giving.velocity = select(gives, away * (self.speed * blockageOf(other, clearance)), giving.velocity);
        giving.active = giving.active | gives;
    }
    return giving;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
