// The encounter cache: all that the rules and solvers ask about each neighbour, worked out once.
#if defined(MUSTER_ENCOUNTERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_ENCOUNTERS_INL_H
#undef MUSTER_ENCOUNTERS_INL_H
#else
#define MUSTER_ENCOUNTERS_INL_H
#endif

#include "core/movement/avoidance/neighbor_search-inl.h"
#include "core/movement/pack-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// The agent itself, in the frame of its path.
template <Number Real>
struct Self {
    LaneVec<Real> position;
    LaneVec<Real> velocity;
    /// As its neighbours read it, so that both of a pair can work out the same thing.
    LaneVec<Real> publishedVelocity;

    /// The path's tangent.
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
    IntLanes target;
    Mask steers;
    Mask moving;
};

/// Numbers in lanes where `exists` is clear mean nothing, but for `near` and `touch`, which are zero.
template <Number Real>
struct Encounter {
    Mask exists;
    Mask moving;
    Mask sameGoal;
    /// Its remaining path is long enough to get here.
    Mask reachesUs;
    /// It has less of its path left than we have.
    Mask furtherOn;
    /// Within braking distance, so that the solver heeds it too.
    Mask solved;
    /// Our intent ignores it, so no rule or solver steers us round it. Section 8 still stops
    /// us.
    Mask filtered;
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
    /// Both grow from 0 to 1 as the gap closes: across the view, and across the pressure range.
    Lanes<Real> near;
    Lanes<Real> touch;

    LaneVec<Real> velocity;
    LaneVec<Real> wantedDirection;
    Lanes<Real> wantedSpeed;
    Lanes<Real> signal;
    Lanes<Real> pressure;
    Lanes<Real> room;

    /// Cosines: between the two wanted directions, of ours with the way to it, and of its own with the way
    /// to us.
    Lanes<Real> alignment;
    Lanes<Real> ahead;
    Lanes<Real> approach;
    /// Sines: positive when it is left of our path, and when we are right of its path.
    Lanes<Real> side;
    Lanes<Real> ourSide;
    /// Our share of the avoiding, from 0 to 1. Manoeuvres, solvers and collision all read this one number.
    Lanes<Real> yield;

    HWY_INLINE Mask is(Rank wanted) const { return exists & rank.equals(indexOf(wanted)); }
};

/// Nearest first.
template <Number Real>
struct Encounters {
    std::array<Encounter<Real>, maxNeighbors> all;
    int count = 0;

    const Encounter<Real>* begin() const { return all.data(); }
    const Encounter<Real>* end() const { return all.data() + count; }
};

template <Number Real>
HWY_INLINE LaneVec<Real> vectorOf(IntLanes x, IntLanes y) {
    return {bitsAs<Real>(x), bitsAs<Real>(y)};
}

template <Number Real>
HWY_INLINE Self<Real> loadSelf(Pack<Real> pack, const Snapshot<Real>& snapshot) {
    using Record = NeighborRecord<Real>;
    const Record* records = snapshot.neighborRecords().data();
    const FourFields place = gatherFour(records, pack.slots(), offsetof(Record, position));
    const FourFields intent = gatherFour(records, pack.slots(), offsetof(Record, wantedDirection));
    const FourFields crowd = gatherFour(records, pack.slots(), offsetof(Record, weight));
    const FourFields names = gatherFour(records, pack.slots(), offsetof(Record, goal));
    const Block<Real>& block = pack.block;
    return {.position = vectorOf<Real>(place.a, place.b),
            .velocity = pack[block.velocity],
            .publishedVelocity = vectorOf<Real>(place.c, place.d),

            .direction = pack[block.direction],
            .speed = pack[block.speed],
            .topSpeed = pack[block.topSpeed],
            .distanceLeft = pack[block.distanceLeft],
            .radius = bitsAs<Real>(intent.d),
            .weight = bitsAs<Real>(crowd.a),
            .signal = bitsAs<Real>(crowd.b),
            .pressure = bitsAs<Real>(crowd.c),
            .goal = names.a,
            .id = names.c,
            .rank = names.b,
            .target = pack[block.target],
            .steers = pack[block.steers] > 0,
            .moving = pack[block.speed] > 0};
}

/// Two agents on one point see each other in opposite directions, drawn from their ids.
template <Number Real>
HWY_INLINE LaneVec<Real> partingDirection(IntLanes self, IntLanes other) {
    const IntVector bits = ((self + other + 1) * std::bit_cast<std::int32_t>(0x9E3779B1U)).raw;
    const IntLanes x(hn::ShiftRight<16>(bits));
    const IntLanes y(hn::Or(hn::ShiftRight<16>(hn::ShiftLeft<14>(bits)), hn::Set(IntTag{}, 0x100)));
    const LaneVec<Real> direction =
        unit(LaneVec<Real>{fromSixteenBitFraction<Real>(x), fromSixteenBitFraction<Real>(y)});
    return select(self < other, direction, -direction);
}

