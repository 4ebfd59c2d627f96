// Section 7, Avoidance: turns the velocity that the route asks for into one that suits the traffic and is
// safe.
#if defined(MUSTER_AVOIDANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_AVOIDANCE_INL_H
#undef MUSTER_AVOIDANCE_INL_H
#else
#define MUSTER_AVOIDANCE_INL_H
#endif

#include "core/movement/avoidance/crowd_memory-inl.h"
#include "core/movement/avoidance/force_field-inl.h"
#include "core/movement/avoidance/orca-inl.h"
#include "core/movement/avoidance/traffic-inl.h"
#include "core/movement/scalar/walls.h"
#include "core/world/wall_index-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Those in reach of one box round all the footprints that the block comes near.
HWY_INLINE Mask mayMeetFootprints(const FootprintLayer& footprints, LaneVec<Fixed> feet, Lanes<Fixed> reach) {
    if (footprints.empty()) {
        return Mask::none();
    }
    const LaneVec<Fixed> low{feet.x - reach, feet.y - reach};
    const LaneVec<Fixed> high{feet.x + reach, feet.y + reach};
    std::optional<Box2x> around;
    footprints.forEachIn({{low.x.smallest(), low.y.smallest()}, {high.x.largest(), high.y.largest()}},
                         [&around](const SharedFootprint& footprint) {
                             around = around.value_or(footprint->box).including(footprint->box);
                         });
    if (!around) {
        return Mask::none();
    }
    return (high.x >= around->low.x) & (low.x <= around->high.x) & (high.y >= around->low.y) &
           (low.y <= around->high.y);
}

/// Rules out most of a block before any agent's walls are looked for. `reach` is from each body's centre.
template <Number Real>
HWY_INLINE Mask mayMeetWalls(const Block<Real>& block, Lanes<Fixed> reach, const World& world) {
    const LaneVec<Fixed> feet = load(block.feet);
    // Only on a level map do all bodies meet the same walls.
    std::array<const WallIndex*, maxLanes> indexes; // NOLINT(*-member-init)
    const bool isLevel = world.surfaces().isLevel();
    indexes.fill(&world.wallIndex(isLevel ? Body{} : block.agent(0).body()));
    for (int lane = 1; !isLevel && lane < block.count; ++lane) {
        indexes[lane] = &world.wallIndex(block.agent(lane).body());
    }
    return occupied(block) &
           (mayHaveWallWithin(indexes, feet, reach) | mayMeetFootprints(world.footprints(), feet, reach) |
            !is(block.support, Support::Grounded));
}

/// How far its step could go in this tick.
template <Number Real>
HWY_INLINE Lanes<Real> longestStep(const Self<Real>& self, Real timeStep) {
    return (abs(self.velocity.x) + abs(self.velocity.y) + self.topSpeed * pushedSpeedFactor) * timeStep;
}

/// Sets `wallGap` to how far each agent looks, and returns those who may find a wall there.
template <Number Real>
HWY_INLINE LaneSet lookForWalls(Block<Real>& block, const Self<Real>& self,
                                const MoveContext<Real>& context) {
    // Metres. It covers the rounding of the radius and of the reach.
    constexpr double roundingMargin = 0.001;
    const Lanes<Real> reach = max(max(self.topSpeed * setting(block, &CrowdSettings<Real>::contactHorizon),
                                      longestStep(self, context.physics.timeStep)),
                                  wallViewDistance);
    store(block.wallGap, reach);
    return lanesOf(mayMeetWalls(block, asFixed(self.radius + reach + roundingMargin), context.world));
}

/// Jam runs from 0 to 1, and is how far short of its wanted speed the agent has lately fallen.
template <Number Real>
HWY_INLINE void updateJam(Block<Real>& block, const Self<Real>& self, const Physics<Real>& physics) {
    const Lanes<Real> headway = dot(self.velocity, self.direction) / max(self.speed, stillSpeed);
    store(block.jam,
          smoothed(load(block.jam), where(self.moving, saturate(oneMinus(headway))), physics.jamShare));
}

