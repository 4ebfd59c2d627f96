// The encounter cache: all that the traffic rules and solvers ask about each neighbour, worked out once.
#if defined(MUSTER_ENCOUNTERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_ENCOUNTERS_INL_H
#undef MUSTER_ENCOUNTERS_INL_H
#else
#define MUSTER_ENCOUNTERS_INL_H
#endif

#include "core/movement/avoidance/neighbor_search-inl.h"
#include "core/movement/block_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// The agent itself, as section 7 reads it.
template <Number Real>
struct Self {
    LaneVec<Real> position;
    LaneVec<Real> velocity;
    /// Its velocity as its neighbours read it, so that both agents of a pair can work out the same thing.
    LaneVec<Real> snapshotVelocity;

    /// The direction of its route.
    LaneVec<Real> direction;
    Lanes<Real> speed;
    Lanes<Real> topSpeed;
    Lanes<Real> distanceLeft;
    Lanes<Real> radius;
    Lanes<Real> weight;
    Lanes<Real> signal;
    Lanes<Real> pressure;
    IntLanes goal;
    IntLanes id;
    IntLanes rank;
    Mask steers;
    Mask moving;
};

/// One neighbour. Where `exists` is clear the numbers mean nothing, except that `nearness` and `touch` are
/// zero.
template <Number Real>
struct Encounter {
    Mask exists;
    Mask moving;
    Mask sameGoal;
    /// Its remaining route is long enough to get here.
    Mask reachesUs;
    /// It has less of its route left than we have.
    Mask furtherOn;
    /// It is within braking distance, so the solver heeds it as well as the traffic rules.
    Mask inSolverRange;
    /// No rule or solver steers us round it, because we mean to reach it. Section 8 still stops us.
    Mask ignored;
    /// It is in our way, and no push will move it.
    Mask immovable;
    IntLanes rank;
    IntLanes id;

    /// The unit vector to it.
    LaneVec<Real> toward;
    Lanes<Real> distance;
    Lanes<Real> radius;
    /// The two avoidance radii along `toward`, and what they leave of the distance.
    Lanes<Real> summedRadii;
    Lanes<Real> gap;
    Lanes<Real> colliderGap;
    /// Both grow from 0 to 1 as the gap closes: one across the view, and one across the pressure range.
    Lanes<Real> nearness;
    Lanes<Real> touch;

    LaneVec<Real> velocity;
    LaneVec<Real> wantedDirection;
    Lanes<Real> wantedSpeed;
    Lanes<Real> signal;
    Lanes<Real> pressure;
    Lanes<Real> room;

    /// The cosine between the two wanted directions.
    Lanes<Real> alignment;
    /// The cosine between our direction and the way to it, and between its direction and the way to us.
    Lanes<Real> ahead;
    Lanes<Real> approach;
    /// Sines: positive when it is left of our route, and when we are right of its route.
    Lanes<Real> side;
    Lanes<Real> ourSide;
    /// Our share of the avoiding, from 0 to 1. Traffic rules, solvers and collision all read this one number.
    Lanes<Real> yield;

    HWY_INLINE Mask is(Rank wanted) const { return exists & rank.equals(indexOf(wanted)); }
    HWY_INLINE Mask standsFirm() const { return immovable & !moving; }

    /// Whether going straight on that way would lead into it.
    HWY_INLINE Mask liesAlong(LaneVec<Real> way) const {
        return (dot(way, toward) > 0) & (abs(cross(way, toward)) * distance < summedRadii);
    }

    /// A manoeuvre is full size between equals, and smaller for the agent that yields less.
    HWY_INLINE Lanes<Real> manoeuvreSize() const { return min(yield * 2, 1); }
};

/// Nearest first.
template <Number Real>
struct Encounters {
    std::array<Encounter<Real>, maxNeighbors> all;
    int count = 0;
    // From `summarize`. They let a rule pass over neighbours that could change nothing in any lane.
    /// Beyond this many, none touches.
    int touchingCount = 0;
    bool anyStands = false;
    bool anyImmovable = false;
    /// One gives way, or has no room for us to pass it.
    bool anyHemmedIn = false;
    Lanes<Real> largestRadius;

    std::span<const Encounter<Real>> touching() const { return std::span(all).first(touchingCount); }
    const Encounter<Real>* begin() const { return all.data(); }
    const Encounter<Real>* end() const { return all.data() + count; }
};