/// The radius along the unit vector `line` of the ellipses in `slots`.
template <Number Real>
HWY_INLINE Lanes<Real> ellipseRadius(const Snapshot<Real>& snapshot, const SnapshotSlot* slots,
                                     LaneVec<Real> line) {
    const FourFields ellipse = gatherFour(snapshot.ellipses().data(), slots, 0);
    const LaneVec<Real> heading = vectorOf<Real>(ellipse.a, ellipse.b);
    const Lanes<Real> length = bitsAs<Real>(ellipse.c);
    const Lanes<Real> width = bitsAs<Real>(ellipse.d);
    const Lanes<Real> stretch = hypotenuse(dot(heading, line), cross(heading, line) * (length / width));
    return select(length.equals(width), length, length / max(stretch, negligibleLength));
}

template <Number Real>
HWY_INLINE void locateNeighbor(Encounter<Real>& other, const Self<Real>& self, const Snapshot<Real>& snapshot,
                               const SnapshotSlot* slots) {
    const FourFields place =
        gatherFour(snapshot.neighborRecords().data(), slots, offsetof(NeighborRecord<Real>, position));
    const LaneVec<Real> offset = vectorOf<Real>(place.a, place.b) - self.position;
    other.velocity = vectorOf<Real>(place.c, place.d);
    other.distance = length(offset);
    other.toward = offset / max(other.distance, negligibleLength);
}

/// Copies in the rest of what the neighbours in `slots` publish.
template <Number Real>
HWY_INLINE void readNeighbor(Encounter<Real>& other, const Self<Real>& self, const Snapshot<Real>& snapshot,
                             const SnapshotSlot* slots) {
    using Record = NeighborRecord<Real>;
    const Record* records = snapshot.neighborRecords().data();
    const FourFields intent = gatherFour(records, slots, offsetof(Record, wantedDirection));
    other.wantedDirection = vectorOf<Real>(intent.a, intent.b);
    other.wantedSpeed = bitsAs<Real>(intent.c);
    other.moving = other.exists & (other.wantedSpeed > 0);
    other.radius = bitsAs<Real>(intent.d);
    other.summedRadii = self.radius + other.radius;
    other.colliderGap = select(other.exists, other.distance - other.summedRadii, farAway);

    const FourFields names = gatherFour(records, slots, offsetof(Record, goal));
    other.sameGoal = other.exists & names.a.equals(self.goal) & !self.goal.equals(indexOf(GoalKey::None));
    other.rank = names.b;
    other.id = names.c;
    other.room = bitsAs<Real>(names.d);
    other.filtered = other.id.equals(self.target);
    const Mask yieldsNothing = other.is(Rank::Holding) | other.is(Rank::Unyielding);
    other.immovable = yieldsNothing & !other.filtered;

    const FourFields crowd = gatherFour(records, slots, offsetof(Record, weight));
    const Lanes<Real> weight = bitsAs<Real>(crowd.a);
    other.yield = select(yieldsNothing, Lanes<Real>(1), weight / (weight + self.weight));
    other.signal = bitsAs<Real>(crowd.b);
    other.pressure = bitsAs<Real>(crowd.c);
    other.reachesUs = bitsAs<Real>(crowd.d) > other.colliderGap;
    other.furtherOn = bitsAs<Real>(crowd.d) < self.distanceLeft;

    const Mask coincident = other.exists & (other.distance < negligibleLength);
    if (any(coincident)) {
        other.toward = select(coincident, partingDirection<Real>(self.id, other.id), other.toward);
    }
}

/// One at rest is only jostled, so it counts as still. A player is expected to get where it is heading.
template <Number Real>
HWY_INLINE LaneVec<Real> velocityByRank(const Encounter<Real>& other) {
    const Mask stands = other.rank.equals(indexOf(Rank::Resting)) | other.rank.equals(indexOf(Rank::Waiting));
    const LaneVec<Real> actual = where(!stands, other.velocity);
    return select(other.is(Rank::Leading), other.wantedDirection * other.wantedSpeed, actual);
}

/// Of two in file, the one in front needs none of the gap between them. Each works out the same split from
/// the snapshot, so their shares add up to 1.
template <Number Real>
HWY_INLINE Lanes<Real> shareOfGap(Lanes<Real> ourApproach, Lanes<Real> theirApproach) {
    constexpr double leastNeed = 0.1;
    const Lanes<Real> ours = max(ourApproach, 0) + leastNeed;
    return ours / (ours + max(theirApproach, 0) + leastNeed);
}

template <Number Real>
HWY_INLINE void storeContact(const Encounter<Real>& other, const Self<Real>& self,
                             ContactArrays<Real>& contact, int first, Real timeStep) {
    const Lanes<Real> retreat = dot(other.velocity, other.toward);
    other.toward.store(contact.toward, first);
    other.colliderGap.store(contact.gap, first);
    other.summedRadii.store(contact.summedRadii, first);
    (retreat * timeStep).store(contact.retreat, first);
    other.yield.store(contact.yield, first);
    shareOfGap(dot(self.publishedVelocity, other.toward), -retreat).store(contact.gapShare, first);
}