/// A route's direction always points back at the goal, so it cannot tell how far the agent has drifted off
/// its first line. The drift is summed instead, and forgotten with distance.
template <Number Real>
HWY_INLINE void updateLateralOffset(Block<Real>& block, const Self<Real>& self, Real timeStep) {
    // Higher, the offset never reaches `maxDrift`; lower, an old detour stops it keeping right much later.
    constexpr double forgottenPerMetre = 0.1;
    // In metres. Below it the offset is dropped, or a float would decay through the slow denormal range.
    constexpr double smallestOffset = 1e-4;
    const LaneVec<Real> step = self.velocity * timeStep;
    const Lanes<Real> drifted = load(block.lateralOffset) + dot(step, rightOf(self.direction));
    const Lanes<Real> offset = drifted * oneMinus(saturate(length(step) * forgottenPerMetre));
    store(block.lateralOffset, where(self.moving & (abs(offset) > smallestOffset), offset));
}

/// The route's direction with every rule's bias added, as a unit vector.
template <Number Real, typename Probe>
HWY_INLINE LaneVec<Real> directionInTraffic(const TrafficView<Real>& view, Probe& probe) {
    // Metres before the goal over which the rules fade out. Shorter, they carry an agent past its goal;
    // longer, they leave short walks without rules.
    constexpr double fadeDistance = 3;
    const Self<Real>& self = view.self;
    const Lanes<Real> fade =
        where(self.moving & self.steers, saturate(self.distanceLeft * (1 / fadeDistance)));
    if (!any(fade > 0)) {
        return unit(self.direction);
    }
    LaneVec<Real> sum = self.direction;
    for (const TrafficRule rule : enumValues<TrafficRule>) {
        const LaneVec<Real> biased = sum + biasOf(rule, view, ruleStrength(view.block, rule)) * fade;
        if constexpr (Probe::records) {
            noteRule(probe, rule, unit(sum) * self.speed, unit(biased) * self.speed);
        }
        sum = biased;
    }
    return unit(sum);
}

template <Number Real>
HWY_INLINE void updateSignal(Block<Real>& block, const Self<Real>& self, const Encounters<Real>& encounters,
                             const Physics<Real>& physics) {
    // A crowd that is hemmed in on one side reaches this many of its radii from its goal, and the queue
    // behind it as many metres more.
    constexpr double crowdRadii = 3;
    constexpr double queueLength = 3;

    Lanes<Real> signal = any(self.moving) ? where(self.moving, oncomingSignal(encounters)) : Lanes<Real>(0);
    const Lanes<Real> crowdRadius = load(block.crowdRadius);
    const Mask gathers = occupied(block) & (crowdRadius > 0) &
                         (self.distanceLeft < crowdRadius * crowdRadii + queueLength) &
                         (ruleStrength(block, TrafficRule::MakeRoom) > 0);
    if (any(gathers)) {
        const Lanes<Real> call = where(gathers, callForRoom(block, self, encounters));
        signal = select(call > 0, -call, signal);
    }
    store(block.signal, smoothed(self.signal, signal, physics.signalShare));
}

/// One that closes on a target is told its way round, as a detour.
template <Number Real, typename Probe>
HWY_INLINE LaneVec<Real> directionPastFirm(Block<Real>& block, const Self<Real>& self,
                                           const Encounters<Real>& encounters, LaneVec<Real> direction,
                                           Real timeStep, Probe& probe) {
    Mask concerned = !load(block.roundBudget).equals(0);
    if (!encounters.anyImmovable && !any(concerned)) {
        return direction;
    }
    const Mask willing = self.moving & self.steers & !is(block.goalKind, GoalKind::Target) &
                         (ruleStrength(block, TrafficRule::GoRound) > 0);
    if (!any(willing)) {
        return direction;
    }
    for (const Encounter<Real>& other : encounters) {
        concerned = concerned | other.immovable;
    }
    if (!any(concerned & willing)) {
        return direction;
    }
    const LaneVec<Real> round = goRound(block, self, encounters, willing, timeStep);
    const LaneVec<Real> chosen = select(has(block.flags, MoveFlag::GoesRound), round, direction);
    noteRule(probe, TrafficRule::GoRound, direction * self.speed, chosen * self.speed);
    return chosen;
}

