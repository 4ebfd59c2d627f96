// Section 8, Collision: the movement model proposes a step, which is then corrected by position-based
// dynamics.
//
// Each agent may use only its share of the gap to a neighbour. Two that keep to their shares cannot collide,
// whatever the other does, so no agent has to wait for another's result.
#if defined(MUSTER_COLLISION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_COLLISION_INL_H
#undef MUSTER_COLLISION_INL_H
#else
#define MUSTER_COLLISION_INL_H
#endif

#include "core/movement/scalar/coasting.h"
#include "core/movement/sections/acceleration-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real, typename Probe>
class StepCorrection {
public:
    HWY_INLINE StepCorrection(const Block<Real>& block, Real timeStep, Probe& probe)
        : block_(block),
          probe_(probe),
          step_(load(block.step)),
          softness_(setting(block, &CrowdSettings<Real>::softness)),
          longest_(max(length(step_), load(block.topSpeed) * timeStep * pushedSpeedFactor)) {
        findPile();
        findContactsInReach();
    }

    HWY_INLINE LaneVec<Real> step() const { return step_; }

    /// Moves by its share, by weight, of each overlap that the step would end in.
    HWY_INLINE void pushApart() {
        // The share toward one who never yields. At 1, an agent that is wedged among such overshoots from
        // each into the next.
        constexpr double yieldToFirm = 0.7;
        LaneVec<Real> push = LaneVec<Real>::zero();
        Lanes<Real> touching = 0;
        for (const ContactColumns<Real>* contact : contacts()) {
            const LaneVec<Real> toward = load(contact->toward);
            const Lanes<Real> depth =
                dot(step_, toward) - load(contact->gap) - load(contact->retreat) - overlapTolerance;
            const Lanes<Real> yield = load(contact->yield);
            push += toward * (max(depth, 0) * select(yield < 1, yield, yieldToFirm));
            touching += where(depth > 0, Lanes<Real>(1));
        }
        // It takes the mean and not the sum, or a crush would vibrate.
        const Lanes<Real> share = setting(block_, &CrowdSettings<Real>::stiffness) / max(touching, 1);
        change(
            select(has(block_.flags, MoveFlag::Scatters), step_, limitLength(step_ - push * share, longest_)),
            CollisionPass::Push);
        probe_.note(
            [&](MoveRecord& record) { record.collision.contacts = static_cast<int>(recorded(touching)); });
    }

    /// Takes the farthest neighbour first and the walls last, since a later projection can undo an earlier
    /// one.
    HWY_INLINE void project(Mask lanes) {
        probe_.note([](MoveRecord& record) { ++record.collision.iterations; });
        for (std::size_t nth = upToFarthestBroken().size(); nth-- > 0;) {
            const ContactColumns<Real>* contact = contacts_[nth];
            const LaneVec<Real> toward = load(contact->toward);
            const Lanes<Real> excess = dot(step_, toward) - allowances_[nth];
            change(step_ - toward * where(lanes & !inPile_, max(excess, 0)), CollisionPass::Project, contact);
        }
        for (const WallColumns<Real>& wall : block_.walls()) {
            const LaneVec<Real> normal = load(wall.normal);
            const Lanes<Real> depth = -dot(step_, normal) - max(load(wall.gap), 0);
            change(step_ + normal * where(lanes, max(depth, 0)), CollisionPass::Project, nullptr, &wall);
        }
    }

