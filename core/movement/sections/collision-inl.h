// Section 8, Collision: position-based correction of the tick's step.
//
// Each agent may use only its share of the gap to a neighbour. Two that keep to that cannot collide, whatever
// the other does, so no agent has to wait for another's result.
#if defined(MUSTER_COLLISION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_COLLISION_INL_H
#undef MUSTER_COLLISION_INL_H
#else
#define MUSTER_COLLISION_INL_H
#endif

#include "core/movement/pack-inl.h"

#include <ranges>

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real, typename Probe>
class StepCorrection {
public:
    HWY_INLINE StepCorrection(Pack<Real> pack, Probe& probe)
        : pack_(pack),
          probe_(probe),
          step_(pack[pack.block.step]),
          softness_(pack.setting(&CrowdSettings<Real>::softness)),
          longest_(max(length(step_), pack[pack.block.longestStep])) {
        // In a pile it may move further than its speed allows, and past those that it only touches, or piles
        // would freeze with two agents on a spot.
        if (pack.block.contactCounts[pack.first] > 0) {
            const ContactArrays<Real>& nearest = pack.block.contacts.front();
            const Lanes<Real> buried = -pack[nearest.gap] - pack[nearest.summedRadii] * (softness_ + 0.2);
            inPile_ = buried > 0;
            longest_ = max(longest_, buried * 0.5);
        }
        // Neighbours beyond every lane's reach are left out: they could change nothing.
        const Lanes<Real> reach = longest_ * 1.1 + 0.01;
        for (const ContactArrays<Real>& contact :
             std::span(pack.block.contacts).first(pack.block.contactCounts[pack.first])) {
            const Lanes<Real> gap = pack[contact.gap];
            if (any(min(gap + pack[contact.retreat], gap * pack[contact.gapShare]) < reach)) {
                contacts_[count_++] = &contact;
                probe_.note([&](MoveRecord& record) {
                    record.collision.withinReach.push_back({agentOf(contact, record),
                                                            shown(pack[contact.toward]),
                                                            shown(allowance(contact, softness_))});
                });
            }
        }
    }

    HWY_INLINE LaneVec<Real> step() const { return step_; }

    /// Moves by its share, by weight, of each overlap that the step would end in.
    HWY_INLINE void pushApart() {
        LaneVec<Real> push = LaneVec<Real>::zero();
        Lanes<Real> touching = 0;

        for (const ContactArrays<Real>* contact : contacts()) {
            const LaneVec<Real> toward = pack_[contact->toward];
            const Lanes<Real> depth =
                dot(step_, toward) - pack_[contact->gap] - pack_[contact->retreat] - overlapTolerance;
            push += toward * (max(depth, 0) * pack_[contact->yield]);
            touching += where(depth > 0, Lanes<Real>(1));
        }
        // The mean and not the sum, or a crush vibrates.
        const Lanes<Real> share = pack_.setting(&CrowdSettings<Real>::stiffness) / max(touching, 1);
        change(limitLength(step_ - push * share, longest_), CollisionPass::Push);
        probe_.note(
            [&](MoveRecord& record) { record.collision.contacts = static_cast<int>(shown(touching)); });
    }

    /// The farthest neighbour first and the walls last, so that the most pressing has the last word.
    HWY_INLINE void project(Mask lanes) {
        probe_.note([](MoveRecord& record) { ++record.collision.iterations; });
        for (const ContactArrays<Real>* contact : contacts() | std::views::reverse) {
            const LaneVec<Real> toward = pack_[contact->toward];
            const Lanes<Real> excess = dot(step_, toward) - allowance(*contact, softness_);
            change(step_ - toward * where(lanes & !inPile_, max(excess, 0)), CollisionPass::Project, contact);
        }
        for (const WallArrays<Real>& wall : walls()) {
            const LaneVec<Real> normal = pack_[wall.normal];
            const Lanes<Real> depth = -dot(step_, normal) - max(pack_[wall.gap], 0);
            change(step_ + normal * where(lanes, max(depth, 0)), CollisionPass::Project, nullptr, &wall);
        }
    }