/// The preferred velocity of an agent that stands.
template <Number Real, typename Probe>
HWY_INLINE LaneVec<Real> makeWay(Block<Real>& block, const Self<Real>& self,
                                 const Encounters<Real>& encounters, Lanes<Real> pushSpeed, Probe& probe) {
    LaneVec<Real> aside = stepAside(block, self, encounters, pushSpeed, probe);
    if (const Mask leavesRoom = has(block.flags, MoveFlag::LeavesRoom); any(leavesRoom)) {
        // Those who crowd past it must not drive it into the door.
        const LaneVec<Real> pressed = aside;
        aside = select(leavesRoom, aside - self.direction * max(dot(aside, self.direction), 0), aside);
        noteRule(probe, TrafficRule::MakeRoom, pressed, aside);
    }
    const Mask isCalled = occupied(block) & !self.moving & (load(block.signal) < 0);
    if (!any(isCalled)) {
        return aside;
    }
    // Or it would wake, and walk back.
    storeWhere(isCalled, block.restDistance, max(load(block.restDistance), self.distanceLeft));
    const LaneVec<Real> away =
        awayFromCall(self, encounters) * (self.topSpeed * ruleStrength(block, TrafficRule::MakeRoom));
    const LaneVec<Real> preferred = select(isCalled, limitLength(aside + away, self.topSpeed), aside);
    noteRule(probe, TrafficRule::MakeRoom, aside, preferred);
    return preferred;
}

/// Applies the traffic rules, and returns the velocity that the solver should keep close to.
template <Number Real, typename Probe>
HWY_INLINE LaneVec<Real> applyTrafficRules(Block<Real>& block, const Self<Real>& self,
                                           const Encounters<Real>& encounters, const Physics<Real>& physics,
                                           Probe& probe) {
    store(block.room, roomBeside(block, self));
    updateSignal(block, self, encounters, physics);
    updateJam(block, self, physics);
    updateLateralOffset(block, self, physics.timeStep);

    LaneVec<Real> direction = directionInTraffic(TrafficView<Real>{block, self, encounters}, probe);
    direction = directionPastFirm(block, self, encounters, direction, physics.timeStep, probe);
    LaneVec<Real> wanted = direction * self.speed;

    const Mask willing = self.moving & self.steers & (ruleStrength(block, TrafficRule::GiveWay) > 0);
    const GivingWay<Real> giving = giveWay(self, encounters, load(block.room), willing, physics.idShuffle);
    if (any(giving.active)) {
        noteRule(probe, TrafficRule::GiveWay, wanted, giving.velocity);
        wanted = select(giving.active, giving.velocity, wanted);
        direction = select(giving.active, unit(giving.velocity), direction);
        raiseWhere(giving.active, block.flags, MoveFlag::GivingWay);
    }
    if (const Lanes<Real> seconds = ruleStrength(block, TrafficRule::TimeGap); any(seconds > 0)) {
        const Lanes<Real> allowed = speedBehind(encounters, direction, seconds);
        const LaneVec<Real> slowed =
            select(self.steers & !giving.active & (allowed < self.speed), direction * allowed, wanted);
        noteRule(probe, TrafficRule::TimeGap, wanted, slowed);
        wanted = slowed;
    }
    store(block.wantedVelocity, wanted);
    store(block.wantedDirection, direction);

    // Backing off by more than the pressure range in a tick would overshoot, and vibrate.
    const Lanes<Real> pushSpeed =
        min(self.topSpeed, setting(block, &CrowdSettings<Real>::pressureRange) * physics.tickRate);
    LaneVec<Real> preferred = wanted;
    if (any(self.moving)) {
        const Lanes<Real> stall = where(!giving.active, stallOf(load(block.jam)));
        preferred =
            queueAndBackOff(block, self, encounters, wanted, stall, pushSpeed, physics.timeStep, probe);
    }
    if (any(occupied(block) & !self.moving)) {
        preferred = select(self.moving, preferred, makeWay(block, self, encounters, pushSpeed, probe));
    }
    return select(self.steers, preferred, wanted);
}