    /// Projections can undo each other, but shortening the whole step cannot break any limit.
    HWY_INLINE void shorten() {
        // Both are shares of the summed radii, on top of the softness.
        // A pair that overlaps by more than this is left free to part. Lower, ordinary contacts lose their
        // guarantee; higher, agents that start inside each other lock.
        constexpr double deepOverlap = 0.085;
        // What projection may leave unmet. With less, a small miss stops the whole step; more adds to
        // overlaps.
        constexpr double contactSlack = 0.02;
        // The same for a wall, in metres.
        constexpr double wallSlack = 0.005;
        // What is left of a step that the next tick would otherwise undo.
        constexpr double dampedShare = 0.4;
        const Lanes<Real> most = select(mayShake(), Lanes<Real>(dampedShare), 1);
        Lanes<Real> share = most;
        for (const ContactColumns<Real>* contact : upToFarthestBroken()) {
            const Mask shallow = load(contact->gap) > -(softness_ + deepOverlap) * load(contact->summedRadii);
            const Lanes<Real> advance = where(shallow & !inPile_, dot(step_, load(contact->toward)));
            share = min(share, shareWithin(advance, allowance(*contact, softness_ + contactSlack)));
        }
        for (const WallColumns<Real>& wall : block_.walls()) {
            share =
                min(share, shareWithin(-dot(step_, load(wall.normal)), max(load(wall.gap), 0) + wallSlack));
        }
        change(step_ * share,
               Probe::records && recorded(share < most) ? CollisionPass::Shorten : CollisionPass::Damp);
    }

private:
    /// In a crush: a mover whose step reverses its last, and anyone who stands.
    HWY_INLINE Mask mayShake() const {
        constexpr double crushJam = 0.7;
        constexpr double crushPressure = 0.5;
        const Mask reverses = (load(block_.jam) > crushJam) & (dot(step_, load(block_.velocity)) < 0);
        const Mask isWedged = load(block_.speed).equals(0) & (load(block_.pressure) > crushPressure);
        return (reverses | isWedged) & is(block_.locomotion, Locomotion::Feet) & !inPile_;
    }

    /// An agent in a pile may move further than its speed allows, and past those that it only touches.
    /// Otherwise a pile would freeze with two agents on one spot.
    HWY_INLINE void findPile() {
        // The overlap past the softness, as a share of the summed radii, at which a pile begins. Lower, a
        // crush counts as a pile and agents pass through each other; higher, piles stop parting early.
        constexpr double pileOverlap = 0.2;
        // The share of the excess that it may move in a tick. At a half, a pair removes it without
        // overshooting.
        constexpr double escapeShare = 0.5;
        if (!block_.contacts().empty()) {
            const ContactColumns<Real>& nearest = block_.contacts().front();
            const Lanes<Real> excess =
                -load(nearest.gap) - load(nearest.summedRadii) * (softness_ + pileOverlap);
            inPile_ = (excess > 0) | has(block_.flags, MoveFlag::Scatters);
            longest_ = max(longest_, excess * escapeShare);
        }
    }

    /// Neighbours beyond every lane's reach are left out, since they could change nothing.
    HWY_INLINE void findContactsInReach() {
        // A factor and metres that cover rounding. Without them a result could depend on who shares the
        // block, and larger ones only cost time.
        constexpr double reachFactor = 1.1;
        constexpr double reachMargin = 0.01;
        const Lanes<Real> reach = longest_ * reachFactor + reachMargin;
        for (const ContactColumns<Real>& contact : block_.contacts()) {
            const Lanes<Real> gap = load(contact.gap);
            if (any(min(gap + load(contact.retreat), gap * load(contact.gapShare)) < reach)) {
                allowances_[count_] = allowance(contact, softness_);
                contacts_[count_++] = &contact;
                probe_.note([&](MoveRecord& record) {
                    record.collision.withinReach.push_back({agentOf(contact, record),
                                                            recorded(contact.toward),
                                                            recorded(allowance(contact, softness_))});
                });
            }
        }
    }

    /// The step keeps to the rest in every lane. Testing them is far quicker than projecting onto them, since
    /// no test waits for the last.
    HWY_INLINE std::span<const ContactColumns<Real>* const> upToFarthestBroken() const {
        std::size_t broken = 0;
        for (std::size_t nth = 0; nth < count_; ++nth) {
            broken = any(dot(step_, load(contacts_[nth]->toward)) > allowances_[nth]) ? nth + 1 : broken;
        }
        return contacts().first(broken);
    }