template <Number Real>
HWY_INLINE Self<Real> loadSelf(const Block<Real>& block, const Snapshot<Real>& snapshot) {
    using Record = NeighborRecord<Real>;
    const RecordLanes own(snapshot.neighborRecords(), block.slots);
    return {.position = own[&Record::position],
            .velocity = load(block.velocity),
            .snapshotVelocity = own[&Record::velocity],
            .direction = load(block.direction),
            .speed = load(block.speed),
            .topSpeed = load(block.topSpeed),
            .distanceLeft = load(block.distanceLeft),
            .radius = own[&Record::radius],
            .weight = own[&Record::weight],
            .signal = own[&Record::signal],
            .pressure = own[&Record::pressure],
            .goal = own[&Record::goal],
            .id = own[&Record::id],
            .rank = own[&Record::rank],
            .steers = steers(block),
            .moving = load(block.speed) > 0};
}

/// Two agents on one point see each other in opposite directions, which come from a hash of their ids.
template <Number Real>
HWY_INLINE LaneVec<Real> partingDirection(IntLanes self, IntLanes other) {
    // Fibonacci hashing: 2^32 divided by the golden ratio.
    constexpr auto multiplier = std::bit_cast<std::int32_t>(0x9E3779B1U);
    // With this bit set in y, the vector is long enough to have a direction.
    constexpr std::int32_t neverShort = 0x100;
    const IntVector bits = ((self + other + 1) * multiplier).raw;
    const IntLanes x(hn::ShiftRight<16>(bits));
    const IntLanes y(hn::Or(hn::ShiftRight<16>(hn::ShiftLeft<14>(bits)), hn::Set(IntTag{}, neverShort)));
    const LaneVec<Real> direction =
        unit(LaneVec<Real>{fromSixteenBitFraction<Real>(x), fromSixteenBitFraction<Real>(y)});
    return select(self < other, direction, -direction);
}

/// The radius along the unit vector `line` of the ellipses in `slots`.
template <Number Real>
HWY_INLINE Lanes<Real> ellipseRadius(const Snapshot<Real>& snapshot, const LaneArray<SnapshotSlot>& slots,
                                     LaneVec<Real> line) {
    const RecordLanes ellipse(snapshot.ellipses(), slots);
    const LaneVec<Real> heading = ellipse[&Ellipse<Real>::heading];
    const Lanes<Real> length = ellipse[&Ellipse<Real>::length];
    const Lanes<Real> width = ellipse[&Ellipse<Real>::width];
    const Lanes<Real> stretch = hypotenuse(dot(heading, line), cross(heading, line) * (length / width));
    return select(length.equals(width), length, length / max(stretch, negligibleLength));
}

template <Number Real>
HWY_INLINE void locateNeighbor(Encounter<Real>& other, const Self<Real>& self, const Snapshot<Real>& snapshot,
                               const LaneArray<SnapshotSlot>& slots) {
    using Record = NeighborRecord<Real>;
    const RecordLanes record(snapshot.neighborRecords(), slots);
    const LaneVec<Real> offset = record[&Record::position] - self.position;
    other.velocity = record[&Record::velocity];
    other.distance = length(offset);
    other.toward = offset / max(other.distance, negligibleLength);
}

/// Copies in the rest of the neighbour's record.
template <Number Real>
HWY_INLINE void readNeighbor(Encounter<Real>& other, const Self<Real>& self, IntLanes ignoredId, Mask rams,
                             const Snapshot<Real>& snapshot, const LaneArray<SnapshotSlot>& slots) {
    using Record = NeighborRecord<Real>;
    const RecordLanes record(snapshot.neighborRecords(), slots);
    other.wantedDirection = record[&Record::wantedDirection];
    other.wantedSpeed = record[&Record::wantedSpeed];
    other.radius = record[&Record::radius];
    other.signal = record[&Record::signal];
    other.pressure = record[&Record::pressure];
    other.rank = record[&Record::rank];
    other.id = record[&Record::id];
    other.room = record[&Record::room];

    other.moving = other.exists & (other.wantedSpeed > 0);
    other.summedRadii = self.radius + other.radius;
    other.colliderGap = select(other.exists, other.distance - other.summedRadii, farAway);
    other.sameGoal =
        other.exists & record[&Record::goal].equals(self.goal) & !self.goal.equals(indexOf(GoalKey::None));
    other.reachesUs = record[&Record::distanceLeft] > other.colliderGap;
    other.furtherOn = record[&Record::distanceLeft] < self.distanceLeft;
    other.ignored = other.id.equals(ignoredId) | rams;

    const Mask yieldsNothing = other.is(Rank::Holding) | other.is(Rank::Unyielding);
    const Lanes<Real> weight = record[&Record::weight];
    other.immovable = yieldsNothing & !other.ignored;
    other.yield = select(yieldsNothing, Lanes<Real>(1), weight / (weight + self.weight));
    // One that rams is not held up by a lighter body that is pinned against the next.
    other.yield = where(!(rams & (other.yield < 0.5)), other.yield);

    const Mask coincident = other.exists & (other.distance < negligibleLength);
    if (any(coincident)) {
        other.toward = select(coincident, partingDirection<Real>(self.id, other.id), other.toward);
    }
}