/// The safe velocity nearest to `preferred`, by each agent's own solver.
template <Number Real, typename Probe>
HWY_INLINE LaneVec<Real> solve(const Block<Real>& block, const Self<Real>& self,
                               const Encounters<Real>& encounters, LaneVec<Real> preferred, Probe& probe) {
    const IntLanes solver = setting(block, &CrowdSettings<Real>::solver);
    const Mask byOrca = occupied(block) & self.steers & solver.equals(indexOf(Solver::Orca));
    const Mask byForces = occupied(block) & self.steers & solver.equals(indexOf(Solver::ForceField));
    LaneVec<Real> velocity = limitLength(preferred, self.topSpeed);
    // One who stands its ground can only stand, so its lines are for an explanation alone.
    const Mask canMove = self.topSpeed > 0;
    if (const Mask solved = Probe::records ? byOrca : byOrca & canMove; any(solved)) {
        velocity =
            select(byOrca & canMove, solveOrca(block, self, encounters, preferred, solved, probe), velocity);
    }
    if (any(byForces)) {
        velocity = select(byForces, solveForces(block, self, encounters, preferred, probe), velocity);
    }
    probe.note([&](MoveRecord& record) {
        record.avoidance.solver = recorded(self.steers) ? static_cast<Solver>(solver.first()) : Solver::None;
    });
    return velocity;
}

template <Number Real>
void recordAvoidance(AvoidanceRecord& seen, const TrafficView<Real>& view, std::int32_t idShuffle) {
    for (const Encounter<Real>& other : view.encounters) {
        EncounterRecord& encounter = seen.encounters.emplace_back(recordOf(other, view.self));
        Encounters<Real> alone;
        alone.all.front() = other;
        alone.count = 1;
        summarize(alone, view.self);
        for (const RuleRecord& fired : seen.rules) {
            if (isCauseOf(fired.rule, TrafficView<Real>{view.block, view.self, alone}, idShuffle)) {
                encounter.rules.push_back(fired.rule);
            }
        }
    }
    seen.rank = static_cast<Rank>(view.self.rank.first());
    seen.lateralOffset = recorded(view.block.lateralOffset);
    seen.jam = recorded(view.block.jam);
    seen.signal = recorded(view.block.signal);
    seen.maxSpeed = recorded(view.self.topSpeed);
    seen.velocity = recorded(view.block.solvedVelocity);
}

template <Number Real, typename Probe>
void avoid(Block<Real>& block, const Snapshot<Real>& snapshot, const MoveContext<Real>& context,
           Probe& probe) {
    const SectionTimer timer(context.sectionTimes, Section::Avoidance);
    const Physics<Real>& physics = context.physics;
    const Self<Real> self = loadSelf(block, snapshot);
    // The walls are loaded while the neighbours are found.
    const LaneSet nearWalls = lookForWalls(block, self, context);
    Encounters<Real> encounters;
    // An explanation shows those who changed nothing too.
    gatherEncounters(encounters, block, self, snapshot, physics.timeStep,
                     Probe::records ? Mask::none() : arePassive(block, self));
    block.wallCount = 0;
    gatherWalls(block, nearWalls, context, probe.target());
    raiseWhere(load(block.wallGap) < longestStep(self, physics.timeStep), block.flags, MoveFlag::NearWall);
    const LaneVec<Real> preferred = applyTrafficRules(block, self, encounters, physics, probe);
    LaneVec<Real> velocity = solve(block, self, encounters, preferred, probe);
    if (const Mask piled =
            isInPile(block, encounters) & self.steers & (ruleStrength(block, TrafficRule::Scatter) > 0);
        any(piled)) {
        // Metres a second. One that is slower is flung out, or a pile would last for many seconds.
        constexpr double slowest = 3;
        const LaneVec<Real> out = wayOutOfPile<Real>(self.id) * max(self.topSpeed, slowest);
        noteRule(probe, TrafficRule::Scatter, velocity, out);
        velocity = select(piled, out, velocity);
        raiseWhere(piled, block.flags, MoveFlag::Scatters);
    }
    store(block.solvedVelocity, velocity);
    rememberCrowd(block, self, encounters);
    if constexpr (Probe::records) {
        recordAvoidance(probe.record.avoidance, TrafficView<Real>{block, self, encounters},
                        physics.idShuffle);
        probe.record.avoidance.preferred = recorded(preferred);
    }
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