    HWY_INLINE static Lanes<Real> shareWithin(Lanes<Real> advance, Lanes<Real> allowed) {
        // In metres, a few steps of Fixed. It keeps the division safe.
        constexpr double shortestAdvance = 1e-4;
        return select(advance > allowed, allowed / max(advance, shortestAdvance), 1);
    }

    /// How far the step may go toward that neighbour.
    HWY_INLINE static Lanes<Real> allowance(const ContactColumns<Real>& contact, Lanes<Real> softness) {
        return max(load(contact.gap) + load(contact.summedRadii) * softness, 0) * load(contact.gapShare);
    }

    AgentId agentOf(const ContactColumns<Real>& contact, const MoveRecord& record) const {
        return record.avoidance.encounters[&contact - block_.contacts().data()].agent;
    }

    std::span<const ContactColumns<Real>* const> contacts() const { return {contacts_.data(), count_}; }

    HWY_INLINE void change(LaneVec<Real> step, CollisionPass pass,
                           const ContactColumns<Real>* contact = nullptr,
                           const WallColumns<Real>* wall = nullptr) {
        probe_.note([&](MoveRecord& record) {
            if (recorded(step) != recorded(step_)) {
                record.collision.corrections.push_back({pass, std::nullopt, recorded(step) - recorded(step_),
                                                        recorded(step), std::nullopt,
                                                        record.collision.iterations});
                if (wall) {
                    record.collision.corrections.back().wall = wall - block_.walls().data();
                }
                if (contact) {
                    record.collision.corrections.back().agent = agentOf(*contact, record);
                }
            }
        });
        step_ = step;
    }

    const Block<Real>& block_;
    Probe& probe_;
    LaneVec<Real> step_;
    Lanes<Real> softness_;
    /// The longest that the corrected step may be.
    Lanes<Real> longest_;
    Mask inPile_ = Mask::none();
    std::array<const ContactColumns<Real>*, maxNeighbors> contacts_{};
    std::array<Lanes<Real>, maxNeighbors> allowances_;
    std::size_t count_ = 0;
};

template <Number Real, typename Probe>
HWY_INLINE void correctStep(Block<Real>& block, Real timeStep, Probe& probe) {
    probe.note([&](MoveRecord& record) {
        record.collision.proposedStep = recorded(block.step);
        for (const EncounterRecord& other : record.avoidance.encounters) {
            record.collision.deepestOverlap = std::max(record.collision.deepestOverlap, -other.gap);
        }
    });
    StepCorrection<Real, Probe> correction(block, timeStep, probe);
    correction.pushApart();
    const IntLanes iterations = setting(block, &CrowdSettings<Real>::iterations);
    for (int iteration = 0; any(iterations > iteration); ++iteration) {
        correction.project(iterations > iteration);
    }
    correction.shorten();
    store(block.step, correction.step());
}

/// For coasting: how many times the step can be repeated before it meets a neighbour that keeps its velocity,
/// or is well inside one that stops dead.
template <Number Real>
HWY_INLINE void forecastContacts(Block<Real>& block) {
    // The overlaps that end a coast, as shares of the summed radii: the first, on top of the softness, with a
    // neighbour that keeps its velocity, and the second with one that stops. Lower, agents in a close file
    // never coast; higher, they sink into each other between full moves.
    constexpr double touchingOverlap = 0.1;
    constexpr double sunkOverlap = 0.5;
    // The largest gap, and the least closing in a tick, in metres. Together they keep a quotient within
    // Fixed.
    constexpr double largestGap = 30;
    constexpr double leastClosing = 0.002;
    const LaneVec<Real> step = load(block.step);
    const Lanes<Real> softness = setting(block, &CrowdSettings<Real>::softness);
    Lanes<Real> ticks = farAway;
    for (const ContactColumns<Real>& contact : block.contacts()) {
        const Lanes<Real> gap = min(load(contact.gap), largestGap);
        const Lanes<Real> radii = load(contact.summedRadii);
        const Lanes<Real> advance = dot(step, load(contact.toward));
        const Lanes<Real> toTouch =
            (gap + radii * (softness + touchingOverlap)) / max(advance - load(contact.retreat), leastClosing);
        const Lanes<Real> toSink = (gap + radii * sunkOverlap) / max(advance, leastClosing);
        ticks = select(load(contact.gap) < farAway, min(ticks, min(toTouch, toSink)), ticks);
    }
    store(block.clearTicks, ticks);
}