/// An agent at rest is only being jostled, so it counts as still. A player counts as going where it steers.
template <Number Real>
HWY_INLINE LaneVec<Real> expectedVelocity(const Encounter<Real>& other) {
    const LaneVec<Real> actual = where(!(other.is(Rank::Resting) | other.is(Rank::Waiting)), other.velocity);
    return select(other.is(Rank::Leading), other.wantedDirection * other.wantedSpeed, actual);
}

/// The agent that closes a gap gets most of it, so that a file can follow closely. Both agents work out the
/// same split from the snapshot, so their shares add up to 1.
template <Number Real>
HWY_INLINE Lanes<Real> shareOfGap(Lanes<Real> ourApproach, Lanes<Real> theirApproach) {
    // Metres a second that each is credited with. With less, an agent that stands gets no room to start; with
    // more, the split tends to half each.
    constexpr double leastApproach = 0.1;
    const Lanes<Real> ours = max(ourApproach, 0) + leastApproach;
    return ours / (ours + max(theirApproach, 0) + leastApproach);
}

template <Number Real>
HWY_INLINE void storeContact(ContactColumns<Real>& contact, const Encounter<Real>& other,
                             const Self<Real>& self, Real timeStep) {
    const Lanes<Real> retreat = dot(other.velocity, other.toward);
    store(contact.toward, other.toward);
    store(contact.gap, other.colliderGap);
    store(contact.summedRadii, other.summedRadii);
    store(contact.retreat, retreat * timeStep);
    store(contact.yield, other.yield);
    store(contact.gapShare, shareOfGap(dot(self.snapshotVelocity, other.toward), -retreat));
}

template <Number Real>
HWY_INLINE void measureAngles(Encounter<Real>& other, const Self<Real>& self) {
    other.alignment = dot(other.wantedDirection, self.direction);
    other.ahead = dot(other.toward, self.direction);
    other.approach = -dot(other.wantedDirection, other.toward);
    other.side = cross(self.direction, other.toward);
    other.ourSide = cross(other.wantedDirection, other.toward);
}

template <Number Real>
HWY_INLINE void summarize(Encounters<Real>& encounters, const Self<Real>& self) {
    Mask stands = Mask::none();
    Mask immovable = Mask::none();
    Mask hemmedIn = Mask::none();
    Lanes<Real> largestRadius = 0;
    int touching = 0;
    for (int nth = 0; nth < encounters.count; ++nth) {
        const Encounter<Real>& other = encounters.all[nth];
        touching = any(other.touch > 0) ? nth + 1 : touching;
        stands = stands | (other.exists & !other.moving);
        immovable = immovable | other.immovable;
        hemmedIn = hemmedIn | (other.room < self.radius * 2) | other.rank.equals(indexOf(Rank::GivingWay));
        largestRadius = max(largestRadius, other.radius);
    }
    encounters.touchingCount = touching;
    encounters.anyStands = any(stands);
    encounters.anyImmovable = any(immovable);
    encounters.anyHemmedIn = any(hemmedIn);
    encounters.largestRadius = largestRadius;
}

/// Those whom a neighbour affects only by moving or by touching them: no rule or solver has work for the
/// rest.
template <Number Real>
HWY_INLINE Mask arePassive(const Block<Real>& block, const Self<Real>& self) {
    const Mask stands = (!self.moving) & !isUnderWay(block);
    if (!any(stands)) {
        return stands;
    }
    return stands & isZero(self.velocity) & isZero(self.snapshotVelocity) & self.steers &
           is(block.locomotion, Locomotion::Feet) & load(block.crowdRadius).equals(0) &
           self.signal.equals(0) & !has(block.flags, MoveFlag::MayCoast) &
           !setting(block, &CrowdSettings<Real>::solver).equals(indexOf(Solver::ForceField));
}

/// The widest gap across which one who is still can press on it, or limit a step that it is pushed to take.
/// Each of such a pair has half the gap.
template <Number Real>
HWY_INLINE Lanes<Real> touchingGap(const Block<Real>& block, const Self<Real>& self, Real timeStep) {
    return max(setting(block, &CrowdSettings<Real>::pressureRange),
               self.topSpeed * timeStep * (pushedSpeedFactor * 2));
}