template <Number Real>
HWY_INLINE void classify(Encounter<Real>& other, const Self<Real>& self) {
    other.alignment = dot(other.wantedDirection, self.direction);
    other.ahead = dot(other.toward, self.direction);
    other.approach = -dot(other.wantedDirection, other.toward);
    other.side = cross(self.direction, other.toward);
    other.ourSide = cross(other.wantedDirection, other.toward);
}

template <Number Real>
HWY_INLINE Lanes<float> asFloat(Lanes<Real> value) {
    if constexpr (std::same_as<Real, Fixed>) {
        return fromSixteenBitFraction<float>(bitsAs<std::int32_t>(value));
    } else {
        return value;
    }
}

/// Also leaves in the block the contacts that sections 8 and 9 read.
template <Number Real>
void gatherEncounters(Encounters<Real>& encounters, Pack<Real> pack, const Self<Real>& self,
                      const Snapshot<Real>& snapshot, Real timeStep) {
    using Settings = CrowdSettings<Real>;
    const Lanes<Real> range = pack.setting(&Settings::range);
    NeighborSearch search(snapshot, pack.slots(), asFloat(range));
    search.run(snapshot);
    std::array<LaneArray<SnapshotSlot>, maxNeighbors> slots;
    const IntLanes wanted = where(pack.occupied(), pack.setting(&Settings::neighbors));
    int count = 0;
    for (int nth = 0; nth < maxNeighbors; ++nth) {
        search.slot(nth).store(slots[nth], 0);
        encounters.all[nth].exists = search.found(nth) & (wanted > nth);
        count += static_cast<int>(any(encounters.all[nth].exists));
    }
    // A short loop of its own, so that the CPU overlaps the neighbours' cache misses, roots and divisions.
    for (int nth = 0; nth < count; ++nth) {
        locateNeighbor(encounters.all[nth], self, snapshot, slots[nth].data());
    }

    const Lanes<Real> perView = Lanes<Real>(4.0 / 3) / range;
    const Lanes<Real> perPressureRange = Lanes<Real>(1) / pack.setting(&Settings::pressureRange);
    const Lanes<Real> horizon = pack.setting(&Settings::horizon);
    const Lanes<Real> ownReach = pack.setting(&Settings::brakingDistance) + self.topSpeed * horizon;
    for (int nth = 0; nth < count; ++nth) {
        Encounter<Real>& other = encounters.all[nth];
        readNeighbor(other, self, snapshot, slots[nth].data());
        storeContact(other, self, pack.block.contacts[nth], pack.first, timeStep);
        if (!snapshot.ellipses().empty()) {
            other.summedRadii = ellipseRadius(snapshot, pack.slots(), other.toward) +
                                ellipseRadius(snapshot, slots[nth].data(), other.toward);
        }
        other.gap = select(other.exists, other.distance - other.summedRadii, farAway);
        other.near = where(!other.filtered, saturate(oneMinus(other.gap * perView)));
        other.touch = saturate(oneMinus(other.gap * perPressureRange));
        other.velocity = velocityByRank(other);
        other.solved = other.exists & !other.filtered &
                       (other.gap < ownReach + max(-dot(other.velocity, other.toward), 0) * horizon);
        classify(other, self);
    }
    encounters.count = count;
    pack.block.contactCounts[pack.first] = count;
}

template <Number Real>
EncounterRecord recordOf(const Encounter<Real>& other, const Self<Real>& self) {
    return {.agent = static_cast<AgentId>(other.id.first()),
            .rank = static_cast<Rank>(other.rank.first()),
            .position = shown(self.position) + shown(other.toward) * shown(other.distance),
            .velocity = shown(other.velocity),
            .radius = shown(other.radius),
            .distance = shown(other.distance),
            .gap = shown(other.colliderGap),
            .ellipseGap = shown(other.gap),
            .alignment = shown(other.alignment),
            .approach = shown(other.approach),
            .ahead = shown(other.ahead),
            .side = shown(other.side),
            .ourSide = shown(other.ourSide),
            .sameGoal = shown(other.sameGoal),
            .reachesUs = shown(other.reachesUs),
            .ignored = shown(other.filtered),
            .solved = shown(other.solved),
            .yield = shown(other.yield),
            .moving = shown(other.moving),
            .furtherOn = shown(other.furtherOn),
            .immovable = shown(other.immovable),
            .nearness = shown(other.near),
            .touch = shown(other.touch),
            .wantedVelocity = shown(other.wantedDirection) * shown(other.wantedSpeed),
            .signal = shown(other.signal),
            .pressure = shown(other.pressure),
            .room = shown(other.room)};
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