/// A mover's velocity becomes that of its corrected step. An agent that stands is only displaced, or a crowd
/// would never be still. So is a vehicle, sideways, or it would skate along whatever it leans on.
template <Number Real>
HWY_INLINE void matchVelocityToStep(Block<Real>& block, const Physics<Real>& physics) {
    const LaneVec<Real> velocity = load(block.newVelocity);
    const LaneVec<Real> step = load(block.step);
    // A thrown body gains no speed from a push, or it would rattle between two neighbours.
    const Lanes<Real> fastestPush =
        where(!is(block.locomotion, Locomotion::Thrown), load(block.topSpeed) * pushedSpeedFactor);
    const LaneVec<Real> stepped = limitLength(step * physics.tickRate, max(length(velocity), fastestPush));
    const LaneVec<Real> heading = load(block.heading);
    const LaneVec<Real> rolled = velocity + heading * dot(stepped - velocity, heading);

    const Mask moves = (load(block.speed) > 0) | is(block.locomotion, Locomotion::Thrown);
    const Mask corrected = !isZero(step - velocity * physics.timeStep);
    const LaneVec<Real> matched = select(
        moves & corrected, select(is(block.locomotion, Locomotion::Wheels), rolled, stepped), velocity);
    // Vehicles and aircraft limit their forward and sideways speeds apart, so repeated pushes could add up.
    constexpr double fastest = speedLimit * pushedSpeedFactor;
    const Mask mayBeTooFast = abs(matched.x) + abs(matched.y) > fastest;
    store(block.newVelocity, any(mayBeTooFast) ? limitLength(matched, fastest) : matched);
}

template <Number Real, typename Probe>
HWY_INLINE void finishStep(Block<Real>& block, const MoveContext<Real>& context, Probe& probe) {
    const bool mayCoast = any(occupied(block) & has(block.flags, MoveFlag::MayCoast));
    if (mayCoast) {
        forecastContacts(block);
    }
    // Deep overlap can push an agent further than its speed allows, so check the distance to walls again.
    const LaneVec<Real> step = load(block.step);
    raiseWhere(abs(step.x) + abs(step.y) > load(block.wallGap), block.flags, MoveFlag::NearWall);
    if (const Mask confined =
            occupied(block) & (has(block.flags, MoveFlag::NearWall) | !is(block.support, Support::Grounded));
        any(confined)) {
        confineSteps(block, lanesOf(confined), context, probe.target());
    }
    probe.note([&](MoveRecord& record) { record.collision.step = recorded(block.step); });
    matchVelocityToStep(block, context.physics);
    if (mayCoast) {
        planCoasts(block, context);
    }
}

/// It is too long for the CPU to overlap two blocks, but its parts are not.
template <Number Real, typename Probe>
void collide(std::span<Block<Real>> blocks, const MoveContext<Real>& context, Probe& probe) {
    const SectionTimer timer(context.sectionTimes, Section::Collision);
    for (Block<Real>& block : blocks) {
        proposeStep(block, context.physics.timeStep, probe);
    }
    for (Block<Real>& block : blocks) {
        correctStep(block, context.physics.timeStep, probe);
    }
    for (Block<Real>& block : blocks) {
        finishStep(block, context, probe);
    }
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