    /// Projections can undo each other; shortening cannot. Pairs that already overlap deeply are left free to
    /// part.
    HWY_INLINE void shorten() {
        Lanes<Real> share = 1;
        for (const ContactArrays<Real>* contact : contacts()) {
            const Mask shallow = pack_[contact->gap] > -(softness_ + 0.085) * pack_[contact->summedRadii];
            const Lanes<Real> advance = where(shallow & !inPile_, dot(step_, pack_[contact->toward]));
            share = min(share, shareWithin(advance, allowance(*contact, softness_ + 0.02)));
        }
        for (const WallArrays<Real>& wall : walls()) {
            share = min(share, shareWithin(-dot(step_, pack_[wall.normal]), max(pack_[wall.gap], 0) + 0.005));
        }
        change(step_ * share, CollisionPass::Shorten);
    }

private:
    HWY_INLINE static Lanes<Real> shareWithin(Lanes<Real> advance, Lanes<Real> allowed) {
        return select(advance > allowed, allowed / max(advance, 1e-4), 1);
    }

    HWY_INLINE Lanes<Real> allowance(const ContactArrays<Real>& contact, Lanes<Real> softness) const {
        return max(pack_[contact.gap] + pack_[contact.summedRadii] * softness, 0) * pack_[contact.gapShare];
    }

    AgentId agentOf(const ContactArrays<Real>& contact, const MoveRecord& record) const {
        return record.avoidance.encounters[&contact - pack_.block.contacts.data()].agent;
    }

    std::span<const ContactArrays<Real>* const> contacts() const { return {contacts_.data(), count_}; }
    std::span<const WallArrays<Real>> walls() const {
        return std::span(pack_.block.walls).first(pack_.block.wallCount);
    }

    HWY_INLINE void change(LaneVec<Real> step, CollisionPass pass,
                           const ContactArrays<Real>* contact = nullptr,
                           const WallArrays<Real>* wall = nullptr) {
        probe_.note([&](MoveRecord& record) {
            if (shown(step) != shown(step_)) {
                record.collision.corrections.push_back({pass, std::nullopt, shown(step) - shown(step_),
                                                        shown(step), std::nullopt,
                                                        record.collision.iterations});
                if (wall) {
                    record.collision.corrections.back().wall = wall - pack_.block.walls.data();
                }
                if (contact) {
                    record.collision.corrections.back().agent = agentOf(*contact, record);
                }
            }
        });
        step_ = step;
    }

    Pack<Real> pack_;
    Probe& probe_;
    LaneVec<Real> step_;
    Lanes<Real> softness_;
    Lanes<Real> longest_;
    Mask inPile_ = Mask::none();
    std::array<const ContactArrays<Real>*, maxNeighbors> contacts_{};
    std::size_t count_ = 0;
};

template <Number Real, typename Probe>
void collide(Pack<Real> pack, Probe& probe) {
    probe.note([&](MoveRecord& record) {
        record.collision.proposedStep = shown(pack[pack.block.step]);
        for (const EncounterRecord& other : record.avoidance.encounters) {
            record.collision.deepestOverlap = std::max(record.collision.deepestOverlap, -other.gap);
        }
    });
    StepCorrection<Real, Probe> correction(pack, probe);
    correction.pushApart();
    const IntLanes iterations = pack.setting(&CrowdSettings<Real>::iterations);
    for (int iteration = 0; any(iterations > iteration); ++iteration) {
        correction.project(iterations > iteration);
    }
    correction.shorten();
    correction.step().store(pack.block.step, pack.first);
}

/// How often the corrected step can be repeated before it meets a neighbour that keeps its velocity, or is
/// half way into one that stops dead.
template <Number Real>
void forecastContacts(Pack<Real> pack) {
    const LaneVec<Real> step = pack[pack.block.step];
    const Lanes<Real> softness = pack.setting(&CrowdSettings<Real>::softness);
    Lanes<Real> ticks = farAway;
    for (const ContactArrays<Real>& contact :
         std::span(pack.block.contacts).first(pack.block.contactCounts[pack.first])) {
        const Lanes<Real> gap = min(pack[contact.gap], 30);
        const Lanes<Real> radii = pack[contact.summedRadii];
        const Lanes<Real> advance = dot(step, pack[contact.toward]);
        const Lanes<Real> toTouch =
            (gap + radii * (softness + 0.1)) / max(advance - pack[contact.retreat], 0.002);
        const Lanes<Real> toSink = (gap + radii * 0.5) / max(advance, 0.002);
        ticks = select(pack[contact.gap] < farAway, min(ticks, min(toTouch, toSink)), ticks);
    }
    ticks.store(pack.block.clearTicks, pack.first);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