/// Also leaves in the block the contacts that sections 8 and 9 read. Where all is still round the `passive`,
/// it leaves out the neighbours that could change nothing for them.
template <Number Real>
void gatherEncounters(Encounters<Real>& encounters, Block<Real>& block, const Self<Real>& self,
                      const Snapshot<Real>& snapshot, Real timeStep, Mask passive) {
    // The share of the search's range at which `nearness` reaches zero. Nearer to 1, a rule would jump as a
    // neighbour comes into range; lower, the rules act late.
    constexpr double viewShare = 0.75;
    using Settings = CrowdSettings<Real>;
    const Lanes<Real> range = setting(block, &Settings::range);
    NeighborSearch search(snapshot, block.slots, asFloat(range));
    if (any(passive)) {
        search.leaveOutStill(passive, asFloat(touchingGap(block, self, timeStep)), snapshot.largestRadius());
    }
    search.run(snapshot);
    std::array<LaneArray<SnapshotSlot>, maxNeighbors> slots;
    const IntLanes wanted = where(occupied(block), setting(block, &Settings::neighbors));
    int count = 0;
    for (int nth = 0; nth < maxNeighbors; ++nth) {
        store(slots[nth], search.slot(nth));
        encounters.all[nth].exists = search.found(nth) & (wanted > nth);
        count += static_cast<int>(any(encounters.all[nth].exists));
    }
    // A short loop of its own, so that the CPU overlaps the neighbours' cache misses, roots and divisions.
    for (int nth = 0; nth < count; ++nth) {
        locateNeighbor(encounters.all[nth], self, snapshot, slots[nth]);
    }

    const Lanes<Real> perView = Lanes<Real>(1 / viewShare) / range;
    const Lanes<Real> perPressureRange = Lanes<Real>(1) / setting(block, &Settings::pressureRange);
    const Lanes<Real> horizon = setting(block, &Settings::horizon);
    const Lanes<Real> ownReach = setting(block, &Settings::brakingDistance) + self.topSpeed * horizon;
    for (int nth = 0; nth < count; ++nth) {
        Encounter<Real>& other = encounters.all[nth];
        readNeighbor(other, self, load(block.ignoredId), has(block.flags, MoveFlag::Rams), snapshot,
                     slots[nth]);
        storeContact(block.contactColumns[nth], other, self, timeStep);
        if (!snapshot.ellipses().empty()) {
            other.summedRadii = ellipseRadius(snapshot, block.slots, other.toward) +
                                ellipseRadius(snapshot, slots[nth], other.toward);
        }
        other.gap = select(other.exists, other.distance - other.summedRadii, farAway);
        other.nearness = where(!other.ignored, saturate(oneMinus(other.gap * perView)));
        other.touch = saturate(oneMinus(other.gap * perPressureRange));
        other.velocity = expectedVelocity(other);
        other.inSolverRange = other.exists & !other.ignored &
                              (other.gap < ownReach + max(-dot(other.velocity, other.toward), 0) * horizon);
        measureAngles(other, self);
    }
    encounters.count = count;
    block.contactCount = count;
    summarize(encounters, self);
}

template <Number Real>
EncounterRecord recordOf(const Encounter<Real>& other, const Self<Real>& self) {
    return {.agent = static_cast<AgentId>(other.id.first()),
            .rank = static_cast<Rank>(other.rank.first()),
            .position = recorded(self.position) + recorded(other.toward) * recorded(other.distance),
            .velocity = recorded(other.velocity),
            .radius = recorded(other.radius),
            .distance = recorded(other.distance),
            .gap = recorded(other.colliderGap),
            .ellipseGap = recorded(other.gap),
            .alignment = recorded(other.alignment),
            .approach = recorded(other.approach),
            .ahead = recorded(other.ahead),
            .side = recorded(other.side),
            .ourSide = recorded(other.ourSide),
            .sameGoal = recorded(other.sameGoal),
            .reachesUs = recorded(other.reachesUs),
            .ignored = recorded(other.ignored),
            .solved = recorded(other.inSolverRange),
            .yield = recorded(other.yield),
            .moving = recorded(other.moving),
            .furtherOn = recorded(other.furtherOn),
            .immovable = recorded(other.immovable),
            .nearness = recorded(other.nearness),
            .touch = recorded(other.touch),
            .wantedVelocity = recorded(other.wantedDirection) * recorded(other.wantedSpeed),
            .signal = recorded(other.signal),
            .pressure = recorded(other.pressure),
            .room = recorded(other.room)};
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
